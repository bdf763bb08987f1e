import { dataTable } from "#charts/scripts/data-tables.js";
import { defineFigure } from "#charts/scripts/figure.js";

/** @import { Column } from "#charts/scripts/data-tables.js" */

/** @type {Column<Py.settling.Share>[]} */
const SHARES = [
  ["Component", ({ pc }) => `PC${pc}`],
  ["Share (%)", ({ share }) => 100 * share],
];

defineFigure("settling", (figure) => {
  const { estimates, whole } = figure.datasets;
  figure.tables = () => [
    dataTable(
      "Estimates",
      estimates.filter(({ order }) => order === figure.params.order),
      [["Rows read", ({ rows }) => rows], ...SHARES],
    ),
    dataTable("The whole table", whole, SHARES),
  ];
});
