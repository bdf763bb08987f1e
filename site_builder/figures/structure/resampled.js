// The bootstrap as tables, for "Show the data". resampled.py fills the components.

import { dataTable } from "#charts/scripts/data-tables.js";
import { gettext, localOrEnglish } from "#static/core/language.js";
import { indices } from "#static/core/values.js";
import { loadingHeading, nameOf } from "./loadings.js";

/** @import { Column, DataTable } from "#charts/scripts/data-tables.js" */

/** @type {(component: Py.resampled.Component) => string} */
export const titleOf = ({ index, rotated }) => nameOf(index, rotated);

/**
 * @param {Py.resampled.Component[]} components
 * @param {string[]} names of the features
 * @returns {DataTable[]}
 */
export function stabilityTables(components, names) {
  /** @type {(own: Py.resampled.Component) => Column<number>[]} */
  const columns = (own) => [
    [loadingHeading(titleOf(own), own.oblique), (feature) => own.loadings[feature]],
    [gettext("{component} lower 95% limit", { component: titleOf(own) }), (feature) => own.intervals[feature][0]],
    [gettext("{component} upper 95% limit", { component: titleOf(own) }), (feature) => own.intervals[feature][1]],
  ];
  return [
    dataTable(gettext("Intervals"), indices(names.length), [
      [gettext("Feature"), (feature) => names[feature]],
      ...components.flatMap(columns),
    ]),
    dataTable(gettext("Stability"), components, [
      [gettext("Component"), titleOf],
      [gettext("Verdict"), ({ verdict, verdictText }) => localOrEnglish(verdictText, verdict)],
      [gettext("Congruence in 95% of resamples"), ({ congruence }) => congruence],
      [gettext("Share (%)"), ({ explained }) => 100 * explained],
      [gettext("Range over resamples, from (%)"), ({ range }) => 100 * range[0]],
      [gettext("Range over resamples, to (%)"), ({ range }) => 100 * range[1]],
    ]),
  ];
}
