// What a figure's menu saves: its charts, the selection's numbers, and code that reproduces them.

import { embedOptions } from "#charts/scripts/chart.js";
import { htmlElement } from "../core/dom.js";
import { loadRuntime } from "../core/packs.js";
import { saveCsv, saveFile } from "../core/saving.js";
import { THEME } from "#charts/scripts/plane.js";
import { figureActions } from "../page/menu.js";
import { pythonRecipe, rRecipe } from "./recipes.js";
import { DATA_FILE, dataSheet, hasEveryValue, loadingsSheet, scoresSheet, varianceSheet } from "./sheets.js";

const PNG_SCALE = 2;

/**
 * @param {import("#charts/scripts/figure.js").Figure} figure
 * @param {import("#charts/scripts/chart.js").Chart} chart
 * @returns {object} Vega-Lite that stands alone: as now shown, but in the spec's own light colors and with its legend
 */
function standalone({ table, title }, { lite, params, savedParams, datasets }) {
  const values = { ...params, ...savedParams };
  const isSet = ({ name, expr }) => name in values && !expr && !THEME.includes(name);
  const spec = {
    ...lite,
    title,
    width: params.width,
    height: params.height,
    config: { ...lite.config, legend: { ...lite.config.legend, disable: !table.label } },
    params: lite.params.map((param) => (isSet(param) ? { ...param, value: values[param.name] } : param)),
    datasets: { ...lite.datasets, ...datasets },
  };
  // A copy, without the marks that the page's view has put on the data.
  return JSON.parse(JSON.stringify(spec));
}

/**
 * @param {object} spec
 * @param {(view: object) => Promise<Blob>} picture
 * @returns {Promise<Blob>}
 */
async function rendered(spec, picture) {
  const vegaEmbed = await loadRuntime();
  const { view, finalize } = await vegaEmbed(htmlElement("div"), spec, { ...embedOptions(), mode: "vega-lite" });
  return picture(view).finally(finalize);
}

/** Each format's name, its files' ending, and how to make one from a spec. */
const FORMATS = [
  ["SVG", "svg", (spec) => rendered(spec, async (view) => new Blob([await view.toSVG()], { type: "image/svg+xml" }))],
  [
    "PNG",
    "png",
    (spec) =>
      rendered(spec, (view) => view.toCanvas(PNG_SCALE).then((canvas) => new Promise((done) => canvas.toBlob(done)))),
  ],
  ["Vega-Lite", "vl.json", (spec) => new Blob([JSON.stringify(spec)], { type: "application/json" })],
];

figureActions.push((figure) => {
  const charts = Object.entries(figure.charts).filter(([, chart]) => chart.view);
  return charts.flatMap(([name, chart]) =>
    FORMATS.map(([format, ending, make]) => ({
      label: charts.length > 1 ? `Chart “${name}” (${format})` : `Chart (${format})`,
      run: async () => {
        const stem = charts.length > 1 ? `${figure.name}-${name}` : figure.name;
        saveFile(`${stem}.${ending}`, await make(standalone(figure, chart)));
      },
    })),
  );
});

figureActions.push(({ table }) => {
  const sheet = (name, file, make) => ({ label: `${name} (CSV)`, run: () => saveCsv(file, ...make(table)) });
  const code = (name, file, write) => ({
    label: `Code (${name})`,
    run: () => saveFile(file, new Blob([write(table)], { type: "text/plain" })),
  });
  return [
    table.rows && sheet("Scores", "scores.csv", scoresSheet),
    sheet("Loadings", "loadings.csv", loadingsSheet),
    sheet("Variance", "variance.csv", varianceSheet),
    hasEveryValue(table) && sheet("Data", DATA_FILE, dataSheet),
    code("Python", "reproduce_pca.py", pythonRecipe),
    code("R", "reproduce_pca.R", rRecipe),
  ].filter(Boolean);
});
