// The colors and shapes that the reader gives the rows, and their legends. A browser test holds them to coloring.py.

import { formatNumber } from "#static/core/format.js";
import { gettext } from "#static/core/language.js";
import { rowOf } from "#static/core/packed.js";
import { formatValue, shownValue } from "#static/core/units.js";
import { indices, required } from "#static/core/values.js";

/** @import { Column } from "#static/core/outside.js" */
/** @import { Store } from "#static/core/store.js" */

const CIRCLE = "circle";
const STEP_SLACK = 1e-4; // as in coloring.py

/** @type {(store: Store) => number[]} those that can color the rows */
export const coloringFeatures = ({ dataset, outside }) =>
  outside.shades?.features ?? indices(dataset.values ? dataset.names.length : 0);

/**
 * @param {Store} store
 * @param {number} feature
 * @returns {{low: number, high: number, steps: ArrayLike<number>}}
 */
function featureSteps({ dataset, outside: { shades, ramp } }, feature) {
  if (shades) {
    const at = shades.features.indexOf(feature);
    const [low, high] = rowOf(shades.ranges, 2, at);
    return { low, high, steps: rowOf(shades.steps, dataset.drawnCount, at) };
  }
  const values = indices(dataset.drawnCount).map((row) => dataset.cellOf(row, feature));
  const [low, high] = [Math.min(...values), Math.max(...values)];
  /** @param {number} value */
  const step = (value) => Math.floor(((value - low) / (high - low || 1)) * ramp.length + STEP_SLACK);
  return { low, high, steps: values.map((value) => Math.min(ramp.length - 1, step(value))) };
}

class Coloring {
  /** @param {Store} store */
  constructor(store) {
    const { dataset, outside, state } = store;
    this.store = store;
    this.color = state.color;
    this.shape = state.shape;
    /** @type {Column | undefined} */
    this.byColor = outside.columns[state.color];
    /** @type {Column | undefined} */
    this.byShape = state.shape === state.color ? undefined : outside.columns[state.shape];
    /** Negative unless the colors follow a feature. */
    this.feature = state.color < 0 ? -1 : state.color - outside.columns.length;
    /** @type {string[]} */
    this.colors = Array(dataset.drawnCount).fill(outside.plainColor);
    /** @type {string[]} */
    this.shapes = Array(dataset.drawnCount).fill(CIRCLE);
    /** @type {Py.datasets.Legend[]} */
    this.legends = [];
    /** @type {?Column} the groups that get centers and ellipses: those of the colors, or else of the shapes */
    this.grouping = null;
    /** @type {Py.theme.GroupStyles} */
    this.styles = { names: [], colors: [], shapes: [] };

    if (this.byColor?.grouping) {
      const { styles, rows } = this.byColor.grouping;
      this.#group(this.byColor, { ...styles, shapes: styles.shapes.map((own) => (this.byShape ? CIRCLE : own)) });
      this.colors = Array.from(rows, (at) => styles.colors[at]);
      this.shapes = Array.from(rows, (at) => styles.shapes[at]);
    } else if (state.color >= 0 && dataset.drawnCount) this.#shade();
    if (this.byShape?.grouping) {
      const { styles, rows } = this.byShape.grouping;
      this.#group(this.byShape, { ...styles, colors: styles.colors.map(() => outside.gapColor) });
      this.shapes = Array.from(rows, (at) => styles.shapes[at]);
    }
  }

  /** @returns {number[]} each row's group in `grouping`; -1 for none */
  get groups() {
    const { rows = [], sizes = [] } = this.grouping?.grouping ?? {};
    return this.colors.map((_, row) => (rows[row] < sizes.length ? rows[row] : -1));
  }

  /**
   * @param {Column} column
   * @param {Py.theme.GroupStyles} styles
   */
  #group(column, styles) {
    this.legends.push({ title: column.name, ...styles, range: null });
    if (!this.grouping) [this.grouping, this.styles] = [column, styles];
  }

  #shade() {
    const { ramp, gapColor } = this.store.outside;
    const { low, high, steps } = this.byColor?.quantity ?? featureSteps(this.store, this.feature);
    this.colors = Array.from(steps, (step) => ramp[step] ?? gapColor);
    const colors = this.colors.includes(gapColor) ? [...ramp, gapColor] : ramp;
    this.legends.push({
      title: this.byColor?.name ?? this.store.dataset.names[this.feature],
      names: colors.map((_, step) => (step < ramp.length ? "" : gettext("(missing)"))),
      colors,
      shapes: colors.map(() => CIRCLE),
      range: this.byColor ? [low, high] : [shownValue(this.store.dataset, low), shownValue(this.store.dataset, high)],
    });
  }

  /**
   * @param {number} row
   * @returns {string} its name and label, and its cell in whatever else gives it a color or a shape
   */
  captionOf(row) {
    const { dataset } = this.store;
    const columns = [this.byColor, this.byShape].flatMap((each) => (each && each.name !== dataset.label ? each : []));
    const cells = columns.map((column) => [column.name, cellText(column, row)]);
    if (this.feature >= 0 && dataset.values) {
      const value = formatValue(dataset, this.feature, dataset.cellOf(row, this.feature), row);
      cells.unshift([dataset.names[this.feature], value]);
    }
    const parts = cells.map(([name, value]) => gettext("{name}: {value}", { name, value }));
    return [dataset.captionOf(row), ...parts].join(" · ");
  }
}

/** @type {(column: Column, row: number) => string} */
function cellText({ grouping, quantity }, row) {
  if (grouping) return grouping.styles.names[grouping.rows[row]];
  const { low, aboveLow, deviation } = required(quantity, "a column's values");
  return Number.isNaN(aboveLow[row]) ? gettext("(missing)") : formatNumber(low + aboveLow[row], deviation);
}

/** @type {WeakMap<Store, Coloring>} */
const latest = new WeakMap();

/** @type {(store: Store) => Coloring} that of its state, which every chart shares */
export function coloringOf(store) {
  const known = latest.get(store);
  if (known?.color === store.state.color && known.shape === store.state.shape) return known;
  const made = new Coloring(store);
  latest.set(store, made);
  return made;
}
