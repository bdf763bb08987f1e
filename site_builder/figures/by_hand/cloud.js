// The rows that site_builder/figures/clouds.py sends: scaled, projected and drawn.

import { fromTemplate } from "#static/core/dom.js";

export const RADIANS = Math.PI / 180;
export const dotProduct = (a, b) => a.reduce((sum, entry, at) => sum + entry * b[at], 0);
export const times = (vector, factor) => vector.map((entry) => entry * factor);
export const heading = (degrees) => [Math.cos(degrees * RADIANS), Math.sin(degrees * RADIANS)];

/** @type {(names: string[], units: string[], centered?: boolean) => string[]} such as "height − mean (cm)" */
export const axisTitles = (names, units, centered = true) =>
  names.map((name, at) => `${name}${centered ? " − mean" : ""}${units[at] ? ` (${units[at]})` : ""}`);

/** @type {(from: number, to: number) => number} the shortest turn between two lines, in degrees */
export const lineTurn = (from, to) => to - from - 180 * Math.round((to - from) / 180);

/** @type {(points: number[][]) => number[]} left, right, bottom and top */
export const boundsOf = (points) =>
  [0, 1].flatMap((axis) => [Math.min, Math.max].map((end) => end(...points.map((point) => point[axis]))));

/**
 * @param {import("#charts/scripts/figure.js").Figure} figure
 * @returns {object} a Solution of clouds.py, with its points, under the scaling that the page is in
 */
export function scaledCloud({ content, table }) {
  const solution = content.solutions[table.state.scaling];
  const points = content.centered.map((row) => row.map((value, at) => value / solution.scale[at]));
  const units = content.units.map((unit) => (table.model.standardized ? "standardized" : unit));
  const covariance = (a, b) =>
    dotProduct(
      solution.covariance.map((row) => dotProduct(row, a)),
      b,
    );
  return {
    ...solution,
    points,
    titles: axisTitles(content.names, units),
    radius: Math.max(...points.map((point) => Math.hypot(...point))),
    total: solution.eigenvalues.reduce((sum, value) => sum + value),
    covariance,
    variance: (direction) => Math.max(0, covariance(direction, direction)),
  };
}

/**
 * @param {import("#charts/scripts/figure.js").Figure} figure
 * @returns {(sketch: import("#charts/sketch/sketch.js").Sketch, points: number[][], look?: {size?: number, alpha?: number}) => void}
 *   draws each row in its group's color and shape. A third coordinate, from -1 to 1, makes nearer rows larger
 */
export function rowPainter({ content, table }) {
  const swatches = [...fromTemplate(`pca-legend${table.index}`).querySelectorAll("path")];
  const shapes = swatches.map((swatch) => new Path2D(swatch.getAttribute("d")));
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
      context.fillStyle = table.styles.groupColors[content.groups[row]];
      context.fill(shapes[content.groups[row]]);
    });
    context.restore();
  };
}

/**
 * Call back at first, and then only when the scaling changes, so that coming back to a slide keeps the reader's work.
 * @param {import("#charts/scripts/figure.js").Figure} figure
 * @param {() => void} start
 */
export function onScaling(figure, start) {
  let scaling = null;
  const check = () => {
    if (scaling === figure.table.state.scaling) return;
    scaling = figure.table.state.scaling;
    start();
  };
  check();
  figure.on(["scaling"], check);
}
