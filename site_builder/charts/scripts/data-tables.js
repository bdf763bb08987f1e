// A figure's data in a reader's words: names in place of indices, and values in place of places on the screen.

/** @typedef {import("./figure.js").Figure} Figure */
/** @typedef {{title: string, header: string[], rows: (string | number | null)[][]}} DataTable */
/** @typedef {[string, (record: object) => string | number | null]} Column its heading, and how to read a cell */

/**
 * @param {string} title
 * @param {object[]} records
 * @param {Column[]} columns
 * @returns {DataTable}
 */
export function dataTable(title, records, columns) {
  const rows = records.map((record) => columns.map(([, read]) => read(record)));
  return { title, header: columns.map(([heading]) => heading), rows };
}

/** @type {(table: import("#static/core/table.js").Table) => Column[]} which row a record is, and its group */
export const rowColumns = ({ rows, label, styles }) => [
  ["Row", ({ row }) => rows.names?.[row] || rows.numbers[row]],
  ...(label ? [[label, ({ row }) => styles.groupNames[rows.groups[row]]]] : []),
];

/** A column for each shown component. `fields` are the records' names for the one across and the one up. */
const axisColumns = ({ model }, heading, fields) =>
  model.axes.flatMap((pc, axis) => (pc < 0 ? [] : [[`PC${pc + 1} ${heading}`, (record) => record[fields[axis]]]]));

const usedColumn = ["In the PCA", ({ on }) => (on ? "yes" : "no")];

/** @type {Record<string, (records: object[], table: import("#static/core/table.js").Table) => DataTable>} */
const SHARED_TABLES = {
  scores: (records, table) =>
    dataTable("Scores", records, [...rowColumns(table), ...axisColumns(table, "score", ["x", "y"])]),
  loadings: (records, table) =>
    dataTable("Loadings", records, [
      ["Feature", ({ name }) => name],
      usedColumn,
      ...axisColumns(table, "weight", ["wx", "wy"]),
      ...axisColumns(table, "correlation", ["rx", "ry"]),
    ]),
  curves: (records, table) =>
    dataTable("Loadings", records, [
      ["Position", ({ position }) => position],
      usedColumn,
      ...axisColumns(table, "weight", ["wx", "wy"]),
    ]),
  variance: (records) =>
    dataTable("Variance", records, [
      ["Component", ({ pc }) => `PC${pc}`],
      ["Eigenvalue", ({ eigenvalue }) => eigenvalue],
      ["Share (%)", ({ share }) => 100 * share],
      ["Running total (%)", ({ cumulative }) => 100 * cumulative],
      ...(records[0].noise === null ? [] : [["Eigenvalue of noise", ({ noise }) => noise]]),
    ]),
  distances: (records, table) =>
    dataTable("Distances", records, [...rowColumns(table), ["T²", ({ t2 }) => t2], ["Q", ({ q }) => q]]),
};

const ownTables = new Map();

/**
 * Say how a figure's own data sets read as tables. The shared ones that its charts use are added after them.
 * @param {string} name
 * @param {(figure: Figure, datasets: Record<string, object[]>) => DataTable[]} make
 */
export function defineTables(name, make) {
  ownTables.set(name, make);
}

/**
 * @param {Figure} figure
 * @returns {DataTable[]}
 */
export function dataTables(figure) {
  const datasets = Object.assign({}, ...Object.values(figure.charts).map((chart) => chart.datasets));
  const shared = Object.keys(SHARED_TABLES).filter((name) => datasets[name]?.length);
  return [
    ...(ownTables.get(figure.name)?.(figure, datasets) ?? []),
    ...shared.map((name) => SHARED_TABLES[name](datasets[name], figure.table)),
  ].filter(({ rows }) => rows.length);
}
