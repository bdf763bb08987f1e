import { dataTable, defineTables } from "#charts/scripts/data-tables.js";
import { defineFigure } from "#charts/scripts/figure.js";
import { lightMarks } from "#charts/scripts/lighting.js";

defineFigure("raw_variance", (figure) => lightMarks(figure));

defineTables("raw_variance", ({ chart }) => [
  dataTable(
    "Raw variance",
    (chart.view ? chart.marks("names") : []).map(({ datum }) => datum).sort((a, b) => a.rank - b.rank),
    [
      ["Feature", ({ name }) => name],
      ["Variance", ({ variance }) => variance],
      ["Share (%)", ({ share }) => 100 * share],
    ],
  ),
]);
