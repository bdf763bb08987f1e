// A figure's data in a reader's words: names in place of indices, and values in place of places on the screen.

import { componentName, yesOrNo } from "#static/core/format.js";
import { keysOf } from "#static/core/values.js";

/** @import { Dataset } from "#static/core/dataset.js" */
/** @import { Cell } from "#static/core/saving.js" */
/** @import { Store } from "#static/core/store.js" */
/** @import { Figure } from "./figure.js" */

/** @typedef {{title: string, header: string[], rows: Cell[][]}} DataTable */

/**
 * Its heading, and how to read a cell.
 * @template Record
 * @typedef {[string, (record: Record) => Cell]} Column
 */

/**
 * @template Record
 * @param {string} title
 * @param {Record[]} records
 * @param {Column<NoInfer<Record>>[]} columns
 * @returns {DataTable}
 */
export function dataTable(title, records, columns) {
  const rows = records.map((record) => columns.map(([, read]) => read(record)));
  return { title, header: columns.map(([heading]) => heading), rows };
}

/** @type {(dataset: Dataset) => Column<{row: number}>[]} which row a record is, and its group */
export function rowColumns(dataset) {
  /** @type {Column<{row: number}>} */
  const identity = ["Row", ({ row }) => dataset.rowNames?.[row] || dataset.numbers[row]];
  return dataset.label ? [identity, [dataset.label, ({ row }) => dataset.groupOf(row)]] : [identity];
}

/**
 * A column for each shown component.
 * @template {string} Field
 * @param {Store} store
 * @param {string} heading
 * @param {Field[]} fields the records' names for the one across and the one up
 * @returns {Column<Record<Field, number>>[]}
 */
function axisColumns({ model }, heading, fields) {
  const shown = model.axes.filter((pc) => pc >= 0);
  return shown.map((pc, axis) => [`${componentName(pc)} ${heading}`, (record) => record[fields[axis]]]);
}

/** @type {Column<{on: boolean}>} */
const USED_COLUMN = ["In the PCA", ({ on }) => yesOrNo(on)];
/** @type {Column<Py.datasets.Variance>} */
const NOISE_COLUMN = ["Eigenvalue of noise", ({ noise }) => noise];

/** @type {{[Name in keyof Py.datasets.SharedDatasets]: (records: Py.datasets.SharedDatasets[Name], store: Store) => DataTable}} */
const SHARED_TABLES = {
  scores: (records, store) =>
    dataTable("Scores", records, [...rowColumns(store.dataset), ...axisColumns(store, "score", ["x", "y"])]),
  loadings: (records, store) =>
    dataTable("Loadings", records, [
      ["Feature", ({ name }) => name],
      USED_COLUMN,
      ...axisColumns(store, "weight", ["wx", "wy"]),
      ...axisColumns(store, "correlation", ["rx", "ry"]),
    ]),
  curves: (records, store) =>
    dataTable("Loadings", records, [
      ["Position", ({ position }) => position],
      USED_COLUMN,
      ...axisColumns(store, "weight", ["wx", "wy"]),
    ]),
  variance: (records, { model }) =>
    dataTable("Variance", records, [
      ["Component", ({ pc }) => `PC${pc}`],
      ["Eigenvalue", ({ eigenvalue }) => eigenvalue],
      ["Share (%)", ({ share }) => 100 * share],
      ["Running total (%)", ({ cumulative }) => 100 * cumulative],
      ...(model.noise ? [NOISE_COLUMN] : []),
    ]),
  distances: (records, { dataset }) =>
    dataTable("Distances", records, [...rowColumns(dataset), ["T²", ({ t2 }) => t2], ["Q", ({ q }) => q]]),
};

/**
 * @param {Figure} figure
 * @returns {DataTable[]} its own, and then those of the shared data sets that its charts use
 */
export function dataTables(figure) {
  const datasets = Object.assign({}, ...Object.values(figure.charts).map((chart) => chart.datasets));
  const shared = keysOf(SHARED_TABLES).filter((name) => name in datasets);
  const tables = [...figure.tables(), ...shared.map((name) => SHARED_TABLES[name](datasets[name], figure.store))];
  return tables.filter(({ rows }) => rows.length);
}
