// The data sets and parameters of datasets.py, for the selection on the page.
// plane.py gives the same ones to charts drawn at build time, and a browser test holds the two equal.

import { rowDistances } from "#static/core/distances.js";
import { formatPercent } from "#static/core/format.js";
import { indices, largestSize } from "#static/core/values.js";
import { coloringOf } from "./coloring.js";

/** @import { Store } from "#static/core/store.js" */
/** @import { Cause } from "./figure.js" */

/** @type {(store: Store) => Py.datasets.Score[]} */
function scores({ model, dataset }) {
  const [x, y] = model.axes.map(model.scores);
  return dataset.groups.map((group, row) => ({ row, group, x: x[row], y: y[row] }));
}

/** @type {(store: Store) => number[]} every feature, or of many, the selected ones with the largest weights */
function shownFeatures({ model, dataset, pack: { mostBars } }) {
  if (dataset.names.length <= mostBars) return indices(dataset.names.length);
  // Against each component's largest weight, so that both have their leaders shown.
  const [x, y] = model.axes.map(model.weights).map((weights) => {
    const largest = largestSize(weights) || 1;
    return weights.map((weight) => Math.abs(weight) / largest);
  });
  const strength = x.map((share, feature) => Math.max(share, y[feature]));
  // A typed array sorts many times faster, so it finds the few that are worth ranking.
  const least = strength.toSorted()[strength.length - mostBars];
  const ranked = model.used.filter((feature) => strength[feature] >= least).sort((a, b) => strength[b] - strength[a]);
  return ranked.slice(0, mostBars).sort((a, b) => a - b);
}

/** @type {(store: Store) => Py.datasets.Loading[]} */
function loadings(store) {
  const { model, dataset } = store;
  const [wx, wy] = model.axes.map(model.weights);
  const found = store.state.examined < 0 ? [] : [store.state.examined];
  return [...new Set([...shownFeatures(store), ...found])].map((feature, order) => {
    const [rx, ry] = model.axes.map((component) => model.correlation(component, feature));
    const on = Boolean(model.isUsed[feature]);
    return { feature, name: dataset.names[feature], order, on, wx: wx[feature], wy: wy[feature], rx, ry };
  });
}

/** @type {(store: Store) => Py.datasets.Arrow[]} */
function arrows(store) {
  const { model, outside } = store;
  const selected = loadings(store).filter(({ on }) => on);
  const numbers = outside.columns.filter(({ quantity }) => quantity);
  return [
    ...selected.map(({ feature, name, wx, wy, rx, ry }) => ({ feature, name, wx, wy, rx, ry })),
    ...numbers.map((column) => {
      const [rx, ry] = model.axes.map((component) => column.link(model, component).correlation);
      return { feature: -1, name: column.name, wx: 0, wy: 0, rx, ry };
    }),
  ].map((arrow, order) => ({ ...arrow, order }));
}

/** @type {(store: Store) => Py.datasets.Landmark[]} */
function landmarks(store) {
  const { model, dataset, outside, state } = store;
  const { styles, grouping } = coloringOf(store);
  /** @param {number} group */
  const look = (group) => ({
    color: styles.colors[group] ?? outside.gapColor,
    shape: styles.shapes[group] ?? "circle",
  });
  const [x, y] = model.axes.map((component) => outside.rows.values.scores(model, component));
  // Of the columns that can color them, only the label is known for these rows.
  const groups = dataset.label && state.color === 0 ? outside.rows.groups : [];
  const rows = outside.rows.names.map((name, at) => ({ name, center: false, ...look(groups[at]), x: x[at], y: y[at] }));
  if (!state.centers || !grouping) return rows;
  const [across, up] = model.axes.map((component) => grouping.offsets.scores(model, component));
  return [
    ...rows,
    ...Array.from(across, (x, at) => ({ name: styles.names[at], center: true, ...look(at), x, y: up[at] })),
  ];
}

/** @type {(store: Store) => number[]} left, right, bottom and top of the scores */
function bounds({ model, dataset, outside }) {
  return model.axes.flatMap((component) => {
    const reach = 3 * Math.sqrt(model.eigenvalues[component] ?? 0);
    const own = dataset.drawnCount ? model.scores(component) : [-reach, reach];
    return [Math.min, Math.max].map((end) => end(...own, ...outside.rows.values.scores(model, component)));
  });
}

/** @type {(store: Store) => Py.datasets.CurvePoint[]} */
function curves({ model, dataset: { positions, curveFeatures } }) {
  if (!positions) return [];
  const [wx, wy] = model.axes.map(model.weights);
  return curveFeatures.map((at) => ({
    position: positions[at],
    on: Boolean(model.isUsed[at]),
    wx: wx[at],
    wy: wy[at],
  }));
}

/** @type {(store: Store) => Py.datasets.Variance[]} */
function variance({ model }) {
  let cumulative = 0;
  return model.explained.map((share, index) => {
    cumulative += share;
    return {
      pc: index + 1,
      eigenvalue: model.eigenvalues[index],
      share,
      cumulative,
      noise: model.noise?.[index] ?? null,
    };
  });
}

/** @type {(store: Store) => Py.datasets.Distance[]} */
function distances({ model, dataset }) {
  const { t2, q } = rowDistances(model);
  return dataset.groups.map((group, row) => ({ row, group, t2: t2[row], q: q[row] }));
}

/** @type {{[Name in keyof Py.datasets.SharedDatasets]: (store: Store) => Py.datasets.SharedDatasets[Name]}} */
export const SHARED_DATASETS = { scores, loadings, arrows, landmarks, curves, variance, distances };

/** @type {Record<string, Cause[]>} for those that follow more than the model */
export const DATASET_CAUSES = {
  loadings: ["model", "examined"],
  arrows: ["model", "examined"],
  landmarks: ["model", "looks"],
};

/**
 * For each parameter, what it follows and how to read it.
 * @template Params
 * @typedef {{[Name in keyof Params]: [Cause, (store: Store) => Params[Name]]}} Readers
 */

/** @type {(name: string) => ["theme", () => string]} */
const themeColor = (name) => ["theme", () => getComputedStyle(document.body).getPropertyValue(`--${name}`).trim()];

/** @type {Readers<Py.theme.Colors>} */
export const THEME_COLORS = {
  ink: themeColor("ink"),
  muted: themeColor("muted"),
  grid: themeColor("grid"),
  paper: themeColor("paper"),
  accent: themeColor("accent"),
  second: themeColor("second"),
  used: themeColor("used"),
  unused: themeColor("unused"),
};

/** @type {Readers<Py.theme.Colors & Py.datasets.SharedParams>} */
export const SHARED_PARAMS = {
  ...THEME_COLORS,
  groupNames: ["theme", ({ dataset }) => dataset.styles.names],
  groupColors: ["theme", ({ dataset }) => dataset.styles.colors],
  rowColors: ["looks", (store) => coloringOf(store).colors],
  rowShapes: ["looks", (store) => coloringOf(store).shapes],
  rowGroups: ["looks", (store) => coloringOf(store).groups],
  ellipseColors: ["looks", (store) => coloringOf(store).styles.colors],
  legends: ["looks", (store) => coloringOf(store).legends],
  nameForms: ["theme", ({ dataset }) => dataset.nameForms],
  placedNames: ["shown", () => []],
  xComponent: ["model", ({ model }) => model.axes[0] + 1],
  yComponent: ["model", ({ model }) => model.axes[1] + 1],
  xShare: ["model", ({ model }) => formatPercent(model.explained[model.axes[0]])],
  yShare: ["model", ({ model }) => formatPercent(model.explained[model.axes[1]] ?? 0)],
  bounds: ["model", bounds],
  rowCount: ["model", ({ dataset }) => dataset.drawnCount],
  componentCount: ["model", ({ model }) => model.eigenvalues.length],
  keptCount: ["model", ({ model }) => model.fit.kept],
  standardized: ["model", ({ model }) => model.standardized],
  scaling: ["model", ({ state }) => state.scaling],
  switchesOn: ["model", ({ model }) => model.switchesOn],
  t2Limit: ["model", ({ model }) => model.fit.t2Limit],
  qLimit: ["model", ({ model }) => model.fit.qLimit],
  showEllipses: ["ellipses", ({ state }) => state.ellipses],
  litFeature: ["lit", ({ state }) => state.lit],
  examinedFeature: ["examined", ({ state }) => state.examined],
  chosenRow: ["chosen", ({ state }) => state.chosen],
  brushed: ["brushed", ({ state }) => state.brushed],
};
