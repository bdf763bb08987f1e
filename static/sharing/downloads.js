// What a figure's menu saves: its charts, the selection's numbers, and code that reproduces them.

import { embedOptions } from "#charts/scripts/chart.js";
import { THEME_COLORS } from "#charts/scripts/plane.js";
import { htmlElement } from "../core/dom.js";
import { gettext } from "../core/language.js";
import { loadRuntime } from "../core/packs.js";
import { saveCsv, saveFile } from "../core/saving.js";
import { figureActions } from "../page/menu.js";
import { pythonRecipe, rRecipe } from "./recipes.js";
import { DATA_FILE, dataSheet, hasEveryValue, loadingsSheet, scoresSheet, varianceSheet } from "./sheets.js";

/** @import { Chart } from "#charts/scripts/chart.js" */
/** @import { Figure } from "#charts/scripts/figure.js" */
/** @import { Store } from "../core/store.js" */
/** @import { Action } from "../page/menu.js" */
/** @import { Sheet } from "./sheets.js" */

const PNG_SCALE = 2;

/**
 * @param {Figure} figure
 * @param {Chart} chart
 * @returns {object} Vega-Lite that stands alone: as now shown, but in the spec's own light colors and with its legend
 */
function standalone({ dataset, title }, { lite, params, savedParams, datasets }) {
  const values = { ...params, ...savedParams };
  /** @type {{name: string, expr?: string}[]} */
  const declared = lite.params;
  /** @param {(typeof declared)[number]} param */
  const isSet = ({ name, expr }) => name in values && !expr && !(name in THEME_COLORS);
  const spec = {
    ...lite,
    title,
    width: params.width,
    height: params.height,
    config: { ...lite.config, legend: { ...lite.config.legend, disable: !dataset.label } },
    params: declared.map((param) => (isSet(param) ? { ...param, value: values[param.name] } : param)),
    datasets: { ...lite.datasets, ...datasets },
  };
  // A copy, without the marks that the page's view has put on the data.
  return JSON.parse(JSON.stringify(spec));
}

/**
 * @param {object} spec
 * @param {(view: Vega.View) => Promise<Blob>} picture
 * @returns {Promise<Blob>}
 */
async function rendered(spec, picture) {
  const vegaEmbed = await loadRuntime();
  const { view, finalize } = await vegaEmbed(htmlElement("div"), spec, { ...embedOptions(), mode: "vega-lite" });
  return picture(view).finally(finalize);
}

/** @type {(view: Vega.View) => Promise<Blob>} */
async function png(view) {
  const canvas = await view.toCanvas(PNG_SCALE);
  /** @type {?Blob} */
  const blob = await new Promise((done) => canvas.toBlob(done));
  if (!blob) throw new Error(gettext("This page lacks the room for so large an image."));
  return blob;
}

/** @type {[string, string, (spec: object) => Blob | Promise<Blob>][]} each format's name, ending and maker */
const FORMATS = [
  ["SVG", "svg", (spec) => rendered(spec, async (view) => new Blob([await view.toSVG()], { type: "image/svg+xml" }))],
  ["PNG", "png", (spec) => rendered(spec, png)],
  ["Vega-Lite", "vl.json", (spec) => new Blob([JSON.stringify(spec)], { type: "application/json" })],
];

figureActions.push((figure) => {
  const charts = Object.entries(figure.charts).filter(([, chart]) => chart.view);
  return charts.flatMap(([name, chart]) =>
    FORMATS.map(([format, ending, make]) => ({
      label:
        charts.length > 1
          ? gettext("Chart “{name}” ({format})", { name: chart.vega.usermeta.label || name, format })
          : gettext("Chart ({format})", { format }),
      run: async () => {
        const stem = charts.length > 1 ? `${figure.name}-${name}` : figure.name;
        saveFile(`${stem}.${ending}`, await make(standalone(figure, chart)));
      },
    })),
  );
});

figureActions.push(({ dataset, store }) => {
  /** @type {(label: string, file: string, make: () => Sheet) => Action} */
  const sheet = (label, file, make) => ({ label, run: () => saveCsv(file, make) });
  /** @type {(name: string, file: string, write: (store: Store) => string) => Action} */
  const code = (name, file, write) => ({
    label: gettext("Code ({language})", { language: name }),
    run: () => saveFile(file, new Blob([write(store)], { type: "text/plain" })),
  });
  return [
    ...(dataset.drawnCount ? [sheet(gettext("Scores (CSV)"), "scores.csv", () => scoresSheet(store.model))] : []),
    sheet(gettext("Loadings (CSV)"), "loadings.csv", () => loadingsSheet(store.model)),
    sheet(gettext("Variance (CSV)"), "variance.csv", () => varianceSheet(store)),
    ...(hasEveryValue(dataset) ? [sheet(gettext("Data (CSV)"), DATA_FILE, () => dataSheet(dataset))] : []),
    code("Python", "reproduce_pca.py", pythonRecipe),
    code("R", "reproduce_pca.R", rRecipe),
  ];
});
