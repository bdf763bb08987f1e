import { dataTable, defineTables } from "../core/data-tables.js";
import { defineFigure } from "../core/figure.js";
import { lightMarks } from "../core/lighting.js";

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
