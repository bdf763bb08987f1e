// Each row's T² and Q, from its scores on the kept components.

/**
 * @param {import("./model.js").Model} model
 * @returns {{t2: Float64Array, q: Float64Array}} q is zero where nothing is left over
 */
export function rowDistances(model) {
  const { table } = model;
  const t2 = new Float64Array(table.drawnCount);
  const q = new Float64Array(table.drawnCount);
  const addSquares = (sums, terms, weight) => terms.forEach((term, row) => (sums[row] += term * term * weight));
  if (table.values) {
    for (let component = 0; component < model.available; component++) {
      if (component < model.kept) addSquares(t2, model.scores(component), 1 / model.eigenvalues[component]);
      else addSquares(q, model.scores(component), 1);
    }
  } else {
    addSquares(t2, model.column(0), 1);
    if (model.qLimit !== null) addSquares(q, model.column(1), 1);
  }
  return { t2, q };
}

/**
 * Features' parts in one row's T² or Q, largest first. A wide table has only the largest few.
 * @param {import("./model.js").Model} model
 * @param {number} row
 * @param {"t2" | "q"} distance
 * @returns {{feature: number, part: number}[]}
 */
export function rowContributions(model, row, distance) {
  const { values, oddFeatures } = model.table;
  let parts;
  if (values) {
    const sums = new Float64Array(model.scale.length);
    const [first, last] = distance === "t2" ? [0, model.kept] : [model.kept, model.available];
    for (let component = first; component < last; component++) {
      const length = model.scores(component)[row] / (distance === "t2" ? Math.sqrt(model.eigenvalues[component]) : 1);
      model.weights(component).forEach((weight, feature) => (sums[feature] += length * weight));
    }
    parts = model.used.map((feature) => ({ feature, part: sums[feature] ** 2 }));
  } else {
    const first = 2 + (distance === "t2" ? 0 : 2 * oddFeatures);
    parts = Array.from({ length: oddFeatures }, (_, index) => ({
      feature: model.column(first + index)[row],
      part: model.column(first + oddFeatures + index)[row] ** 2,
    }));
  }
  return parts.sort((a, b) => b.part - a.part);
}
