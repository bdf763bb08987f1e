import { dataTable, defineTables } from "#charts/scripts/data-tables.js";
import { defineFigure } from "#charts/scripts/figure.js";
import { lightElements, lightMarks } from "#charts/scripts/lighting.js";

defineFigure("group_pca", (figure) => {
  figure.on(["lit"], lightElements(figure.element, figure.table));
  for (const chart of Object.values(figure.charts)) lightMarks({ chart, table: figure.table }, (band) => band.feature);
});

defineTables("group_pca", ({ params }, datasets) =>
  params.sideNames.map((group, side) =>
    dataTable(group, datasets[`bands${side}`], [
      ["Component", ({ pc }) => `PC${pc}`],
      ["Share of the variance (%)", ({ share }) => 100 * share],
      ["Feature", ({ name }) => name],
      ["Contribution (%)", ({ contribution }) => 100 * contribution],
    ]),
  ),
);
