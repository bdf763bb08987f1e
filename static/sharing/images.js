// The entries of a figure's menu that save it as an image, or as a Vega-Lite spec.

import { THEME_COLORS } from "#charts/scripts/plane.js";
import { find, findAll, fromTemplate, setText } from "../core/dom.js";
import { formatFixed } from "../core/format.js";
import { gettext } from "../core/language.js";
import { saveFile } from "../core/saving.js";
import { memoize } from "../core/values.js";
import { openDialog } from "../page/dialog.js";
import { figureActions } from "../page/menu.js";
import { legendsOf, onPaper, pictureOf } from "./paper.js";
import { addressOf, toPng } from "./png.js";

/** @import { Chart } from "#charts/scripts/chart.js" */
/** @import { Figure } from "#charts/scripts/figure.js" */
/** @import { Layout } from "./paper.js" */

const LEGIBLE = 5.95; // points: 6, as it is rounded

/** The figures of one paper share a width, so the reader's last choice holds for them all. */
const common = { width: 140, note: true };
/** @type {(figure: Figure) => Pick<Layout, "title" | "height">} */
const ownChoices = memoize(({ title }) => ({ title, height: 0 }));

/** @type {(figure: Figure, format: string) => Promise<void>} "SVG" or "PNG" */
async function saveImage(figure, format) {
  const picture = await pictureOf(figure, { ...common, ...ownChoices(figure) });
  const file = format === "PNG" ? await toPng(picture) : new Blob([picture.svg], { type: "image/svg+xml" });
  saveFile(`${figure.name}.${format.toLowerCase()}`, file);
}

/** @param {Figure} figure */
async function chooseLayout(figure) {
  const [form, own] = [fromTemplate("pca-image", HTMLFormElement), ownChoices(figure)];
  const [title, width, height, note] = ["title", "width", "height", "note"].map((name) =>
    find(form, `[name="${name}"]`, HTMLInputElement),
  );
  [title.value, width.value, height.value] = [own.title, String(common.width), String(own.height || "")];
  note.checked = common.note;
  // Only a chart can stretch. A table is as tall as its lines.
  height.disabled = !figure.chart;

  async function preview() {
    if (!form.checkValidity()) return;
    Object.assign(common, { width: width.valueAsNumber, note: note.checked });
    Object.assign(own, { title: title.value.trim(), height: height.valueAsNumber || 0 });
    const picture = await pictureOf(figure, { ...common, ...own });
    const image = find(form, "img", HTMLImageElement);
    image.src = addressOf(picture);
    const size = { width: formatFixed(picture.width, 0), height: formatFixed(picture.height, 0) };
    const points = formatFixed(picture.smallestType, 1);
    const text = gettext("{width} × {height} mm. The smallest type is {points} pt.", { ...size, points });
    const advice = picture.smallestType < LEGIBLE ? gettext("This figure needs a greater width to be legible.") : "";
    setText(find(form, "output"), `${text} ${advice}`.trim());
  }

  form.addEventListener("input", preview);
  // A sandboxed frame may not submit a form.
  for (const button of findAll(form, "[data-format]"))
    button.onclick = () => form.reportValidity() && saveImage(figure, String(button.dataset.format));
  for (const button of findAll(form, "[data-width]")) {
    button.onclick = () => {
      width.value = String(button.dataset.width);
      return preview();
    };
  }
  await preview();
  openDialog(gettext("Save as an image"), form);
}

/**
 * @param {Figure} figure
 * @param {Chart} chart
 * @returns {string} Vega-Lite that stands alone: as now shown, but in the spec's own light colors and with its legend
 */
function standalone(figure, chart) {
  const { lite, params, savedParams, datasets } = chart;
  const values = { ...params, ...savedParams };
  /** @type {{name: string, expr?: string}[]} */
  const declared = lite.params;
  /** @param {(typeof declared)[number]} param */
  const isSet = ({ name, expr }) => name in values && !expr && !(name in THEME_COLORS);
  const spec = {
    ...lite,
    title: ownChoices(figure).title,
    width: params.width,
    height: params.height,
    params: declared.map((param) => (isSet(param) ? { ...param, value: values[param.name] } : param)),
    datasets: { ...lite.datasets, ...datasets },
  };
  // An encoding's own legend outranks a config that disables them all.
  const hasGroups = legendsOf(figure).length > 0;
  return JSON.stringify(spec, (key, value) => (key === "legend" && value?.labelExpr && !hasGroups ? null : value));
}

figureActions.push((figure) => {
  const charts = Object.entries(figure.charts).filter(([, chart]) => chart.view);
  const images = ["SVG", "PNG"].map((format) => ({
    label: charts.length ? gettext("Chart ({format})", { format }) : gettext("Image ({format})", { format }),
    run: () => saveImage(figure, format),
  }));
  const format = "Vega-Lite";
  const specs = charts.map(([name, chart]) => ({
    label:
      charts.length > 1
        ? gettext("Chart “{name}” ({format})", { name: chart.vega.usermeta.label || name, format })
        : gettext("Chart ({format})", { format }),
    run: async () => {
      const spec = await onPaper(figure, { ...common, ...ownChoices(figure) }, () => standalone(figure, chart));
      const stem = charts.length > 1 ? `${figure.name}-${name}` : figure.name;
      saveFile(`${stem}.vl.json`, new Blob([spec], { type: "application/json" }));
    },
  }));
  return [{ label: gettext("Save with a size and title…"), run: () => chooseLayout(figure) }, ...images, ...specs];
});
