// What a figure's menu saves besides images: the selection's numbers, and code that reproduces them.

import { gettext, ngettext } from "../core/language.js";
import { saveCsv } from "../core/saving.js";
import { figureActions } from "../page/menu.js";
import { shownCards } from "../page/stage.js";
import "./images.js";
import { codeActions } from "./recipes.js";
import { DATA_FILE, dataSheet, hasEveryValue, isSample, loadingsSheet, saveScores, varianceSheet } from "./sheets.js";

/** @import { Dataset } from "../core/dataset.js" */
/** @import { Figure } from "#charts/scripts/figure.js" */
/** @import { Action } from "../page/menu.js" */
/** @import { Measure, Sheet } from "./sheets.js" */

/** @type {(figure: ?Figure) => Measure | undefined} what it shows loadings as: its pressed button, or its own mark */
function measureOf(figure) {
  const shown = figure?.element.querySelector('[data-measure], [aria-pressed="true"]:is([value="weights"], [value="correlations"])');
  return /** @type {Measure | undefined} */ (shown?.getAttribute("data-measure") ?? shown?.getAttribute("value"));
}

/** @type {(dataset: Dataset) => string} */
const scoresLabel = (dataset) =>
  isSample(dataset)
    ? ngettext("Scores (CSV), a sample of {count} row", "Scores (CSV), a sample of {count} rows", dataset.drawnCount)
    : gettext("Scores (CSV)");

figureActions.push((figure) => {
  const { dataset, store } = figure;
  // A figure with no loadings of its own follows one beside it.
  const measure = [figure, ...shownCards.map((card) => card.figure)].map(measureOf).find(Boolean) ?? "weights";
  const loadings = measure === "weights" ? gettext("Loadings (CSV), as weights") : gettext("Loadings (CSV), as correlations");
  const data = dataset.transform ? gettext("Data (CSV), as transformed") : gettext("Data (CSV)");
  /** @type {(label: string, file: string, make: () => Sheet) => Action} */
  const sheet = (label, file, make) => ({ label, run: () => saveCsv(file, make) });
  return [
    ...(dataset.drawnCount ? [{ label: scoresLabel(dataset), run: () => saveScores(store) }] : []),
    sheet(loadings, `loadings-${measure}.csv`, () => loadingsSheet(store.model, measure)),
    sheet(gettext("Variance (CSV)"), "variance.csv", () => varianceSheet(store)),
    ...(hasEveryValue(dataset) ? [sheet(data, DATA_FILE, () => dataSheet(dataset))] : []),
    ...codeActions(store),
  ];
});
