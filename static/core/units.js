// A transformed table's values, in the units that a reader is shown. site_builder/analysis/units.py decides which.

import { formatNumber } from "./format.js";

/** @import { Dataset } from "./dataset.js" */

export const FILLED_MARK = "*";
const WIDEST_RATIO = 0.5; // of a spread to the value, which leaves an undone logarithm about three digits
const ROUNDING = 1e-5; // of float32, once a logarithm is undone

/** @type {(dataset: Dataset, value: number) => number} of a value as the PCA has it */
export function shownValue({ logarithm }, value) {
  if (!logarithm) return value;
  const undone = logarithm.base ** value - logarithm.offset;
  return Math.abs(undone) < ROUNDING * logarithm.offset || (logarithm.floored && undone < 0) ? 0 : undone;
}

/** @type {(dataset: Dataset, feature: number, value: number) => number} what sets the decimals of `shownValue` */
export function shownSpread({ logarithm, deviation }, feature, value) {
  if (!logarithm) return deviation[feature];
  return logarithm.base ** value * Math.min(WIDEST_RATIO, Math.log(logarithm.base) * deviation[feature]);
}

/**
 * @param {Dataset} dataset
 * @param {number} feature
 * @param {number} value as the PCA has it
 * @param {number} [row] whose value it is, so that a gap that was filled in gets its mark
 * @returns {string}
 */
export function formatValue(dataset, feature, value, row = -1) {
  const text = formatNumber(shownValue(dataset, value), shownSpread(dataset, feature, value));
  return dataset.isFilled(row, feature) ? text + FILLED_MARK : text;
}

/** @type {(dataset: Dataset, row: number, features: number[]) => string} the names of those that were filled in */
export const filledNames = (dataset, row, features) =>
  features.flatMap((feature) => (dataset.isFilled(row, feature) ? dataset.names[feature] : [])).join("; ");

/** @type {(dataset: Dataset) => Dataset} for a glyph to draw: its means and ranges are in the shown units */
export function inShownUnits(dataset) {
  if (!dataset.logarithm) return dataset;
  /** @type {(values: ?number[]) => ?number[]} */
  const shown = (values) => values && values.map((value) => shownValue(dataset, value));
  return Object.assign(Object.create(dataset), {
    mean: shown(dataset.mean),
    minimum: shown(dataset.minimum),
    maximum: shown(dataset.maximum),
    rangeOf: (/** @type {number} */ feature) => shown(dataset.rangeOf(feature)),
    valuesOf: (/** @type {number} */ row) => shown(dataset.valuesOf(row)),
  });
}
