import { setText } from "../core/dom.js";
import { defineFigure } from "../core/figure.js";
import { clamp, formatNumber } from "../core/format.js";
import { glyphs } from "../core/glyphs.js";
import { lightElements } from "../core/lighting.js";
import "../glyphs/curve.js";
import "../glyphs/image.js";

/**
 * The sum that rebuilds one feature, in live numbers.
 * @param {import("../core/table.js").Table} table
 * @param {number} feature
 * @returns {string}
 */
function working({ model, state, mean, deviation }, feature) {
  if (!model.isUsed[feature]) return "unused: stays at its mean";
  const factor = (value, spread) => formatNumber(value, spread).replace(/^−.*/, "($&)");
  const terms = model.axes.flatMap((component, axis) => {
    if (component < 0) return [];
    const score = factor(state.probe[axis], Math.sqrt(model.eigenvalues[model.axes[0]]));
    return `${score} × ${factor(model.weights(component)[feature], 0.1)}`;
  });
  const own = (value) => formatNumber(value, deviation[feature]);
  const steps = model.standardized ? `${own(model.scale[feature])} × (${terms.join(" + ")})` : terms.join(" + ");
  return `${own(mean[feature])} + ${steps} =`;
}

/**
 * One feature's line of the table.
 * @param {HTMLElement} line
 * @param {import("../core/table.js").Table} table
 * @returns {(values: number[], real: ?number[]) => void}
 */
function tableLine(line, table) {
  const feature = Number(line.dataset.feature);
  const [track, sum, rebuilt, actual] = [".track", ".working", ".value", ".real"].map((name) =>
    line.querySelector(name),
  );
  const [low, high] = table.rangeOf(feature);
  const along = (value) => clamp((value - low) / (high - low || 1), -0.08, 1.08);
  track?.style.setProperty("--mean", along(table.mean[feature]));
  return (values, real) => {
    const text = (value) => formatNumber(value, table.deviation[feature]);
    const shown = text(values[feature]);
    const impossible = low >= 0 && Boolean(table.minimum) && shown.startsWith("−");
    line.classList.toggle("impossible", impossible);
    setText(rebuilt, impossible ? `⚠ ${shown}` : shown);
    if (actual) setText(actual, real ? text(real[feature]) : "");
    if (sum) setText(sum, working(table, feature));
    track?.style.setProperty("--value", along(values[feature]));
    if (real) track?.style.setProperty("--real", along(real[feature]));
  };
}

defineFigure("glyph", (figure) => {
  const { element, table, content } = figure;
  const drawing = element.querySelector(".drawing");
  const draw = drawing && glyphs.get(content.glyph)()(drawing, table);
  const lines = [...element.querySelectorAll("tbody tr")].map((line) => tableLine(line, table));
  const place = element.querySelector(".probe-place");
  const heading = element.querySelector("thead .working");

  figure.on(["model", "lit"], lightElements(element, table));
  figure.on(["model", "probe", "hovered", "theme"], () => {
    const { model, state } = table;
    const values = model.reconstruct(state.probe);
    const real = table.valuesOf(state.hovered);
    const shown = model.axes.filter((component) => component >= 0);
    const spread = Math.sqrt(model.eigenvalues[shown[0]]);
    setText(place, shown.map((pc, axis) => `PC${pc + 1} ${formatNumber(state.probe[axis], spread)}`).join(", "));
    const products = shown.map((component) => `PC${component + 1} × weight`).join(" + ");
    if (heading) setText(heading, `mean + ${model.standardized ? `deviation × (${products})` : products}`);
    element.classList.toggle("has-real", Boolean(real));
    for (const line of lines) line(values, real);
    draw?.({ values, real, used: model.isUsed });
  });
});
