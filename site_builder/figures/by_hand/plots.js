// Graph paper and histograms, which several sketches share.

import { formatNumber, roundedAsShown } from "#static/core/format.js";
import { localNumber } from "#static/core/language.js";
import { clamp } from "#static/core/values.js";
import { times, unitVector } from "./vectors.js";

/** @import { Sketch } from "#charts/sketch/sketch.js" */
/** @import { CloudFigure } from "./cloud.js" */

const GRID_PIXELS = 55;
const TITLE_PIXELS = 130;
const BINS = 41;

/**
 * Two parts and their total, rounded so that the numbers shown add up.
 * @param {number} first
 * @param {number} total
 * @param {number} spread sets the decimals
 * @returns {string[]}
 */
export function additionTexts(first, total, spread) {
  const [part, whole] = [first, total].map((value) => roundedAsShown(value, spread));
  return [part, whole - part, whole].map((value) => formatNumber(value, spread));
}

/**
 * A square grid, with numbered axes through the origin.
 * @param {Sketch} sketch
 * @param {string[]} titles
 * @param {{turn?: number}} [look] `turn` is in degrees
 */
export function drawPaper(sketch, titles, { turn = 0 } = {}) {
  const least = GRID_PIXELS / sketch.unit[0];
  const power = 10 ** Math.floor(Math.log10(least));
  const step = power * ([1, 2, 5].find((size) => size * power >= least) ?? 10);
  const count = Math.ceil(Math.hypot(sketch.width, sketch.height) / sketch.unit[0] / step);
  const axes = [unitVector(turn), unitVector(turn + 90)];
  /** @type {(axis: number, along: number, across: number) => number[]} */
  const at = (axis, along, across) => axes[axis].map((entry, i) => step * (entry * along + axes[1 - axis][i] * across));
  const ticks = Array.from({ length: 2 * count + 1 }, (_, index) => index - count);
  for (const axis of [0, 1]) {
    for (const tick of ticks) sketch.path([at(axis, tick, -count), at(axis, tick, count)], { color: "grid" });
  }
  for (const axis of [0, 1]) {
    sketch.path([at(axis, -count, 0), at(axis, count, 0)], { color: "muted", alpha: 0.55 });
    /** @param {number[]} point */
    const inside = (point) => {
      const [x, y] = sketch.toPixel(point);
      return x > 14 && x < sketch.width - 14 && y > 26 && y < sketch.height - 10;
    };
    const end = edgePoint(sketch, axes[axis], 0);
    // A slanted axis runs through its own title, which takes the place of its last numbers.
    const last = turn && !axis ? (Math.hypot(...end) - TITLE_PIXELS / sketch.unit[0]) / step : count;
    for (const tick of ticks.filter((tick) => tick && tick < last && inside(at(axis, tick, 0)))) {
      const text = localNumber(String(Number((tick * step).toPrecision(6))));
      sketch.label(text, at(axis, tick, 0), { toward: times(axes[1 - axis], -0.8) });
    }
    sketch.label(titles[axis], end, { color: "ink", size: 12, toward: times(axes[1 - axis], axis ? 1 : -2.1) });
  }
}

/**
 * @param {Sketch} sketch
 * @param {number[]} direction a unit vector
 * @param {number} margin in pixels
 * @returns {number[]} where a ray from the origin leaves the canvas
 */
export function edgePoint(sketch, direction, margin) {
  const [left, top] = sketch.toPoint([margin, margin]);
  const [right, bottom] = sketch.toPoint([sketch.width - margin, sketch.height - margin]);
  const [x, y] = direction;
  return times(direction, Math.min(Math.abs((x > 0 ? right : left) / x), Math.abs((y > 0 ? top : bottom) / y)));
}

/**
 * A histogram stacked by group. A row is shared between its two nearest bins, so that the bars move smoothly.
 * @param {Sketch} sketch
 * @param {CloudFigure} figure
 * @param {number[]} values one for each row
 * @param {number} reach the axis runs this far either side of zero
 */
export function drawHistogram(sketch, { data: { cloud }, dataset }, values, reach) {
  const colors = dataset.styles.colors;
  const counts = colors.map(() => new Float64Array(BINS + 1));
  values.forEach((value, row) => {
    const place = clamp((value / reach + 1) / 2, 0, 1) * (BINS - 1);
    counts[cloud.groups[row]][Math.floor(place)] += 1 - (place % 1);
    counts[cloud.groups[row]][Math.floor(place) + 1] += place % 1;
  });
  const tallest = Math.max(...counts[0].map((_, bin) => counts.reduce((sum, group) => sum + group[bin], 0)));
  sketch.stretch([-0.5, BINS - 0.5, 0, Math.max(tallest, values.length / 6)], [4, 1, 2, 1]);
  for (let bin = 0; bin < BINS; bin++) {
    let base = 0;
    counts.forEach((group, index) => {
      if (!group[bin]) return;
      const [left, right, top] = [bin - 0.42, bin + 0.42, base + group[bin]];
      sketch.path(
        [
          [left, base],
          [left, top],
          [right, top],
          [right, base],
        ],
        { fill: colors[index], alpha: 0.9 },
      );
      base = top;
    });
  }
  sketch.path(
    [
      [-0.5, 0],
      [BINS - 0.5, 0],
    ],
    { color: "muted" },
  );
}
