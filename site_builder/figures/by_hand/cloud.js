// The rows that cloud.py sends: scaled, projected and drawn.

import { fromTemplate } from "#static/core/dom.js";
import { gettext } from "#static/core/language.js";
import { dotProduct } from "./vectors.js";

/** @import { Figure } from "#charts/scripts/figure.js" */
/** @import { Sketch } from "#charts/sketch/sketch.js" */

/** @typedef {Figure<any, any, Py.cloud.CloudData>} CloudFigure */
/** @typedef {ReturnType<typeof scaledCloud>} ScaledCloud */

/** @type {(names: string[], units: string[], centered?: boolean) => string[]} such as "height − mean (cm)" */
export const axisTitles = (names, units, centered = true) =>
  names.map((feature, at) => {
    const title = centered ? gettext("{feature} − mean", { feature }) : feature;
    return units[at] ? `${title} (${units[at]})` : title;
  });

/**
 * The cloud's points and their PCA, under the scaling that the page is in.
 * @param {CloudFigure} figure
 */
export function scaledCloud({ data: { cloud }, store }) {
  const fit = cloud.fits[store.state.scaling];
  const { power, adjective } = store.model.scaling;
  const points = cloud.centered.map((row) => row.map((value, at) => value / fit.scale[at]));
  const units = cloud.units.map((unit) => (power ? adjective : unit));
  /** @type {(a: number[], b: number[]) => number} of the points along two directions */
  const covariance = (a, b) =>
    dotProduct(
      fit.covariance.map((row) => dotProduct(row, a)),
      b,
    );
  return {
    ...fit,
    points,
    titles: axisTitles(cloud.names, units),
    radius: Math.max(...points.map((point) => Math.hypot(...point))),
    total: fit.eigenvalues.reduce((sum, value) => sum + value),
    covariance,
    /** @param {number[]} direction */
    variance: (direction) => Math.max(0, covariance(direction, direction)),
  };
}

/**
 * @param {CloudFigure} figure
 * @returns {(sketch: Sketch, points: number[][], look?: {size?: number, alpha?: number}) => void}
 *   draws each row in its group's color and shape. A third coordinate, from -1 to 1, makes nearer rows larger
 */
export function rowPainter({ data: { cloud }, dataset, store }) {
  const swatches = [...fromTemplate(`pca-legend${store.index}`).querySelectorAll("path")];
  const shapes = swatches.map((swatch) => new Path2D(swatch.getAttribute("d") ?? ""));
  if (!shapes.length) (shapes[0] = new Path2D()).arc(0, 0, 4.5, 0, 2 * Math.PI);
  return (sketch, points, { size = 1, alpha = 0.8 } = {}) => {
    const { context, ratio } = sketch;
    const room = Math.min(0.9, 0.3 + Math.min(sketch.width, sketch.height) / Math.sqrt(points.length) / 80);
    context.save();
    context.globalAlpha = alpha;
    points.forEach((point, row) => {
      const [x, y] = sketch.toPixel(point);
      const scale = ratio * room * size * (1 + 0.35 * (point[2] ?? 0));
      context.setTransform(scale, 0, 0, scale, ratio * x, ratio * y);
      context.fillStyle = dataset.styles.colors[cloud.groups[row]];
      context.fill(shapes[cloud.groups[row]]);
    });
    context.restore();
  };
}

/**
 * Call back at first, on a restart and when the scaling changes. Coming back to a slide keeps the reader's work.
 * @param {CloudFigure} figure
 * @param {(isRestart: boolean) => void} start on a restart, the figure's settings hold an address's
 */
export function onScaling(figure, start) {
  let { scaling } = figure.store.state;
  start(false);
  figure.on(["scaling"], (changed) => {
    if (scaling === figure.store.state.scaling && !changed.has("restart")) return;
    ({ scaling } = figure.store.state);
    start(changed.has("restart"));
  });
}
