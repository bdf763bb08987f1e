import { dataTable } from "#charts/scripts/data-tables.js";
import { defineFigure } from "#charts/scripts/figure.js";
import { componentName } from "#static/core/format.js";
import { gettext } from "#static/core/language.js";

/** @import { Column } from "#charts/scripts/data-tables.js" */

/** @type {() => Column<Py.settling.Share>[]} */
const shares = () => [
  [gettext("Component"), ({ pc }) => componentName(pc - 1)],
  [gettext("Share (%)"), ({ share }) => 100 * share],
];

defineFigure("settling", (figure) => {
  const { estimates, whole } = figure.datasets;
  figure.tables = () => [
    dataTable(
      gettext("Estimates"),
      estimates.filter(({ order }) => order === figure.params.order),
      [[gettext("Rows read"), ({ rows }) => rows], ...shares()],
    ),
    dataTable(gettext("The whole table"), whole, shares()),
  ];
});
