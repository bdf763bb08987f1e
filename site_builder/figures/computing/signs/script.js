import { dataTable } from "#charts/scripts/data-tables.js";
import { defineFigure } from "#charts/scripts/figure.js";

defineFigure("signs", (figure) => {
  const { datasets, params } = figure;
  figure.tables = () => [
    dataTable(
      "Weights",
      datasets.weights.filter(({ pc }) => pc === params.component),
      [
        ["Source", ({ source }) => source],
        ["Feature", ({ name }) => name],
        [`PC${params.component} weight`, ({ weight }) => weight],
      ],
    ),
  ];
});
