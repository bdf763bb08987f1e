// The outside columns and supplementary rows, and their scores under a selection.
// A browser test holds these to site_builder/analysis/supplementary.py, which also sets what counts as chance.

import { rowOf, unpack } from "./packed.js";
import { clamp, required } from "./values.js";

/** @import { Model } from "./model.js" */

/** @type {(values: ArrayLike<number>) => number} */
const sumOfSquares = (values) => Array.from(values).reduce((sum, value) => sum + value * value, 0);

class Vectors {
  /** @param {Py.contracts.Vectors} pack */
  constructor({ count, values, scores }) {
    this.count = count;
    this.values = values && unpack(values);
    this.stored = scores && unpack(scores);
  }

  /**
   * @param {Model} model
   * @param {number} component
   * @returns {Float64Array} zeros for component -1
   */
  scores(model, component) {
    if (component < 0) return new Float64Array(this.count);
    if (this.values) return model.multiplyRows(model.weights(component), this.values);
    const stored = required(this.stored, "scores");
    const own = rowOf(stored, stored.length / model.selectionCount, model.selection);
    return Float64Array.from(rowOf(own, this.count, component), (score) => model.sign(component) * score);
  }
}

/**
 * @typedef {object} Link one column against one component
 * @property {Column} column
 * @property {number} share r² or η²
 * @property {number} correlation 0 for groups
 * @property {number[]} centers the groups' mean scores
 * @property {boolean} tested the first ten components are
 * @property {boolean} real beyond chance
 */

export class Column {
  /**
   * @param {Py.contracts.ColumnPack} pack
   * @param {number} flat
   */
  constructor({ name, testable, thresholds, expectedShare, offsets, spread, grouping, quantity }, flat) {
    this.name = name;
    this.testable = testable;
    this.thresholds = thresholds;
    this.expectedShare = expectedShare;
    this.flat = flat;
    this.offsets = new Vectors(offsets);
    this.spread = spread && new Vectors(spread);
    this.grouping = grouping && { ...grouping, rows: unpack(grouping.rows) };
    this.quantity = quantity && { ...quantity, aboveLow: unpack(quantity.aboveLow), steps: unpack(quantity.steps) };
  }

  /**
   * @param {Model} model
   * @param {number} component
   * @returns {Link}
   */
  link(model, component) {
    const eigenvalue = model.eigenvalues[component] ?? 0;
    const own = this.spread ? sumOfSquares(this.spread.scores(model, component)) : eigenvalue;
    const variance = own > this.flat * eigenvalue && this.testable ? own : Infinity;
    const scores = [...this.offsets.scores(model, component)];
    const correlation = this.grouping ? 0 : clamp(scores[0] / Math.sqrt(variance), -1, 1);
    const share = this.grouping ? Math.min(1, between(scores, this.grouping.sizes) / variance) : correlation ** 2;
    const count = Math.min(component < model.fit.kept ? model.fit.kept : model.available, this.thresholds.length);
    const tested = component < count && this.testable;
    const real = tested && share > this.thresholds[count - 1];
    return { column: this, share, correlation, centers: this.grouping ? scores : [], tested, real };
  }
}

/** @type {(centers: number[], sizes: number[]) => number} the variance between groups */
function between(centers, sizes) {
  const rows = sizes.reduce((sum, size) => sum + size, 0);
  const middle = centers.reduce((sum, center, at) => sum + center * sizes[at], 0) / rows;
  return centers.reduce((sum, center, at) => sum + sizes[at] * (center - middle) ** 2, 0) / Math.max(rows - 1, 1);
}

export class Outside {
  /** @param {Py.contracts.OutsidePack} pack */
  constructor({ columns, rows, shades, ramp, plainColor, gapColor, flat }) {
    /** The label comes first. */
    this.columns = columns.map((column) => new Column(column, flat));
    this.rows = { ...rows, values: new Vectors(rows.values) };
    this.shades = shades && {
      features: [...unpack(shades.features)],
      ranges: unpack(shades.ranges),
      steps: unpack(shades.steps),
    };
    this.ramp = ramp;
    this.plainColor = plainColor;
    this.gapColor = gapColor;
  }
}
