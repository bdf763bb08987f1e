import { dataTable } from "#charts/scripts/data-tables.js";
import { defineFigure } from "#charts/scripts/figure.js";
import { gettext } from "#static/core/language.js";
import { saveCsv } from "#static/core/saving.js";
import { scoresSheet } from "#static/sharing/sheets.js";

defineFigure("prediction", (figure) => {
  const { datasets, store } = figure;
  // From all the features, whatever the reader has selected.
  figure.onAction("save", async () => {
    const model = await store.modelOf(store.opening);
    saveCsv("scores.csv", () => scoresSheet(model, null));
  });

  figure.tables = () => [
    dataTable(gettext("Accuracy"), datasets.tried, [
      [gettext("Components"), ({ components }) => components],
      [gettext("Accuracy (%)"), ({ accuracy }) => 100 * accuracy],
      [gettext("Variance kept (%)"), ({ variance }) => 100 * variance],
    ]),
  ];
});
