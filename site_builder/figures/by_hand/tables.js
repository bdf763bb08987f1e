// "Show the data" for the figures that are drawn on a canvas.

import { dataTable, rowColumns } from "#charts/scripts/data-tables.js";

/** @typedef {import("#charts/scripts/data-tables.js").DataTable} DataTable */

/** @type {(figure: import("#charts/scripts/figure.js").Figure) => DataTable} a cloud's rows, as they were measured */
export function cloudRows({ content, table }) {
  const records = content.drawn.map((row, at) => ({ row, centered: content.centered[at] }));
  const values = content.names.map((name, at) => [name, ({ centered }) => centered[at] + content.mean[at]]);
  return dataTable("Rows", records, [...rowColumns(table), ...values]);
}

/** @type {(figure: import("#charts/scripts/figure.js").Figure) => DataTable[]} its rows, and its PCA under the page's scaling */
export function cloudTables(figure) {
  const { names, solutions } = figure.content;
  const { eigenvalues, eigenvectors, explained } = solutions[figure.table.state.scaling];
  const components = dataTable(
    "Components",
    [...eigenvalues.keys()],
    [
      ["Component", (pc) => `PC${pc + 1}`],
      ["Eigenvalue", (pc) => eigenvalues[pc]],
      ["Share (%)", (pc) => 100 * explained[pc]],
      ...names.map((name, at) => [`Weight of ${name}`, (pc) => eigenvectors[pc][at]]),
    ],
  );
  return [cloudRows(figure), components];
}
