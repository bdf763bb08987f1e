import { defineFigure } from "#charts/scripts/figure.js";
import { lightElements } from "#charts/scripts/lighting.js";
import { find, findAll, setText } from "#static/core/dom.js";
import { componentName, formatNumber, formatPoint, roundedAsShown } from "#static/core/format.js";
import { glyphs } from "#static/core/glyphs.js";
import { gettext } from "#static/core/language.js";
import { clamp, required } from "#static/core/values.js";
import "./curve.js";
import "./image.js";

/** @import { FigureOf } from "#charts/scripts/figure.js" */
/** @import { Dataset } from "#static/core/dataset.js" */
/** @import { Store } from "#static/core/store.js" */

/**
 * The sum that rebuilds one feature, in live numbers.
 * @param {Store} store
 * @param {number} feature
 * @returns {string}
 */
function working({ model, state, dataset: { mean, deviation } }, feature) {
  if (!model.isUsed[feature]) return gettext("unused: stays at its mean");
  /** @type {(value: number, spread: number) => string} */
  const factor = (value, spread) =>
    roundedAsShown(value, spread) < 0 ? `(${formatNumber(value, spread)})` : formatNumber(value, spread);
  const terms = model.axes.flatMap((component, axis) => {
    if (component < 0) return [];
    const score = factor(state.probe[axis], model.spread / 2);
    return `${score} × ${factor(model.weights(component)[feature], 0.1)}`;
  });
  /** @param {number} value */
  const own = (value) => formatNumber(value, deviation[feature]);
  const steps = model.scaling.divisor ? `${own(model.scale[feature])} × (${terms.join(" + ")})` : terms.join(" + ");
  return `${own(mean[feature])} + ${steps} =`;
}

/** @type {(store: Store) => string} the same sum in words */
function formula({ model: { axes, scaling } }) {
  const terms = axes
    .filter((pc) => pc >= 0)
    .map((pc) => `${componentName(pc)} × ${gettext("weight")}`)
    .join(" + ");
  const steps = scaling.divisor ? `${scaling.divisor} × (${terms})` : terms;
  return `${gettext("mean")} + ${steps}`;
}

/**
 * A feature's marks along its range.
 * @param {HTMLElement} track
 * @param {Dataset} dataset
 * @param {number} feature
 * @returns {(value: number, real: number | undefined) => void}
 */
function trackMarks(track, dataset, feature) {
  const [meanMark, stretch, realMark, valueMark] = findAll(track, "i");
  const [low, high] = dataset.rangeOf(feature);
  /** @param {number} value */
  const along = (value) => 100 * clamp((value - low) / (high - low || 1), -0.08, 1.08);
  const mean = along(dataset.mean[feature]);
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
 * @param {Store} store
 * @returns {(real: ?number[]) => boolean} shows it, and says whether its value is impossible
 */
function tableLine(line, store) {
  const feature = Number(line.dataset.feature);
  const { dataset } = store;
  const rebuilt = find(line, ".value > span");
  const [sum, actual, track] = [".working > span", ".real > span", ".track"].map((part) => findAll(line, part).at(0));
  const mark = track && trackMarks(track, dataset, feature);
  /** @param {number} value */
  const text = (value) => formatNumber(value, dataset.deviation[feature]);
  return (real) => {
    const value = store.model.reconstructOne(store.state.probe, feature);
    const impossible = (dataset.minimum?.[feature] ?? -1) >= 0 && roundedAsShown(value, dataset.deviation[feature]) < 0;
    line.classList.toggle("impossible", impossible);
    setText(rebuilt, `${impossible ? "⚠ " : ""}${text(value)}`);
    if (actual) setText(actual, real ? text(real[feature]) : "");
    if (sum) setText(sum, working(store, feature));
    mark?.(value, real?.[feature]);
    return impossible;
  };
}

/**
 * Make the columns as wide as their longest likely text.
 * @param {FigureOf<"glyph">} figure
 */
function sizeColumns({ data, dataset, element, store }) {
  /** @param {string[]} texts */
  const longest = (texts) => Math.max(...texts.map((text) => text.length));
  const ends = data.features.flatMap((at) =>
    dataset.rangeOf(at).map((end) => formatNumber(end, dataset.deviation[at])),
  );
  const { style } = find(element, "table");
  style.setProperty("--characters", String(longest(ends) + 1));
  // The probe starts at zero, where scores have no signs or brackets.
  if (data.arithmetic)
    style.setProperty("--working", String(longest(data.features.map((at) => working(store, at))) + 6));
}

defineFigure("glyph", (figure) => {
  const { data, dataset, element, store } = figure;
  const drawing = findAll(element, ".drawing").at(0);
  const draw = drawing && required(glyphs.get(data.glyph), data.glyph)()(drawing, dataset);
  const lines = findAll(element, "tbody tr").map((line) => tableLine(line, store));
  const [place, note] = [".probe-place", ".impossible-note"].map((selector) => find(element, selector));
  const heading = element.querySelector("thead .working");

  figure.on(["model"], () => sizeColumns(figure));
  figure.on(["model", "lit"], lightElements(element, store));
  figure.on(["model", "probe", "hovered", "theme"], () => {
    const { model, state } = store;
    const real = dataset.valuesOf(state.hovered);
    setText(place, formatPoint(model.axes, state.probe, model.spread));
    if (heading) setText(heading, formula(store));
    note.classList.toggle("applies", lines.map((line) => line(real)).includes(true));
    draw?.({ values: model.reconstruct(state.probe), real, used: model.isUsed });
  });
});
