// The selection's numbers as tables: each function gives a header and its rows. Signs are as the reader flipped them.
// They are only saved as CSV, so their words stay English.

import { correlationHeading, weightHeading } from "#charts/scripts/data-tables.js";
import { SHARED_DATASETS } from "#charts/scripts/plane.js";
import { componentName } from "../core/format.js";
import { gettext } from "../core/language.js";
import { showNotice } from "../core/notice.js";
import { saveCsv } from "../core/saving.js";
import { filledNames } from "../core/units.js";
import { indices, required } from "../core/values.js";

/** @import { Dataset } from "../core/dataset.js" */
/** @import { Model } from "../core/model.js" */
/** @import { Cell } from "../core/saving.js" */
/** @import { Store } from "../core/store.js" */

/** @typedef {[string[], Cell[][]]} Sheet */
/** @typedef {"weights" | "correlations"} Measure */

export const DATA_FILE = "pca_data.csv";
const DIGITS = 6; // the page holds float32

/** @param {number} value */
const rounded = (value) => Number(value.toPrecision(DIGITS));

/** @type {(dataset: Dataset) => boolean} whether only some of the rows are drawn */
export const isSample = ({ drawnCount, rowCount }) => drawnCount !== rowCount;

/** @type {(dataset: Dataset) => Sheet} what identifies each drawn row */
function identities(dataset) {
  const { label, numbers, rowNames: names } = dataset;
  return [
    ["row", ...(names ? ["name"] : []), ...(label ? [label] : [])],
    numbers.map((number, row) => [number, ...(names ? [names[row]] : []), ...(label ? [dataset.groupOf(row)] : [])]),
  ];
}

/** @type {(store: Store, model: Model) => Sheet} the drawn rows, and then the supplementary ones */
function scoresSheet({ dataset, outside: { rows: others } }, model) {
  const [header, rows] = identities(dataset);
  const roles = others.numbers.length > 0;
  /** @type {Cell[][]} */
  const placed = others.numbers.map((number, at) => [
    number,
    ...(dataset.rowNames ? [others.names[at]] : []),
    ...(dataset.label ? [dataset.styles.names[others.groups[at]] ?? ""] : []),
  ]);
  // In a column, since a file's name is soon changed, and a line above the header would trip its readers.
  const sample = isSample(dataset) ? [`${dataset.drawnCount} of ${dataset.rowCount} rows`] : [];
  const components = indices(model.available);
  const scores = components.map((pc) => [...model.scores(pc), ...(roles ? others.values.scores(model, pc) : [])]);
  return [
    [...header, ...(roles ? ["role"] : []), ...components.map(componentName), ...sample.map(() => "sample")],
    [...rows, ...placed].map((cells, row) => [...cells, ...(roles ? [row < rows.length ? "analyzed" : "supplementary"] : []), ...scores.map((column) => rounded(column[row])), ...sample]),
  ];
}

/** @type {(store: Store, model?: Model) => void} by default, of the reader's selection */
export function saveScores(store, model = store.model) {
  const { drawnCount: sample, rowCount } = model.dataset;
  saveCsv(isSample(model.dataset) ? `scores-sample-of-${sample}.csv` : "scores.csv", () => scoresSheet(store, model));
  if (!isSample(model.dataset)) return;
  const slots = { sample, count: rowCount ?? 0, command: "pca-explainer scores" };
  showNotice(gettext("Rows in this file: {sample} of {count}. The command “{command}” writes them all.", slots));
}

/** @type {(model: Model, measure: Measure) => Sheet} */
export function loadingsSheet(model, measure) {
  const components = indices(model.available);
  /** @type {(component: number, feature: number) => number} */
  const loading = (pc, feature) => (measure === "weights" ? model.weights(pc)[feature] : model.correlation(pc, feature));
  return [
    ["feature", ...components.map(measure === "weights" ? weightHeading : correlationHeading)],
    model.used.map((feature) => [
      model.dataset.features[feature],
      ...components.map((component) => rounded(loading(component, feature))),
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
export const hasEveryValue = (dataset) => Boolean(dataset.values) && !isSample(dataset);

/** @type {(dataset: Dataset) => Sheet} features come first, so one called "row" keeps its name when read back */
export function dataSheet(dataset) {
  const [header, rows] = identities(dataset);
  // Rounding to a hundred-thousandth of the deviation or less takes off float32's error.
  const decimals = dataset.deviation.map((deviation) => Math.ceil(5 - Math.log10(deviation)));
  /** @type {(value: number, feature: number) => number} */
  const cleaned = (value, feature) =>
    decimals[feature] > 100 ? value : Number(value.toFixed(Math.max(0, decimals[feature])));
  /** @param {number} row */
  const values = (row) => required(dataset.valuesOf(row), "the rows' values").map(cleaned);
  const { features, filled, transform } = dataset;
  /** @param {number} row */
  const remarks = (row) => [
    ...(transform ? [transform] : []),
    ...(filled.size ? [filledNames(dataset, row, [...features.keys()])] : []),
  ];
  return [
    [...features, ...header, ...(transform ? ["transform"] : []), ...(filled.size ? ["filled in"] : [])],
    rows.map((cells, row) => [...values(row), ...cells, ...remarks(row)]),
  ];
}
