// The selection's numbers as tables: each function gives a header and its rows. Signs are as the reader flipped them.
// They are only saved as CSV, so their words stay English.

import { SHARED_DATASETS } from "#charts/scripts/plane.js";
import { componentName } from "../core/format.js";
import { indices, required } from "../core/values.js";

/** @import { Dataset } from "../core/dataset.js" */
/** @import { Model } from "../core/model.js" */
/** @import { Cell } from "../core/saving.js" */
/** @import { Store } from "../core/store.js" */

/** @typedef {[string[], Cell[][]]} Sheet */

export const DATA_FILE = "pca_data.csv";
const DIGITS = 6; // the page holds float32

/** @param {number} value */
const rounded = (value) => Number(value.toPrecision(DIGITS));

/**
 * @param {Dataset} dataset
 * @param {?string[]} names
 * @returns {Sheet} what identifies each drawn row
 */
function identities(dataset, names) {
  const { label, numbers } = dataset;
  return [
    ["row", ...(names ? ["name"] : []), ...(label ? [label] : [])],
    numbers.map((number, row) => [number, ...(names ? [names[row]] : []), ...(label ? [dataset.groupOf(row)] : [])]),
  ];
}

/**
 * @param {Model} model
 * @param {?string[]} [names] of the rows, or null for no such column
 * @returns {Sheet}
 */
export function scoresSheet(model, names = model.dataset.rowNames) {
  const [header, rows] = identities(model.dataset, names);
  const components = indices(model.available);
  const scores = components.map(model.scores);
  return [
    [...header, ...components.map(componentName)],
    rows.map((cells, row) => [...cells, ...scores.map((column) => rounded(column[row]))]),
  ];
}

/** @type {(model: Model) => Sheet} */
export function loadingsSheet(model) {
  const components = indices(model.available);
  const weights = components.map(model.weights);
  return [
    ["feature", ...components.map(componentName)],
    model.used.map((feature) => [
      model.dataset.features[feature],
      ...weights.map((column) => rounded(column[feature])),
    ]),
  ];
}

/** @type {(store: Store) => Sheet} */
export function varianceSheet(store) {
  /** @param {Py.datasets.Variance} variance */
  const line = ({ pc, eigenvalue, share, cumulative }) => [`PC${pc}`, ...[eigenvalue, share, cumulative].map(rounded)];
  return [["component", "eigenvalue", "explained", "cumulative"], SHARED_DATASETS.variance(store).map(line)];
}

/** @type {(dataset: Dataset) => boolean} whether the page holds all that the PCA was computed from */
export const hasEveryValue = (dataset) => Boolean(dataset.values) && dataset.drawnCount === dataset.rowCount;

/** @type {(dataset: Dataset) => Sheet} features come first, so one called "row" keeps its name when read back */
export function dataSheet(dataset) {
  const [header, rows] = identities(dataset, dataset.rowNames);
  // Rounding to a hundred-thousandth of the deviation or less takes off float32's error.
  const decimals = dataset.deviation.map((deviation) => Math.ceil(5 - Math.log10(deviation)));
  /** @type {(value: number, feature: number) => number} */
  const cleaned = (value, feature) =>
    decimals[feature] > 100 ? value : Number(value.toFixed(Math.max(0, decimals[feature])));
  /** @param {number} row */
  const values = (row) => required(dataset.valuesOf(row), "the rows' values").map(cleaned);
  return [[...dataset.features, ...header], rows.map((cells, row) => [...values(row), ...cells])];
}
