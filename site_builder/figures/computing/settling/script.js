import { dataTable, defineTables } from "#charts/scripts/data-tables.js";

const SHARES = [
  ["Component", ({ pc }) => `PC${pc}`],
  ["Share (%)", ({ share }) => 100 * share],
];

defineTables("settling", ({ params }, { estimates, whole }) => [
  dataTable(
    "Estimates",
    estimates.filter(({ order }) => order === params.order),
    [["Rows read", ({ rows }) => rows], ...SHARES],
  ),
  dataTable("The whole table", whole, SHARES),
]);
