// One selection's PCA, as the build computed it. This file looks up and multiplies; it decides nothing.
// The record's layout is in site_builder/publish/packs.py.

import { once } from "./dom.js";

const HEAD = 6;

export class Model {
  /**
   * @param {import("./table.js").Table} table
   * @param {{starts: number[], floats: Float32Array, text: Uint16Array, embedded: ?object}} shard
   */
  constructor(table, shard) {
    const { subset, scaling, axes, flips } = table.state;
    const selection = table.selectionOf(table.state);
    const place = selection % table.perShard;
    const record = shard.floats.subarray(shard.starts[place]);
    const [count, rank, kept, shipped, t2Limit, qRoot] = record;

    this.table = table;
    this.flips = flips;
    this.text = shard.text.subarray(place * table.text.columns);
    /** 0 or 1 for each checkbox. */
    this.switchesOn = table.switchesOf(subset);
    /** The selected features' indices. */
    this.used = table.switches.flatMap((each, index) => (this.switchesOn[index] ? each.features : []));
    this.used.sort((a, b) => a - b);
    this.isUsed = new Uint8Array(table.features.length);
    for (const feature of this.used) this.isUsed[feature] = 1;
    this.standardized = scaling === 0;
    this.scale = table.deviation.map((deviation) => (this.standardized && deviation > 0 ? deviation : 1));
    this.eigenvalues = Array.from(record.subarray(HEAD, HEAD + count), (root) => root * root);
    const total = this.eigenvalues.reduce((sum, value) => sum + value, 0) || 1;
    this.explained = this.eigenvalues.map((value) => value / total);
    this.kept = kept;
    /** How many eigenvectors the page has, and how many of those have any variance. */
    this.shipped = shipped;
    this.available = Math.min(rank, shipped);
    this.t2Limit = Number.isNaN(t2Limit) ? null : t2Limit;
    this.qLimit = Number.isNaN(qRoot) ? null : qRoot * qRoot;
    /** The components across and up, from 0. The second is -1 on a strip. */
    this.axes = Math.max(...axes) < this.available ? axes : [0, this.available > 1 ? 1 : -1];

    const width = this.used.length;
    const packedWeights = record.subarray(HEAD + count);
    const perRow = packedWeights.subarray(shipped * width);
    const embedded = shard.embedded?.datasets;
    /** What a wide table ships in place of its rows, a column at a time. */
    this.column = (index) => perRow.subarray(index * table.drawnCount, (index + 1) * table.drawnCount);

    /** @type {(component: number) => Float64Array} a weight for every feature; zeros for component -1 */
    this.weights = once((component) => {
      const weights = new Float64Array(table.features.length);
      if (component < 0) return weights;
      const stored = embedded
        ? embedded[`eigenvectors_${selection}`][component].weights
        : packedWeights.subarray(component * width);
      const sign = this.sign(component);
      this.used.forEach((feature, index) => (weights[feature] = sign * stored[index]));
      return weights;
    });

    /** @type {(component: number) => Float64Array} a score for every drawn row */
    this.scores = once((component) => {
      if (component < 0 || !table.rows) return new Float64Array(table.drawnCount);
      const sign = this.sign(component);
      if (embedded)
        return Float64Array.from(embedded[`projection_${selection}`], (row) => sign * row[`PC${component + 1}`]);
      if (!table.values) return Float64Array.from(this.column(2 + 4 * table.oddFeatures + component), (x) => sign * x);
      return this.multiplyRows(this.weights(component));
    });
  }

  /** @param {number} component */
  sign(component) {
    return this.flips.includes(component) ? -1 : 1;
  }

  /**
   * @param {Float64Array} weights
   * @returns {Float64Array} Z times the weights
   */
  multiplyRows(weights) {
    const { values, deviation, drawnCount } = this.table;
    const products = new Float64Array(drawnCount);
    const width = deviation.length;
    const rescaled = weights.map((weight, feature) => (weight * deviation[feature]) / this.scale[feature]);
    for (let row = 0; row < drawnCount; row++) {
      let sum = 0;
      for (let feature = 0; feature < width; feature++) sum += values[row * width + feature] * rescaled[feature];
      products[row] = sum;
    }
    return products;
  }

  /**
   * @param {number} component
   * @param {number} feature
   * @returns {number}
   */
  correlation(component, feature) {
    const spread = this.table.deviation[feature] / this.scale[feature];
    if (component < 0 || !spread) return 0;
    return (this.weights(component)[feature] * Math.sqrt(this.eigenvalues[component])) / spread;
  }

  /**
   * @param {number[]} point on the shown axes
   * @returns {number[]} every feature's value, in its own units
   */
  reconstruct(point) {
    return this.table.mean.map((_, feature) => this.reconstructOne(point, feature));
  }

  /**
   * @param {number[]} point on the shown axes
   * @param {number} feature
   * @returns {number}
   */
  reconstructOne(point, feature) {
    this.plane ??= this.axes.map(this.weights);
    const step = point[0] * this.plane[0][feature] + point[1] * this.plane[1][feature];
    return this.table.mean[feature] + this.scale[feature] * step;
  }

  /**
   * @param {number[]} values in the features' own units
   * @param {number} component
   * @returns {number}
   */
  project(values, component) {
    const weights = this.weights(component);
    return this.used.reduce((sum, at) => sum + ((values[at] - this.table.mean[at]) / this.scale[at]) * weights[at], 0);
  }

  /**
   * @param {number} row
   * @returns {number[]} its point on the shown axes
   */
  pointOf(row) {
    return this.axes.map((component) => this.scores(component)[row]);
  }

  /** @returns {number[]} left, right, bottom and top of the scores */
  get bounds() {
    return this.axes.flatMap((component) => {
      if (this.table.rows) return [Math.min, Math.max].map((end) => end.apply(null, this.scores(component)));
      const reach = 3 * Math.sqrt(this.eigenvalues[component] ?? 0);
      return [-reach, reach];
    });
  }

  /**
   * @param {number} slot
   * @returns {string} a live value's wording
   */
  wording(slot) {
    const [column, flippedColumn, component] = this.table.text.slots[slot];
    return this.table.text.strings[this.text[this.flips.includes(component) ? flippedColumn : column]];
  }
}
