import { dataTable } from "#charts/scripts/data-tables.js";
import { defineFigure } from "#charts/scripts/figure.js";

/** @import { Column } from "#charts/scripts/data-tables.js" */

/** @type {Column<Py.halves.Point>[]} */
const COLUMNS = [
  ["Half", ({ half }) => (half ? "second" : "first")],
  ["PC1 score", ({ x }) => x],
  ["PC2 score", ({ y }) => y],
];

defineFigure("halves", (figure) => {
  const { means, points } = figure.datasets;
  figure.tables = () => [dataTable("Means", means, COLUMNS), dataTable("Rows", points, COLUMNS)];
});
