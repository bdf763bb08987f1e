// Features as arrows' tips in a sketch: their names, and lighting the one that is pointed at.

import { placeNames } from "#charts/scripts/placing.js";
import { measured } from "#charts/scripts/row-names.js";
import { memoize } from "#static/core/values.js";

/** @import { Sketch } from "#charts/sketch/sketch.js" */
/** @import { Store } from "#static/core/store.js" */

/**
 * @typedef {object} Tip
 * @property {number[]} point
 * @property {string} text
 * @property {string} color none keeps its place free
 * @property {boolean} [bold]
 * @property {boolean} [isAxis]
 * @property {boolean} [passing] it is named only while it is lit, and must not move the others
 * @property {Py.datasets.NameForm[]} [forms]
 */

const REACH = 14; // pixels
const NARROW_SKETCH = 400;
/** @type {(sketch: Sketch) => {key: string, placed: Py.datasets.PlacedName[]}} so that a film places its names once */
const lastOf = memoize(() => ({ key: "", placed: [] }));

/**
 * Write the names where they cover no other, and none of the lines from the origin to `ends`.
 * @param {Sketch} sketch
 * @param {Tip[]} tips
 * @param {number[][]} ends
 */
export function nameTips(sketch, tips, ends) {
  const { width, height, origin } = sketch;
  const size = width < NARROW_SKETCH ? 11 : 12;
  const names = tips.map(({ point, text, forms, passing, isAxis }, index) => {
    const [x, y] = sketch.toPixel(point);
    const toward = Math.atan2(-point[1], point[0]);
    return measured(isAxis ? "axis" : passing ? "center" : "feature", text, { x, y }, { index, size, toward, forms });
  });
  const arrows = ends.map((end) => [...origin, ...sketch.toPixel(end)]);
  const scene = { width, height, arrows, points: arrows.map((arrow) => arrow.slice(2)) };
  const [last, key] = [lastOf(sketch), JSON.stringify([names, scene])];
  if (key !== last.key) Object.assign(last, { key, placed: placeNames(names, scene) });
  for (const { index, lines, box, leader } of last.placed) {
    const { color, bold } = tips[index];
    if (!color) continue;
    if (leader) {
      const line = [leader.slice(0, 2), leader.slice(2)].map((pixel) => sketch.toPoint(pixel));
      sketch.path(line, { color: "muted", dash: [1, 3] });
    }
    lines.forEach((line, at) => {
      const middle = sketch.toPoint([(box[0] + box[2]) / 2, box[1] + (at + 0.5) * (size + 1)]);
      sketch.label(line, middle, { color, bold, size });
    });
  }
}

/**
 * @param {Sketch} sketch
 * @param {Store} store
 * @param {() => [feature: number, point: number[]][]} tips
 */
export function lightTips(sketch, store, tips) {
  /** @param {PointerEvent} event */
  function light(event) {
    const [x, y] = sketch.pointOf(event);
    let [lit, nearest] = [-1, REACH / sketch.unit[0]];
    for (const [feature, point] of tips()) {
      const distance = Math.hypot(point[0] - x, point[1] - y);
      if (distance < nearest) [lit, nearest] = [feature, distance];
    }
    if (lit !== store.state.lit) store.set({ lit });
  }
  sketch.element.addEventListener("pointermove", light);
  sketch.element.addEventListener("pointerdown", light);
  // A finger leaves as it lifts, and what it lit should stay.
  sketch.element.addEventListener(
    "pointerleave",
    ({ pointerType }) => pointerType === "touch" || store.set({ lit: -1 }),
  );
}
