// The data sets and parameters that any chart gets by naming them. Each lists the state that it follows.
// site_builder/figures/shared.py gives the same ones to charts drawn at build time.

import { rowDistances } from "#static/core/distances.js";

/** @typedef {import("#static/core/table.js").Table} Table */

/** @param {Table} table */
function scores({ model, rows }) {
  const [x, y] = model.axes.map(model.scores);
  return rows?.groups.map((group, row) => ({ row, group, x: x[row], y: y[row] })) ?? [];
}

/** @param {Table} table */
function loadings({ model, names, mostBars }) {
  const [wx, wy] = model.axes.map(model.weights);
  let shown = [...names.keys()];
  if (shown.length > mostBars) {
    // Against each component's largest weight, so that both have their leaders shown.
    const [x, y] = [wx, wy].map((weights) => {
      const largest = weights.reduce((most, weight) => Math.max(most, Math.abs(weight)), 0) || 1;
      return weights.map((weight) => Math.abs(weight) / largest);
    });
    const strength = x.map((share, feature) => Math.max(share, y[feature]));
    const least = strength.slice().sort().at(-mostBars);
    shown = model.used.filter((feature) => strength[feature] >= least).slice(0, mostBars);
  }
  return shown.map((feature, order) => {
    const [rx, ry] = model.axes.map((component) => model.correlation(component, feature));
    const on = Boolean(model.isUsed[feature]);
    return { feature, name: names[feature], order, on, wx: wx[feature], wy: wy[feature], rx, ry };
  });
}

/** @param {Table} table */
function curves({ model, positions, mostCurvePoints }) {
  const [wx, wy] = model.axes.map(model.weights);
  const step = Math.ceil(positions.length / mostCurvePoints);
  const shown = [...positions.keys()].filter((feature) => feature % step === 0);
  return shown.map((at) => ({ position: positions[at], on: Boolean(model.isUsed[at]), wx: wx[at], wy: wy[at] }));
}

/** @param {Table} table */
function variance({ model, noise }) {
  const levels = model.standardized ? noise[model.used.length] : undefined;
  let cumulative = 0;
  return model.explained.map((share, index) => {
    cumulative += share;
    return { pc: index + 1, eigenvalue: model.eigenvalues[index], share, cumulative, noise: levels?.[index] ?? null };
  });
}

/** @param {Table} table */
function distances({ model, rows }) {
  const { t2, q } = rowDistances(model);
  return rows.groups.map((group, row) => ({ row, group, t2: t2[row], q: q[row] }));
}

/** @type {Record<string, (table: Table) => object[]>} all follow the model */
export const SHARED_DATASETS = { scores, loadings, curves, variance, distances };

const themeColor = (name) => ["theme", () => getComputedStyle(document.body).getPropertyValue(`--${name}`).trim()];
export const THEME = ["ink", "muted", "grid", "paper", "accent", "second", "used", "unused"];

/** @type {Record<string, [string, (table: Table) => unknown]>} */
export const SHARED_PARAMS = {
  ...Object.fromEntries(THEME.map((name) => [name, themeColor(name)])),
  groupNames: ["theme", ({ styles }) => styles.groupNames],
  groupColors: ["theme", ({ styles }) => styles.groupColors],
  xComponent: ["model", ({ model }) => model.axes[0] + 1],
  yComponent: ["model", ({ model }) => model.axes[1] + 1],
  xShare: ["model", ({ model }) => model.explained[model.axes[0]]],
  yShare: ["model", ({ model }) => model.explained[model.axes[1]] ?? 0],
  bounds: ["model", ({ model }) => model.bounds],
  rowCount: ["model", ({ drawnCount }) => drawnCount],
  componentCount: ["model", ({ model }) => model.eigenvalues.length],
  keptCount: ["model", ({ model }) => model.kept],
  standardized: ["model", ({ model }) => model.standardized],
  scaling: ["model", ({ state }) => state.scaling],
  switchesOn: ["model", ({ model }) => model.switchesOn],
  t2Limit: ["model", ({ model }) => model.t2Limit],
  qLimit: ["model", ({ model }) => model.qLimit],
  showEllipses: ["ellipses", ({ state }) => state.ellipses],
  litFeature: ["lit", ({ state }) => state.lit],
  chosenRow: ["chosen", ({ state }) => state.chosen],
  brushed: ["brushed", ({ state }) => state.brushed],
};
