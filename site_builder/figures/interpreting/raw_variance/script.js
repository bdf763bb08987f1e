import { dataTable } from "#charts/scripts/data-tables.js";
import { defineFigure } from "#charts/scripts/figure.js";
import { lightMarks } from "#charts/scripts/lighting.js";
import { gettext } from "#static/core/language.js";

defineFigure("raw_variance", (figure) => {
  lightMarks(figure);

  figure.tables = () => {
    /** @type {(Py.raw_variance.Spread & {rank: number, share: number})[]} as the chart has ranked them */
    const drawn = figure.chart.marks("names").map(({ datum }) => datum);
    drawn.sort((a, b) => a.rank - b.rank);
    return [
      dataTable(gettext("Raw variance"), drawn, [
        [gettext("Feature"), ({ name }) => name],
        [gettext("Variance"), ({ variance }) => variance],
        [gettext("Share (%)"), ({ share }) => 100 * share],
      ]),
    ];
  };
});
