// Features as arrows' tips in a sketch: names that never overlap, and lighting the one that is pointed at.

/** @import { Sketch } from "#charts/sketch/sketch.js" */
/** @import { Store } from "#static/core/store.js" */

/** @typedef {{point: number[], text: string, color: string, bold?: boolean}} Tip */

const SIZE = 12;
const REACH = 14; // pixels
const TURNS = [0, 1, -1, 2, -2, 3, -3, 4].map((eighths) => (eighths * Math.PI) / 4);
const GAPS = [4, 15, 28]; // pixels from a tip to its name

/**
 * Write each name at the nearest free place, the first ones first. One that finds none is left out.
 * @param {Sketch} sketch
 * @param {Tip[]} tips
 */
export function nameTips(sketch, tips) {
  const taken = tips.map(({ point }) => [...sketch.toPixel(point), 3, 3]);
  /** @param {number[]} box its center, and half its width and height */
  const isFree = ([x, y, across, up]) =>
    Math.min(x - across, y - up, sketch.width - x - across, sketch.height - y - up) >= 0 &&
    taken.every((other) => Math.abs(x - other[0]) >= across + other[2] || Math.abs(y - other[1]) >= up + other[3]);
  for (const { point, text, color, bold = false } of tips) {
    sketch.context.font = `${bold ? 650 : 400} ${SIZE}px ${sketch.font}`;
    const [across, up] = [sketch.context.measureText(text).width / 2 + 1, SIZE / 2];
    const [x, y] = sketch.toPixel(point);
    const outward = Math.atan2(point[1], point[0]);
    const boxes = GAPS.flatMap((gap) =>
      TURNS.map((turn) => {
        const [right, above] = [Math.cos(outward + turn), Math.sin(outward + turn)];
        const [toSide, toTop] = [right, above].map((part) => Math.max(-1, Math.min(1, 1.6 * part)));
        return [x + toSide * across + right * gap, y - toTop * up - above * gap, across, up];
      }),
    );
    const choice = boxes.findIndex(isFree);
    if (choice < 0) continue;
    taken.push(boxes[choice]);
    const place = sketch.toPoint(boxes[choice]);
    if (choice >= TURNS.length) {
      const nearest = Math.max(boxes[choice][0] - across, Math.min(boxes[choice][0] + across, x));
      sketch.path([point, sketch.toPoint([nearest, boxes[choice][1]])], { color: "muted", dash: [1, 3] });
    }
    sketch.label(text, place, { color, bold, size: SIZE });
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
