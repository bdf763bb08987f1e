import { defineFigure } from "#charts/scripts/figure.js";
import { lightElements } from "#charts/scripts/lighting.js";
import { setText } from "#static/core/dom.js";
import { clamp, formatNumber } from "#static/core/format.js";
import { glyphs } from "#static/core/glyphs.js";
import "./curve.js";
import "./image.js";

/**
 * The sum that rebuilds one feature, in live numbers.
 * @param {import("#static/core/table.js").Table} table
 * @param {number} feature
 * @returns {string}
 */
function working({ model, state, mean, deviation }, feature) {
  if (!model.isUsed[feature]) return "unused: stays at its mean";
  const factor = (value, spread) => formatNumber(value, spread).replace(/^−.*/, "($&)");
  const terms = model.axes.flatMap((component, axis) => {
    if (component < 0) return [];
    const score = factor(state.probe[axis], Math.sqrt(model.eigenvalues[model.axes[0]]) / 2);
    return `${score} × ${factor(model.weights(component)[feature], 0.1)}`;
  });
  const own = (value) => formatNumber(value, deviation[feature]);
  const steps = model.standardized ? `${own(model.scale[feature])} × (${terms.join(" + ")})` : terms.join(" + ");
  return `${own(mean[feature])} + ${steps} =`;
}

/**
 * A feature's marks along its range.
 * @param {HTMLElement} track
 * @param {import("#static/core/table.js").Table} table
 * @param {number} feature
 * @returns {(value: number, real: number | undefined) => void}
 */
function trackMarks(track, table, feature) {
  const [meanMark, stretch, realMark, valueMark] = track.children;
  const [low, high] = table.rangeOf(feature);
  const along = (value) => 100 * clamp((value - low) / (high - low || 1), -0.08, 1.08);
  const mean = along(table.mean[feature]);
  meanMark.style.left = `${mean}%`;
  return (value, real) => {
    valueMark.style.left = `${along(value)}%`;
    stretch.style.left = `${Math.min(mean, along(value))}%`;
    stretch.style.width = `${Math.abs(mean - along(value))}%`;
    realMark.style.visibility = real === undefined ? "hidden" : "visible";
    if (real !== undefined) realMark.style.left = `${along(real)}%`;
  };
}

/**
 * One feature's line of the table.
 * @param {HTMLElement} line
 * @param {import("#static/core/table.js").Table} table
 * @returns {(real: ?number[]) => boolean} shows it, and says whether its value is impossible
 */
function tableLine(line, table) {
  const feature = Number(line.dataset.feature);
  const [sum, rebuilt, actual] = ["working", "value", "real"].map((name) => line.querySelector(`.${name} > span`));
  const track = line.querySelector(".track");
  const mark = track && trackMarks(track, table, feature);
  const text = (value) => formatNumber(value, table.deviation[feature]);
  return (real) => {
    const value = table.model.reconstructOne(table.state.probe, feature);
    const impossible = table.minimum?.[feature] >= 0 && text(value).startsWith("−");
    line.classList.toggle("impossible", impossible);
    setText(rebuilt, `${impossible ? "⚠ " : ""}${text(value)}`);
    if (actual) setText(actual, real ? text(real[feature]) : "");
    if (sum) setText(sum, working(table, feature));
    mark?.(value, real?.[feature]);
    return impossible;
  };
}

/**
 * Make the columns as wide as their longest likely text.
 * @param {import("#charts/scripts/figure.js").Figure} figure
 */
function sizeColumns({ element, table, content }) {
  const longest = (texts) => Math.max(...texts.map((text) => text.length));
  const ends = content.features.flatMap((at) => table.rangeOf(at).map((end) => formatNumber(end, table.deviation[at])));
  const { style } = element.querySelector("table");
  style.setProperty("--characters", longest(ends) + 1);
  // The probe starts at zero, where scores have no signs or brackets.
  if (content.arithmetic) style.setProperty("--working", longest(content.features.map((at) => working(table, at))) + 6);
}

defineFigure("glyph", (figure) => {
  const { element, table, content } = figure;
  const drawing = element.querySelector(".drawing");
  const draw = drawing && glyphs.get(content.glyph)()(drawing, table);
  const lines = [...element.querySelectorAll("tbody tr")].map((line) => tableLine(line, table));
  const [place, heading, note] = [".probe-place", "thead .working", ".impossible-note"].map((selector) =>
    element.querySelector(selector),
  );

  figure.on(["model"], () => sizeColumns(figure));
  figure.on(["model", "lit"], lightElements(element, table));
  figure.on(["model", "probe", "hovered", "theme"], () => {
    const { model, state } = table;
    const real = table.valuesOf(state.hovered);
    const shown = model.axes.filter((component) => component >= 0);
    const spread = Math.sqrt(model.eigenvalues[shown[0]]);
    setText(place, shown.map((pc, axis) => `PC${pc + 1} ${formatNumber(state.probe[axis], spread)}`).join(", "));
    const products = shown.map((component) => `PC${component + 1} × weight`).join(" + ");
    if (heading) setText(heading, `mean + ${model.standardized ? `deviation × (${products})` : products}`);
    note.classList.toggle("applies", lines.map((line) => line(real)).includes(true));
    draw?.({ values: model.reconstruct(state.probe), real, used: model.isUsed });
  });
});
