// A box that finds rows by their names or numbers. It marks every match, and chooses a lone one.

import { setText } from "#static/core/dom.js";
import { gettext, ngettext } from "#static/core/language.js";
import { folded, indices, memoize } from "#static/core/values.js";

/** @import { Dataset } from "#static/core/dataset.js" */
/** @import { Figure } from "./figure.js" */

/** @type {(dataset: Dataset) => string[]} */
const foldedNames = memoize(({ rowNames }) => (rowNames ?? []).map(folded));

/** @type {(dataset: Dataset, wanted: string) => number[]} the rows whose names hold it, or else the one of that number */
function matches(dataset, wanted) {
  const named = indices(dataset.drawnCount).filter((row) => foldedNames(dataset)[row]?.includes(wanted));
  const numbered = dataset.numbers.indexOf(Number(wanted));
  return named.length || numbered < 0 ? named : [numbered];
}

/** @param {Figure} figure whose template may have the macro `row_search` */
export function addRowSearch(figure) {
  const { dataset, element, store } = figure;
  const [input, status] = [element.querySelector(".row-search input"), element.querySelector(".row-search output")];
  if (!(input instanceof HTMLInputElement) || !status) return;
  /** @type {?number[]} */
  let own = null;
  input.addEventListener("input", () => {
    const wanted = folded(input.value);
    const rows = new Set(wanted ? matches(dataset, wanted) : []);
    const isAside = store.outside.rows.names.some((name) => folded(name).includes(wanted));
    const none = isAside ? gettext("A supplementary row") : gettext("No such row");
    setText(status, !wanted ? "" : rows.size ? ngettext("{count} row", "{count} rows", rows.size) : none);
    own = rows.size ? dataset.numbers.map((_, row) => Number(rows.has(row))) : null;
    const [first] = rows;
    store.set({
      brushed: own,
      ...(rows.size === 1 ? { chosen: first, probe: store.model.pointOf(first) } : { chosen: -1 }),
    });
  });
  figure.on(["brushed"], (changed) => {
    if (store.state.brushed === own && !changed.has("restart")) return;
    [input.value, own] = ["", null];
    setText(status, "");
  });
}
