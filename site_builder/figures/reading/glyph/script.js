import { dataTable } from "#charts/scripts/data-tables.js";
import { addFeatureFinder, extraFeature } from "#charts/scripts/feature-finder.js";
import { defineFigure } from "#charts/scripts/figure.js";
import { lightElements } from "#charts/scripts/lighting.js";
import { find, findAll, htmlElement, setText } from "#static/core/dom.js";
import { componentName, formatNumber, formatPoint, roundedAsShown, yesOrNo } from "#static/core/format.js";
import { glyphs } from "#static/core/glyphs.js";
import { gettext } from "#static/core/language.js";
import { formatValue, inShownUnits, shownSpread, shownValue } from "#static/core/units.js";
import { clamp, required } from "#static/core/values.js";
import "./curve.js";
import "./image.js";

/** @import { FigureOf } from "#charts/scripts/figure.js" */
/** @import { Dataset } from "#static/core/dataset.js" */
/** @import { Store } from "#static/core/store.js" */

/** @type {(dataset: Dataset, sum: string) => string} the sum, and then what undoes a logarithm */
function undoing({ logarithm }, sum) {
  if (!logarithm) return sum;
  const power = `${logarithm.base === Math.E ? "e" : logarithm.base}^(${sum})`;
  return logarithm.offset ? `${power} − ${logarithm.offset}` : power;
}

/**
 * The sum that rebuilds one feature, in live numbers.
 * @param {Store} store
 * @param {number} feature
 * @returns {string}
 */
function working({ model, state, dataset }, feature) {
  const { mean, deviation, logarithm } = dataset;
  if (!model.isUsed[feature]) return gettext("unused: stays at its mean");
  /** @type {(value: number, spread: number) => string} */
  const factor = (value, spread) =>
    roundedAsShown(value, spread) < 0 ? `(${formatNumber(value, spread)})` : formatNumber(value, spread);
  const terms = model.axes.flatMap((component, axis) => {
    if (component < 0) return [];
    const score = factor(state.probe[axis], model.spread / 2);
    return `${score} × ${factor(model.weights(component)[feature], 0.1)}`;
  });
  const divisor = formatNumber(model.scale[feature], model.scale[feature]);
  const steps = model.scaling.divisor ? `${divisor} × (${terms.join(" + ")})` : terms.join(" + ");
  const sum = `${formatNumber(mean[feature], deviation[feature])} + ${steps}`;
  const isRaised = logarithm?.floored && logarithm.base ** model.reconstructOne(state.probe, feature) < logarithm.offset;
  return `${undoing(dataset, sum)} ${isRaised ? "≤" : "="}`;
}

/** @type {(store: Store) => string} the same sum in words */
function formula({ dataset, model: { axes, scaling } }) {
  const terms = axes
    .filter((pc) => pc >= 0)
    .map((pc) => `${componentName(pc)} × ${gettext("weight")}`)
    .join(" + ");
  const steps = scaling.divisor ? `${scaling.divisor} × (${terms})` : terms;
  return undoing(dataset, `${gettext("mean")} + ${steps}`);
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
  const neverNegative = dataset.minimum !== null && shownValue(dataset, dataset.minimum[feature]) >= 0;
  return (real) => {
    const value = store.model.reconstructOne(store.state.probe, feature);
    const impossible =
      neverNegative && roundedAsShown(shownValue(dataset, value), shownSpread(dataset, feature, value)) < 0;
    line.classList.toggle("impossible", impossible);
    setText(rebuilt, `${impossible ? "⚠ " : ""}${formatValue(dataset, feature, value)}`);
    if (actual) setText(actual, real ? formatValue(dataset, feature, real[feature], store.state.hovered) : "");
    if (sum) setText(sum, working(store, feature));
    mark?.(value, real?.[feature]);
    return impossible;
  };
}

/**
 * Make the columns as wide as their longest likely text.
 * @param {FigureOf<"glyph">} figure
 * @param {number[]} features
 */
function sizeColumns({ data, dataset, element, store }, features) {
  /** @param {string[]} texts */
  const longest = (texts) => Math.max(...texts.map((text) => text.length));
  const ends = features.flatMap((at) => dataset.rangeOf(at).map((end) => formatValue(dataset, at, end)));
  const { style } = find(element, "table");
  style.setProperty("--characters", String(longest(ends) + 1));
  // The probe starts at zero, where scores have no signs or brackets.
  if (data.arithmetic) style.setProperty("--working", String(longest(features.map((at) => working(store, at))) + 6));
}

/**
 * @param {HTMLElement} line any of the table's
 * @param {Dataset} dataset
 * @param {number} feature
 * @returns {HTMLElement} one like it, for a feature that the build did not list
 */
function lineLike(line, { names, units }, feature) {
  const copy = document.importNode(line, true);
  copy.dataset.feature = String(feature);
  find(copy, "th").title = names[feature];
  const unit = units[feature] ? [" ", htmlElement("small", { textContent: units[feature] })] : [];
  find(copy, "th > span").replaceChildren(names[feature], ...unit);
  return copy;
}

defineFigure("glyph", (figure) => {
  const { data, dataset, element, store } = figure;
  const drawing = findAll(element, ".drawing").at(0);
  const draw = drawing && required(glyphs.get(data.glyph), data.glyph)()(drawing, inShownUnits(dataset));
  const listed = findAll(element, "tbody tr");
  /** @type {ReturnType<typeof tableLine>[]} */
  let lines = [];
  let { features } = data;
  const [place, note] = [".probe-place", ".impossible-note"].map((selector) => find(element, selector));
  const heading = element.querySelector("thead .working");

  /** @param {number[]} values */
  const shown = (values) => (dataset.logarithm ? values.map((value) => shownValue(dataset, value)) : values);

  if (features.length < dataset.names.length) addFeatureFinder(figure);
  // It keeps its room while it is hidden, so it goes last.
  find(element, ".figure-note").append(" ", note);
  figure.on(["examined"], () => {
    const found = [extraFeature(store, data.features)].filter((feature) => feature >= 0);
    const all = [...found.map((feature) => lineLike(listed[0], dataset, feature)), ...listed];
    find(element, "tbody").replaceChildren(...all);
    features = [...found, ...data.features];
    lines = all.map((line) => tableLine(line, store));
  });
  figure.on(["model", "examined"], () => sizeColumns(figure, features));
  figure.on(["model", "lit", "examined"], lightElements(element, store));
  figure.on(["model", "probe", "hovered", "theme", "examined"], () => {
    const { model, state } = store;
    const real = dataset.valuesOf(state.hovered);
    setText(place, formatPoint(model.axes, state.probe, model.spread));
    if (heading) setText(heading, formula(store));
    note.classList.toggle("applies", lines.map((line) => line(real)).includes(true));
    draw?.({ values: shown(model.reconstruct(state.probe)), real: real && shown(real), used: model.isUsed });
  });

  figure.tables = () => {
    const { model, state } = store;
    const rebuilt = shown(model.reconstruct(state.probe));
    return [
      dataTable(
        gettext("Rebuilt values"),
        [...rebuilt.keys()],
        [
          [gettext("Feature"), (feature) => dataset.names[feature]],
          [gettext("In the PCA"), (feature) => yesOrNo(model.isUsed[feature])],
          [formatPoint(model.axes, state.probe, model.spread), (feature) => rebuilt[feature]],
        ],
      ),
    ];
  };
});
