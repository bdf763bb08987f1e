// A box that finds a feature by name, for each figure that shows only some. They all follow the store's `examined`.

import { find, htmlElement, setText } from "#static/core/dom.js";
import { gettext } from "#static/core/language.js";
import { folded, memoize } from "#static/core/values.js";

/** @import { Dataset } from "#static/core/dataset.js" */
/** @import { Store } from "#static/core/store.js" */
/** @import { Figure } from "./figure.js" */

const MOST_SUGGESTIONS = 20;
let boxes = 0;

/** @type {(dataset: Dataset) => string[][]} each feature's name as shown, and as in the file */
const spellings = memoize(({ names, fullNames, features }) =>
  names.map((name, at) => [name, fullNames[at], features[at]].map(folded)),
);

/**
 * @param {Dataset} dataset
 * @param {string} text
 * @returns {number[]} the features of that name, then those that start with it, then those that hold all its words
 */
function matches(dataset, text) {
  const wanted = folded(text);
  const words = wanted.split(" ");
  /** @type {number[][]} */
  const [same, starting, holding] = [[], [], []];
  spellings(dataset).forEach((names, feature) => {
    if (names.includes(wanted)) same.push(feature);
    else if (names.some((name) => name.startsWith(wanted))) starting.push(feature);
    else if (names.some((name) => words.every((word) => name.includes(word)))) holding.push(feature);
  });
  return [...same, ...starting, ...holding];
}

/** @type {(larger: number, count: number) => string} of a feature, given how many of them all are larger */
// Translators: A feature's place among the selected ones, from the largest down, sign aside.
export const rankText = (larger, count) => gettext("rank {rank} of {count} by size", { rank: larger + 1, count });

/** @type {(store: Store, shown: number[]) => number} the feature that was found, or -1 if it is among those shown */
export const extraFeature = ({ state }, shown) => (shown.includes(state.examined) ? -1 : state.examined);

/**
 * Add the box to a figure's note. The figure itself shows `store.state.examined`.
 * @template {object} Params
 * @param {Figure<Params>} figure
 * @param {Parameters<Figure<Params>["on"]>[0]} [params] those of its own that `remark` follows
 * @param {(feature: number) => string} [remark] a few words on a selected feature that was found
 */
export function addFeatureFinder(figure, params = [], remark = () => "") {
  const { dataset, element, store } = figure;
  const label = gettext("Find a feature");
  const holder = htmlElement("span", { className: "feature-finder on-screen" }, find(element, ".figure-note"));
  const box = htmlElement("input", { type: "search", placeholder: label, ariaLabel: label, spellcheck: false }, holder);
  const suggestions = htmlElement("datalist", { id: `pca-features${boxes++}` }, holder);
  const status = htmlElement("span", { role: "status" }, holder);
  box.setAttribute("list", suggestions.id);
  box.autocomplete = "off";

  function show() {
    const { examined } = store.state;
    if (document.activeElement !== box) box.value = dataset.names[examined] ?? "";
    setText(status, examined < 0 ? "" : store.model.isUsed[examined] ? remark(examined) : gettext("not selected"));
  }

  /** @returns {number[]} */
  function suggest() {
    const found = matches(dataset, box.value);
    suggestions.replaceChildren(...found.slice(0, MOST_SUGGESTIONS).map((at) => new Option("", dataset.names[at])));
    return found;
  }

  box.addEventListener("focus", suggest);
  box.addEventListener("input", async () => {
    const none = !suggest().length;
    await store.set({ examined: dataset.names.indexOf(box.value) });
    if (none) setText(status, gettext("No feature has that name."));
    else show();
  });
  box.addEventListener("keydown", ({ key }) => {
    const [best] = key === "Enter" && box.value && store.state.examined < 0 ? suggest() : [];
    if (best === undefined) return;
    box.value = dataset.names[best];
    store.set({ examined: best });
  });
  figure.on(["model", "examined", ...params], show);
}
