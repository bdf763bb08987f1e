// Each row's T² and Q, from its scores on the kept components. A browser test holds them to site_builder/pca/outliers.py.

import { rowOf } from "./packed.js";

/** @import { Model } from "./model.js" */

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
    addSquares(t2, fit.distances().t2.roots, 1);
    if (fit.qLimit !== null) addSquares(q, fit.distances().q.roots, 1);
  } else {
    for (let component = 0; component < model.available; component++) {
      if (component < fit.kept) addSquares(t2, model.scores(component), 1 / model.eigenvalues[component]);
      else addSquares(q, model.scores(component), 1);
    }
  }
  return { t2, q };
}

/**
 * Features' parts in one row's T² or Q, largest first. A wide table has only the largest few.
 * @param {Model} model
 * @param {number} row
 * @param {"t2" | "q"} distance
 * @returns {{feature: number, part: number}[]}
 */
export function rowContributions(model, row, distance) {
  const { dataset, fit } = model;
  if (fit.distances) {
    const { features, partRoots } = fit.distances()[distance];
    const few = features.length / dataset.drawnCount;
    const roots = rowOf(partRoots, few, row);
    return Array.from(rowOf(features, few, row), (feature, at) => ({ feature, part: roots[at] ** 2 }));
  }
  const sums = new Float64Array(model.scale.length);
  const [first, end] = distance === "t2" ? [0, fit.kept] : [fit.kept, model.available];
  for (let component = first; component < end; component++) {
    const length = model.scores(component)[row] / (distance === "t2" ? Math.sqrt(model.eigenvalues[component]) : 1);
    model.weights(component).forEach((weight, feature) => (sums[feature] += length * weight));
  }
  return model.used.map((feature) => ({ feature, part: sums[feature] ** 2 })).sort((a, b) => b.part - a.part);
}
