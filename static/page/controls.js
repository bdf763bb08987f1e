// The selection panel: checkboxes, scaling and axes.

import { lightElements } from "#charts/scripts/lighting.js";
import { find, findAll, fromTemplate, setPressed, setText } from "../core/dom.js";
import { componentName } from "../core/format.js";
import { gettext, listing, ngettext } from "../core/language.js";
import { memoize, required } from "../core/values.js";

/** @import { Change, Store } from "../core/store.js" */

const MOST_AXES = 20;

/**
 * @param {HTMLElement} panel
 * @param {Store} store
 * @returns {() => void} shows the state
 */
function featureSwitches(panel, store) {
  const boxes = findAll(panel, ".switches input", HTMLInputElement);
  const status = find(panel, ".selection-status");
  const show = () => {
    const on = store.family.switchesOf(store.wanted.subset);
    const count = on.filter(Boolean).length;
    boxes.forEach((box, index) => {
      box.checked = Boolean(on[index]);
      const isLast = on[index] && count === 1;
      box.disabled = !isLast && store.family.subsetOf(on.with(index, 1 - on[index])) === undefined;
      const label = required(box.parentElement, "a label");
      label.title = box.disabled ? store.family.rule : label.textContent;
    });
    setText(status, boxes.some((box) => box.disabled) ? store.family.rule : "");
  };
  for (const box of boxes) {
    box.addEventListener("change", () => {
      const subset = store.family.subsetOf(boxes.map((each) => each.checked));
      if (subset !== undefined) store.set({ subset });
      show();
      if (subset === undefined) setText(status, gettext("A PCA needs at least one feature. Tick another first."));
    });
  }
  return show;
}

/**
 * @param {HTMLElement} panel
 * @param {Store} store
 * @returns {() => void} shows the state
 */
function axisChoices(panel, store) {
  const selects = findAll(panel, "[data-axis]", HTMLSelectElement);
  const flips = findAll(panel, "[data-flip]", HTMLButtonElement);
  for (const axis of [0, 1]) {
    selects[axis].addEventListener("change", () => {
      const { axes } = store.model;
      const component = Number(selects[axis].value);
      store.set({ axes: component === axes[1 - axis] ? axes.toReversed() : axes.with(axis, component) });
    });
    flips[axis].addEventListener("click", () => {
      const flipped = new Set(store.state.flips);
      const component = store.model.axes[axis];
      if (!flipped.delete(component)) flipped.add(component);
      store.set({ flips: [...flipped].sort((a, b) => a - b) });
    });
  }
  return () => {
    const { axes, available } = store.model;
    const count = Math.max(Math.min(available, MOST_AXES), ...axes.map((component) => component + 1));
    selects.forEach((select, axis) => {
      while (select.length < count) select.add(new Option(componentName(select.length), String(select.length)));
      select.length = count;
      select.value = String(axes[axis]);
      select.disabled = count < 2;
      flips[axis].disabled = axes[axis] < 0;
      setPressed(flips[axis], store.state.flips.includes(axes[axis]));
    });
  };
}

/** @type {(store: Store) => HTMLDetailsElement} */
export const selectionPanel = memoize((store) => {
  const panel = fromTemplate(`pca-controls${store.index}`, HTMLDetailsElement);
  /** @param {string} action */
  const button = (action) => panel.querySelector(`[data-action="${action}"]`);
  const scalings = findAll(panel, "[data-scaling]");
  for (const each of scalings)
    each.addEventListener("click", () => store.set({ scaling: Number(each.dataset.scaling) }));
  button("reset")?.addEventListener("click", () => panel.dispatchEvent(new Event("pca:reset", { bubbles: true })));
  button("ellipses")?.addEventListener("click", () => store.set({ ellipses: !store.state.ellipses }));
  button("one")?.addEventListener("click", () => store.set({ subset: store.family.subsetOf([true]) }));

  const showLit = lightElements(find(panel, ".switches"), store);
  const parts = [featureSwitches(panel, store), axisChoices(panel, store)];
  /** @param {Set<Change>} changed */
  const show = (changed) => {
    if (changed.has("lit") || changed.has("model")) showLit();
    if (!changed.has("model") && !changed.has("ellipses")) return;
    const { model, state, dataset } = store;
    for (const part of parts) part();
    for (const each of scalings) setPressed(each, Number(each.dataset.scaling) === state.scaling);
    button("ellipses")?.setAttribute("aria-pressed", String(state.ellipses));
    const summary = ngettext(
      "{used} of {count} feature, {scaling}",
      "{used} of {count} features, {scaling}",
      dataset.features.length,
      { used: model.used.length, scaling: model.scaling.adjective },
    );
    const turned = model.axes.filter((component) => component >= 0).map(componentName);
    const isTurned = model.axes[0] > 0 || model.axes[1] > 1;
    // Translators: The components across and up.
    const axes = isTurned ? [gettext("{across} × {up}", { across: turned[0], up: turned[1] })] : [];
    const flipped = model.axes.filter((component) => state.flips.includes(component)).map(componentName);
    const flips = flipped.length
      ? [ngettext("{components} flipped", "{components} flipped", flipped.length, { components: listing(flipped) })]
      : [];
    setText(find(panel, ".selection-summary"), listing([summary, ...axes, ...flips], false));
  };
  store.listeners.add(show);
  show(new Set(["model"]));
  return panel;
});
