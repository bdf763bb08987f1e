// The selection panel: checkboxes, scaling and axes.

import { fromTemplate, once, setText } from "../core/dom.js";
import { lightElements } from "#charts/scripts/lighting.js";

/** @typedef {import("../core/table.js").Table} Table */

const MOST_AXES = 20;

/**
 * @param {HTMLElement} panel
 * @param {Table} table
 * @returns {() => void} shows the state
 */
function featureSwitches(panel, table) {
  const boxes = [...panel.querySelectorAll(".switches input")];
  const status = panel.querySelector(".selection-status");
  const show = () => {
    const on = table.switchesOf(table.wanted.subset);
    const count = on.filter(Boolean).length;
    boxes.forEach((box, index) => {
      box.checked = on[index];
      const isLast = on[index] && count === 1;
      box.disabled = !isLast && table.subsetOf(on.with(index, 1 - on[index])) === undefined;
      box.parentElement.title = box.disabled ? table.rule : box.parentElement.textContent;
    });
    setText(status, boxes.some((box) => box.disabled) ? table.rule : "");
  };
  for (const box of boxes) {
    box.addEventListener("change", () => {
      const subset = table.subsetOf(boxes.map((each) => each.checked));
      if (subset !== undefined) table.set({ subset });
      show();
      if (subset === undefined) setText(status, "A PCA needs at least one feature. Tick another first.");
    });
  }
  return show;
}

/**
 * @param {HTMLElement} panel
 * @param {Table} table
 * @returns {() => void} shows the state
 */
function axisChoices(panel, table) {
  const selects = [...panel.querySelectorAll("[data-axis]")];
  const flips = [...panel.querySelectorAll("[data-flip]")];
  for (const axis of [0, 1]) {
    selects[axis].addEventListener("change", () => {
      const { axes } = table.model;
      const component = Number(selects[axis].value);
      table.set({ axes: component === axes[1 - axis] ? axes.toReversed() : axes.with(axis, component) });
    });
    flips[axis].addEventListener("click", () => {
      const flipped = new Set(table.state.flips);
      const component = table.model.axes[axis];
      if (!flipped.delete(component)) flipped.add(component);
      table.set({ flips: [...flipped].sort((a, b) => a - b) });
    });
  }
  return () => {
    const { axes, available } = table.model;
    const count = Math.max(Math.min(available, MOST_AXES), ...axes.map((component) => component + 1));
    selects.forEach((select, axis) => {
      while (select.length < count) select.add(new Option(`PC${select.length + 1}`, select.length));
      select.length = count;
      select.value = axes[axis];
      select.disabled = count < 2;
      flips[axis].disabled = axes[axis] < 0;
      flips[axis].setAttribute("aria-pressed", table.state.flips.includes(axes[axis]));
    });
  };
}

/** @type {(table: Table) => HTMLDetailsElement} */
export const selectionPanel = once((table) => {
  const panel = fromTemplate(`pca-controls${table.index}`);
  const button = (action) => panel.querySelector(`[data-action="${action}"]`);
  const scalings = [...panel.querySelectorAll("[data-scaling]")];
  for (const each of scalings)
    each.addEventListener("click", () => table.set({ scaling: Number(each.dataset.scaling) }));
  button("reset").addEventListener("click", () => panel.dispatchEvent(new Event("pca:reset", { bubbles: true })));
  button("ellipses")?.addEventListener("click", () => table.set({ ellipses: !table.state.ellipses }));
  button("one")?.addEventListener("click", () => table.set({ subset: table.subsetOf([true]) }));

  const showLit = lightElements(panel.querySelector(".switches"), table);
  const parts = [featureSwitches(panel, table), axisChoices(panel, table)];
  const show = (changed) => {
    if (changed.has("lit") || changed.has("model")) showLit();
    if (!changed.has("model") && !changed.has("ellipses")) return;
    const { model, state, features } = table;
    for (const part of parts) part();
    for (const each of scalings) each.setAttribute("aria-pressed", Number(each.dataset.scaling) === state.scaling);
    button("ellipses")?.setAttribute("aria-pressed", state.ellipses);
    const count = `${model.used.length} of ${features.length} features`;
    setText(panel.querySelector(".selection-summary"), `${count}, ${model.standardized ? "standardized" : "centered"}`);
  };
  table.listeners.add(show);
  show(new Set(["model"]));
  return panel;
});
