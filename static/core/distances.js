// Each row's T² and Q, and why it is odd, from its scores. A browser test holds them to site_builder/pca/outliers.py and
// site_builder/analysis/oddity.py.

import { rowOf } from "./packed.js";
import { required } from "./values.js";

/** @import { Model } from "./model.js" */

/**
 * One feature of a row, in the table's units. `expected` is from the row's other features; null where the mean serves.
 * @typedef {{feature: number, size: number, value: number, expected: ?number}} Reason
 */

const REASONS = 3;
const CLEARLY = 1.05;

/**
 * @param {Model} model
 * @returns {{t2: Float64Array, q: Float64Array}} q is zero where nothing is left over
 */
export function rowDistances(model) {
  const { dataset, fit } = model;
  const t2 = new Float64Array(dataset.drawnCount);
  const q = new Float64Array(dataset.drawnCount);
  /** @type {(sums: Float64Array, terms: ArrayLike<number>, weight: number) => void} */
  const addSquares = (sums, terms, weight) => sums.forEach((_, row) => (sums[row] += terms[row] ** 2 * weight));
  if (fit.distances) {
    addSquares(t2, fit.distances().t2Roots, 1);
    if (fit.qLimit !== null) addSquares(q, fit.distances().qRoots, 1);
  } else {
    for (let component = 0; component < model.available; component++) {
      if (component < fit.kept) addSquares(t2, model.scores(component), 1 / model.eigenvalues[component]);
      else addSquares(q, model.scores(component), 1);
    }
  }
  return { t2, q };
}

/**
 * @param {Model} model
 * @param {number} row
 * @param {number[]} features those that are selected and vary
 * @returns {{size: number, unit: number}[]} as `surprises` gives them
 */
function surprises(model, row, features) {
  const { kept, rank } = model.fit;
  const leftOver = model.eigenvalues.slice(kept).reduce((sum, value) => sum + value, 0);
  const noise = kept < features.length ? leftOver / (features.length - kept) : Infinity;
  return features.map((feature) => {
    if (!noise) return { size: 0, unit: 0 };
    let [pull, precision, spanned] = [0, 0, 0];
    for (let component = 0; component < model.available; component++) {
      const weight = model.weights(component)[feature];
      const variance = component < kept ? model.eigenvalues[component] : noise;
      pull += (model.scores(component)[row] * weight) / variance;
      precision += weight ** 2 / variance;
      spanned += weight ** 2;
    }
    if (rank < features.length) precision += Math.max(1 - spanned, 0) / noise;
    return { size: pull / Math.sqrt(precision), unit: 1 / Math.sqrt(precision) };
  });
}

/**
 * @param {Model} model
 * @param {number} row
 * @param {boolean} byQ whether its Q is more times its limit than its T² is
 * @returns {Reason[]} its oddest few features, the oddest first
 */
export function rowReasons(model, row, byQ) {
  const { dataset, fit } = model;
  /** @type {(feature: number, standardized: number) => number} */
  const inUnits = (feature, standardized) => dataset.mean[feature] + dataset.deviation[feature] * standardized;
  if (fit.distances) {
    const { features, sizes, values, expected } = fit.distances();
    const few = features.length / dataset.drawnCount;
    return Array.from(rowOf(features, few, row), (feature, place) => {
      const at = row * few + place;
      const given = Number.isNaN(expected[at]) ? null : inUnits(feature, expected[at]);
      return { feature, size: sizes[at], value: inUnits(feature, values[at]), expected: given };
    });
  }
  const features = model.used.filter((feature) => dataset.deviation[feature] > 0);
  const values = required(dataset.valuesOf(row), "the row's values");
  const givenOthers = surprises(model, row, features).map(({ size, unit }, at) => {
    const feature = features[at];
    return { feature, size, value: values[feature], expected: values[feature] - size * unit * model.scale[feature] };
  });
  const fromMean = features.map((feature) => {
    const size = (values[feature] - dataset.mean[feature]) / dataset.deviation[feature];
    return { feature, size, value: values[feature], expected: null };
  });
  for (const reasons of [givenOthers, fromMean]) reasons.sort((a, b) => Math.abs(b.size) - Math.abs(a.size));
  const isSurprising = features.length && Math.abs(givenOthers[0].size) > CLEARLY * Math.abs(fromMean[0].size);
  return (byQ || isSurprising ? givenOthers : fromMean).slice(0, REASONS);
}
