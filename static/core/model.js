// One selection's PCA along the reader's axes. This file looks up and multiplies; it decides nothing.

import { indices, memoize, required } from "./values.js";

/** @import { Numbers } from "./packed.js" */
/** @import { Fit } from "./shard.js" */
/** @import { Choice, Store } from "./store.js" */

export class Model {
  /**
   * @param {Pick<Store, "dataset" | "family" | "pack">} table
   * @param {Choice} choice
   * @param {number} selection the build's index of it
   * @param {(width: number) => Fit} readFit given the number of selected features
   */
  constructor({ dataset, family, pack }, { subset, scaling, axes, flips }, selection, readFit) {
    this.selection = selection;
    this.selectionCount = pack.scalings.length * family.keys.length;
    this.dataset = dataset;
    this.text = pack.text;
    this.flips = flips;
    /** 0 or 1 for each checkbox. */
    this.switchesOn = family.switchesOf(subset);
    /** The selected features' indices. */
    this.used = family.membersOf(subset).flatMap((each) => each.features);
    this.used.sort((a, b) => a - b);
    this.isUsed = new Uint8Array(dataset.features.length);
    for (const feature of this.used) this.isUsed[feature] = 1;
    this.scaling = pack.scalings[scaling];
    this.standardized = this.scaling.power === 1;
    this.scale = dataset.deviation.map((deviation) => (deviation > 0 ? deviation ** this.scaling.power : 1));
    /** @type {number[] | undefined} the eigenvalues of parallel analysis, where it applies */
    this.noise = this.standardized ? pack.noise[this.used.length] : undefined;

    const fit = readFit(this.used.length);
    this.fit = fit;
    const total = fit.eigenvalues.reduce((sum, value) => sum + value, 0) || 1;
    this.eigenvalues = fit.eigenvalues;
    this.explained = fit.eigenvalues.map((value) => value / total);
    /** How many of the eigenvectors that the page has have any variance. */
    this.available = Math.min(fit.rank, fit.stored);
    /** The components across and up, from 0. The second is -1 on a strip. */
    this.axes = Math.max(...axes) < this.available ? axes : [0, this.available > 1 ? 1 : -1];
    /** The standard deviation of the scores across, which sets the decimals of any score. */
    this.spread = Math.sqrt(fit.eigenvalues[this.axes[0]]);

    /** @type {(component: number) => Float64Array} a weight for every feature; zeros for component -1 */
    this.weights = memoize((component) => {
      const weights = new Float64Array(dataset.features.length);
      if (component < 0) return weights;
      const [stored, sign] = [fit.eigenvector(component), this.sign(component)];
      this.used.forEach((feature, index) => (weights[feature] = sign * stored[index]));
      return weights;
    });

    /** The weights of the two shown components. */
    this.plane = memoize(() => this.axes.map(this.weights));

    /** @type {(component: number) => Float64Array} a score for every drawn row */
    this.scores = memoize((component) => {
      if (component < 0 || !dataset.drawnCount) return new Float64Array(dataset.drawnCount);
      if (!fit.scores) return this.multiplyRows(this.weights(component));
      const sign = this.sign(component);
      return Float64Array.from(fit.scores(component), (score) => sign * score);
    });
  }

  /** @param {number} component */
  sign(component) {
    return this.flips.includes(component) ? -1 : 1;
  }

  /**
   * @param {Float64Array} weights
   * @param {Numbers} [values] standardized, row after row; by default, the drawn rows
   * @returns {Float64Array} Z times the weights
   */
  multiplyRows(weights, values = required(this.dataset.values, "the rows' values")) {
    const { deviation } = this.dataset;
    const width = deviation.length;
    const products = new Float64Array(values.length / width);
    const rescaled = weights.map((weight, feature) => (weight * deviation[feature]) / this.scale[feature]);
    for (let row = 0; row < products.length; row++) {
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
    const spread = this.dataset.deviation[feature] / this.scale[feature];
    if (component < 0 || !spread) return 0;
    return (this.weights(component)[feature] * Math.sqrt(this.eigenvalues[component])) / spread;
  }

  /**
   * @param {number[]} point on the shown axes
   * @returns {number[]} every feature's value, in its own units
   */
  reconstruct(point) {
    return this.dataset.mean.map((_, feature) => this.reconstructOne(point, feature));
  }

  /**
   * @param {number[]} point on the shown axes
   * @param {number} feature
   * @returns {number}
   */
  reconstructOne(point, feature) {
    const step = point[0] * this.plane()[0][feature] + point[1] * this.plane()[1][feature];
    return this.dataset.mean[feature] + this.scale[feature] * step;
  }

  /**
   * @param {number[]} values in the features' own units
   * @param {number} component
   * @returns {number}
   */
  project(values, component) {
    const weights = this.weights(component);
    return this.used.reduce(
      (sum, at) => sum + ((values[at] - this.dataset.mean[at]) / this.scale[at]) * weights[at],
      0,
    );
  }

  /**
   * @param {number} row
   * @returns {number[]} its point on the shown axes
   */
  pointOf(row) {
    return this.axes.map((component) => this.scores(component)[row]);
  }

  /** @returns {ArrayLike<number>} each drawn row's distance from the center */
  get lengths() {
    if (this.fit.lengths) return this.fit.lengths();
    const scores = indices(this.available).map(this.scores);
    return indices(this.dataset.drawnCount).map((row) => Math.hypot(...scores.map((each) => each[row])));
  }

  /**
   * @param {number} slot
   * @returns {string} a live value's wording
   */
  wording(slot) {
    const { column, flipped } = this.text.slots[slot];
    return this.text.strings[this.fit.text[flipped && this.flips.includes(flipped[0]) ? flipped[1] : column]];
  }
}
