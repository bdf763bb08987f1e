import { dataTable } from "#charts/scripts/data-tables.js";
import { defineFigure } from "#charts/scripts/figure.js";
import { saveCsv } from "#static/core/saving.js";
import { scoresSheet } from "#static/sharing/sheets.js";

defineFigure("prediction", (figure) => {
  const { datasets, store } = figure;
  // From all the features, whatever the reader has selected.
  figure.onAction("save", async () => saveCsv("scores.csv", ...scoresSheet(await store.modelOf(store.opening), null)));

  figure.tables = () => [
    dataTable("Accuracy", datasets.tried, [
      ["Components", ({ components }) => components],
      ["Accuracy (%)", ({ accuracy }) => 100 * accuracy],
      ["Variance kept (%)", ({ variance }) => 100 * variance],
    ]),
  ];
});
