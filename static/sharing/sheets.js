// The selection's numbers as tables: each function gives a header and its rows. Signs are as the reader flipped them.

import { SHARED_DATASETS } from "#charts/scripts/plane.js";

/** @typedef {import("../core/table.js").Table} Table */
/** @typedef {[string[], (string | number)[][]]} Sheet */

export const DATA_FILE = "pca_data.csv";
const DIGITS = 6; // the page holds float32

const rounded = (value) => Number(value.toPrecision(DIGITS));
const componentsOf = (model) => [...Array(model.available).keys()];
const componentName = (component) => `PC${component + 1}`;

/**
 * @param {Table} table
 * @returns {Sheet} what identifies each drawn row
 */
function identities({ rows, label, styles }) {
  const columns = [
    ["row", rows.numbers],
    rows.names && ["name", rows.names],
    label && [label, rows.groups.map((group) => styles.groupNames[group])],
  ].filter(Boolean);
  return [columns.map(([name]) => name), rows.numbers.map((_, row) => columns.map(([, cells]) => cells[row]))];
}

/** @type {(table: Table) => Sheet} */
export function scoresSheet(table) {
  const [header, rows] = identities(table);
  const components = componentsOf(table.model);
  const scores = components.map(table.model.scores);
  return [
    [...header, ...components.map(componentName)],
    rows.map((cells, row) => [...cells, ...scores.map((column) => rounded(column[row]))]),
  ];
}

/** @type {(table: Table) => Sheet} */
export function loadingsSheet({ model, features }) {
  const components = componentsOf(model);
  const weights = components.map(model.weights);
  return [
    ["feature", ...components.map(componentName)],
    model.used.map((feature) => [features[feature], ...weights.map((column) => rounded(column[feature]))]),
  ];
}

/** @type {(table: Table) => Sheet} */
export function varianceSheet(table) {
  const line = ({ pc, eigenvalue, share, cumulative }) => [`PC${pc}`, ...[eigenvalue, share, cumulative].map(rounded)];
  return [["component", "eigenvalue", "explained", "cumulative"], SHARED_DATASETS.variance(table).map(line)];
}

/** @type {(table: Table) => boolean} whether the page holds all that the PCA was computed from */
export const hasEveryValue = (table) => Boolean(table.values) && table.drawnCount === table.rowCount;

/** @type {(table: Table) => Sheet} features come first, so one called "row" keeps its name when read back */
export function dataSheet(table) {
  const [header, rows] = identities(table);
  // Rounding to a hundred-thousandth of the deviation or less takes off float32's error.
  const decimals = table.deviation.map((deviation) => Math.ceil(5 - Math.log10(deviation)));
  const cleaned = (value, feature) =>
    decimals[feature] > 100 ? value : Number(value.toFixed(Math.max(0, decimals[feature])));
  return [[...table.features, ...header], rows.map((cells, row) => [...table.valuesOf(row).map(cleaned), ...cells])];
}
