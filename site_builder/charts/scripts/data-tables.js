// A figure's data in a reader's words: names in place of indices, and values in place of places on the screen.
// Each table is made twice, to show and in English to save, so word it when it is asked for and not ahead of time.

import { componentName, yesOrNo } from "#static/core/format.js";
import { gettext } from "#static/core/language.js";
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
  const identity = [gettext("Row"), ({ row }) => dataset.rowNames?.[row] || dataset.numbers[row]];
  return dataset.label ? [identity, [dataset.label, ({ row }) => dataset.groupOf(row)]] : [identity];
}

/**
 * A column for each shown component.
 * @template {string} Field
 * @param {Store} store
 * @param {(component: number) => string} heading
 * @param {Field[]} fields the records' names for the one across and the one up
 * @returns {Column<Record<Field, number>>[]}
 */
function axisColumns({ model }, heading, fields) {
  const shown = model.axes.filter((pc) => pc >= 0);
  return shown.map((pc, axis) => [heading(pc), (record) => record[fields[axis]]]);
}

/** @type {(pc: number) => string} of a component counted from 0, as are the next two */
export const scoreHeading = (pc) => gettext("{component} score", { component: componentName(pc) });
/** @type {(pc: number) => string} */
export const weightHeading = (pc) => gettext("{component} weight", { component: componentName(pc) });
/** @type {(pc: number) => string} */
export const correlationHeading = (pc) => gettext("{component} correlation", { component: componentName(pc) });

/** @type {() => Column<{on: boolean}>} */
const usedColumn = () => [gettext("In the PCA"), ({ on }) => yesOrNo(on)];
/** @type {() => Column<Py.datasets.Variance>} */
const noiseColumn = () => [gettext("Eigenvalue of noise"), ({ noise }) => noise];

/** @type {{[Name in keyof Py.datasets.SharedDatasets]: (records: Py.datasets.SharedDatasets[Name], store: Store) => DataTable}} */
const SHARED_TABLES = {
  scores: (records, store) =>
    dataTable(gettext("Scores"), records, [
      ...rowColumns(store.dataset),
      ...axisColumns(store, scoreHeading, ["x", "y"]),
    ]),
  loadings: (records, store) =>
    dataTable(gettext("Loadings"), records, [
      [gettext("Feature"), ({ name }) => name],
      usedColumn(),
      ...axisColumns(store, weightHeading, ["wx", "wy"]),
      ...axisColumns(store, correlationHeading, ["rx", "ry"]),
    ]),
  arrows: (records, store) =>
    dataTable(gettext("Loadings"), records, [
      [gettext("Feature"), ({ name }) => name],
      [gettext("In the PCA"), ({ feature }) => yesOrNo(feature >= 0)],
      ...axisColumns(store, weightHeading, ["wx", "wy"]).map(
        /** @returns {Column<Py.datasets.Arrow>} */
        ([heading, read]) => [heading, (arrow) => (arrow.feature < 0 ? null : read(arrow))],
      ),
      ...axisColumns(store, correlationHeading, ["rx", "ry"]),
    ]),
  landmarks: (records, store) =>
    dataTable(gettext("Other points"), records, [
      [gettext("Name"), ({ name }) => name],
      [gettext("Kind"), ({ center }) => (center ? gettext("group center") : gettext("supplementary row"))],
      ...axisColumns(store, scoreHeading, ["x", "y"]),
    ]),
  curves: (records, store) =>
    dataTable(gettext("Loadings"), records, [
      [gettext("Position"), ({ position }) => position],
      usedColumn(),
      ...axisColumns(store, weightHeading, ["wx", "wy"]),
    ]),
  variance: (records, { model }) =>
    dataTable(gettext("Variance"), records, [
      [gettext("Component"), ({ pc }) => componentName(pc - 1)],
      [gettext("Eigenvalue"), ({ eigenvalue }) => eigenvalue],
      [gettext("Share (%)"), ({ share }) => 100 * share],
      [gettext("Running total (%)"), ({ cumulative }) => 100 * cumulative],
      ...(model.noise ? [noiseColumn()] : []),
    ]),
  distances: (records, { dataset }) =>
    dataTable(gettext("Distances"), records, [...rowColumns(dataset), ["T²", ({ t2 }) => t2], ["Q", ({ q }) => q]]),
};

/**
 * @param {Figure} figure
 * @returns {DataTable[]} its own, and then those of the shared data sets that its charts use
 */
export function dataTables(figure) {
  const datasets = Object.assign({}, ...Object.values(figure.charts).map((chart) => chart.datasets));
  const shared = keysOf(SHARED_TABLES).filter((name) => name in datasets);
  const tables = [...figure.tables(), ...shared.map((name) => SHARED_TABLES[name](datasets[name], figure.store))];
  // A table has room for the words that the figure leaves out of the features' names.
  const { names, fullNames } = figure.dataset;
  const inFull = new Map(names === fullNames ? [] : names.map((name, at) => [name, fullNames[at]]));
  /** @type {<T extends Cell>(cells: T[]) => (T | string)[]} */
  const spelled = (cells) => cells.map((cell) => (typeof cell === "string" && inFull.get(cell)) || cell);
  return tables
    .filter(({ rows }) => rows.length)
    .map(({ title, header, rows }) => ({ title, header: spelled(header), rows: rows.map(spelled) }));
}
