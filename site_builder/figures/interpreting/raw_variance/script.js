import { dataTable } from "#charts/scripts/data-tables.js";
import { defineFigure } from "#charts/scripts/figure.js";
import { lightMarks } from "#charts/scripts/lighting.js";

defineFigure("raw_variance", (figure) => {
  lightMarks(figure);

  figure.tables = () => {
    /** @type {(Py.raw_variance.Spread & {rank: number, share: number})[]} as the chart has ranked them */
    const drawn = figure.chart.marks("names").map(({ datum }) => datum);
    drawn.sort((a, b) => a.rank - b.rank);
    return [
      dataTable("Raw variance", drawn, [
        ["Feature", ({ name }) => name],
        ["Variance", ({ variance }) => variance],
        ["Share (%)", ({ share }) => 100 * share],
      ]),
    ];
  };
});
