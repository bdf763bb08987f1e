import { dataTable, scoreHeading } from "#charts/scripts/data-tables.js";
import { defineFigure } from "#charts/scripts/figure.js";
import { gettext, pgettext } from "#static/core/language.js";

/** @import { Column } from "#charts/scripts/data-tables.js" */

/** @type {() => Column<Py.halves.Point>[]} */
const columns = () => [
  [gettext("Half"), ({ half }) => (half ? pgettext("half", "second") : pgettext("half", "first"))],
  [scoreHeading(0), ({ x }) => x],
  [scoreHeading(1), ({ y }) => y],
];

defineFigure("halves", (figure) => {
  const { means, points } = figure.datasets;
  figure.tables = () => [dataTable(gettext("Means"), means, columns()), dataTable(gettext("Rows"), points, columns())];
});
