import { dataTable } from "#charts/scripts/data-tables.js";
import { defineFigure } from "#charts/scripts/figure.js";
import { lightElements, lightMarks } from "#charts/scripts/lighting.js";

defineFigure("group_pca", (figure) => {
  const { datasets, element, params, store } = figure;
  figure.on(["lit"], lightElements(element, store));
  for (const chart of Object.values(figure.charts)) lightMarks({ chart, store });

  figure.tables = () =>
    [datasets.bands0, datasets.bands1].map((bands, side) =>
      dataTable(params.sideNames[side], bands, [
        ["Component", ({ pc }) => `PC${pc}`],
        ["Share of the variance (%)", ({ share }) => 100 * share],
        ["Feature", ({ name }) => name],
        ["Contribution (%)", ({ contribution }) => 100 * contribution],
      ]),
    );
});
