import { dataTable } from "#charts/scripts/data-tables.js";
import { defineFigure } from "#charts/scripts/figure.js";
import { gettext } from "#static/core/language.js";

defineFigure("adequacy", (figure) => {
  figure.tables = () => [
    dataTable(gettext("Adequacy"), figure.data.measures, [
      [gettext("Feature"), ({ feature }) => figure.dataset.names[feature]],
      [gettext("KMO"), ({ kmo }) => kmo],
    ]),
  ];
});
