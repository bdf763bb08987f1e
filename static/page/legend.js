// The legend of the maps, which is also where the reader chooses their colors and shapes.

import { coloringFeatures, coloringOf } from "#charts/scripts/coloring.js";
import { find, findAll, fromTemplate, htmlElement, setPressed, svgElement } from "../core/dom.js";
import { formatNumber } from "../core/format.js";
import { gettext } from "../core/language.js";
import { memoize } from "../core/values.js";

/** @import { Change, Store } from "../core/store.js" */

const LONG = 12; // entries, past which the list scrolls

/**
 * @param {HTMLElement} list
 * @param {Py.datasets.Legend | undefined} legend
 * @param {Record<string, string>} paths by shape
 */
function showEntries(list, legend, paths) {
  const { names = [], colors = [], shapes = [], range } = legend ?? {};
  list.replaceChildren();
  list.classList.toggle("long", names.length > LONG);
  if (names.length > LONG) list.tabIndex = 0;
  else list.removeAttribute("tabindex");
  if (range) {
    const [low, high] = range.map((end) => formatNumber(end, (range[1] - range[0]) / 3));
    const ramp = htmlElement("i", { className: "ramp" });
    ramp.style.background = `linear-gradient(90deg, ${colors.filter((_, at) => !names[at])})`;
    htmlElement("li", {}, list).append(low, ramp, high);
  }
  names.forEach((name, at) => {
    if (!name) return;
    const item = htmlElement("li", { title: name }, list);
    const swatch = svgElement("svg", { class: "swatch", viewBox: "-6 -6 12 12", "aria-hidden": true }, item);
    svgElement("path", { d: paths[shapes[at]], fill: colors[at] }, swatch);
    htmlElement("span", { textContent: name, dir: "auto" }, item);
  });
}

/**
 * A table may have thousands of features, so they are listed when the reader first needs them.
 * @param {HTMLSelectElement} select
 * @param {Store} store
 */
function listFeatures(select, store) {
  const { dataset, outside } = store;
  const features = coloringFeatures(store);
  if (!features.length || select.querySelector("optgroup")) return;
  const label = features.length < dataset.names.length ? gettext("Leading features") : gettext("Features");
  const group = htmlElement("optgroup", { label }, select);
  for (const at of features) group.append(new Option(dataset.names[at], String(outside.columns.length + at)));
}

/** @type {(store: Store) => HTMLElement} */
export const mapLegend = memoize((store) => {
  const bar = fromTemplate(`pca-looks${store.index}`);
  const [color, shape] = findAll(bar, "select", HTMLSelectElement);
  const [colorList, shapeList] = findAll(bar, ".legend");
  const centers = find(bar, '[data-action="centers"]');
  const paths = JSON.parse(bar.dataset.shapes ?? "");
  for (const name of ["focus", "pointerdown"]) color.addEventListener(name, () => listFeatures(color, store));
  color.addEventListener("change", () => store.set({ color: Number(color.value) }));
  shape.addEventListener("change", () => store.set({ shape: Number(shape.value) }));
  centers.addEventListener("click", () => store.set({ centers: !store.state.centers }));

  /** @param {Set<Change>} changed */
  function show(changed) {
    if (!changed.has("looks")) return;
    const { state, outside } = store;
    const { legends, byShape, grouping, feature } = coloringOf(store);
    if (feature >= 0) listFeatures(color, store);
    color.value = String(state.color);
    shape.value = String(byShape ? state.shape : -1);
    findAll(bar, ".legend-title").forEach((title, at) => {
      const { value, selectedOptions } = [color, shape][at];
      title.textContent = value === "-1" ? "" : (selectedOptions[0]?.text ?? "");
    });
    for (const option of shape.options) option.hidden = state.color >= 0 && Number(option.value) === state.color;
    find(bar, ".by-shape").hidden = !outside.columns.some((column, at) => column.grouping && at !== state.color);
    showEntries(colorList, legends.length > Number(Boolean(byShape)) ? legends[0] : undefined, paths);
    showEntries(shapeList, byShape && legends.at(-1), paths);
    centers.hidden = !grouping;
    setPressed(centers, state.centers);
  }
  store.listeners.add(show);
  show(new Set(["looks"]));
  return bar;
});
