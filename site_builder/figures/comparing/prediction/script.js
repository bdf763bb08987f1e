import { dataTable } from "#charts/scripts/data-tables.js";
import { defineFigure } from "#charts/scripts/figure.js";
import { gettext } from "#static/core/language.js";
import { saveScores } from "#static/sharing/sheets.js";

defineFigure("prediction", (figure) => {
  const { datasets, store } = figure;
  // From all the features, whatever the reader has selected.
  figure.onAction("save", async () => saveScores(store, await store.modelOf(store.opening)));

  figure.tables = () => [
    dataTable(gettext("Accuracy"), datasets.tried, [
      [gettext("Components"), ({ components }) => components],
      [gettext("Accuracy (%)"), ({ accuracy }) => 100 * accuracy],
      [gettext("Variance kept (%)"), ({ variance }) => 100 * variance],
    ]),
  ];
});
