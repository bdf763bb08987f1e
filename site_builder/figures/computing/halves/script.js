import { dataTable, defineTables } from "#charts/scripts/data-tables.js";

const COLUMNS = [
  ["Half", ({ half }) => (half ? "second" : "first")],
  ["PC1 score", ({ x }) => x],
  ["PC2 score", ({ y }) => y],
];

defineTables("halves", (figure, { means, points }) => [
  dataTable("Means", means, COLUMNS),
  dataTable("Rows", points, COLUMNS),
]);
