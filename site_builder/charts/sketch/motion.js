// Dragging, keys and animation, for figures that the reader moves by hand.

import { watchTouches } from "../scripts/touch.js";

/** @import { Sketch } from "./sketch.js" */

const calm = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * @param {number} from
 * @param {number} to
 * @param {number} part from 0 to 1
 * @returns {number} exactly `to` at 1
 */
export function blend(from, to, part) {
  return from * (1 - part) + to * part;
}

/** One animation at a time. For a reader who asks for less motion, each jumps to its end. */
export class Motion {
  request = 0;

  /**
   * @param {number} duration in milliseconds
   * @param {(part: number) => void} show called with eased parts, and with 1 last
   */
  play(duration, show) {
    this.stop();
    if (calm.matches) return show(1);
    const start = performance.now();
    const frame = () => {
      const part = Math.min(1, (performance.now() - start) / duration);
      if (part < 1) this.request = requestAnimationFrame(frame);
      show((1 - Math.cos(Math.PI * part)) / 2);
    };
    this.request = requestAnimationFrame(frame);
  }

  stop() {
    cancelAnimationFrame(this.request);
  }
}

/**
 * Follow one mouse button, pen or finger.
 * @param {Sketch} sketch
 * @param {(point: number[], before: ?number[]) => void} move `before` is null at the press
 * @param {(point: number[]) => number} [gapToHandle] in the data's units; see scripts/touch.js
 */
export function onDrag(sketch, move, gapToHandle = () => Infinity) {
  const { element } = sketch;
  const isMeant = watchTouches(element, (event) => gapToHandle(sketch.pointOf(event)) * sketch.unit[0]);
  /** @type {?number} */
  let pointer = null;
  /** @type {?number[]} */
  let before = null;
  /** @param {PointerEvent} event */
  const follow = (event) => {
    if (event.pointerId !== pointer || !isMeant(event)) return;
    const point = sketch.pointOf(event);
    move(point, before);
    before = point;
  };
  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || pointer !== null) return;
    [pointer, before] = [event.pointerId, null];
    element.setPointerCapture(pointer);
    element.classList.add("held");
    follow(event);
  });
  element.addEventListener("pointermove", follow);
  element.addEventListener("pointerup", follow);
  element.addEventListener("lostpointercapture", (event) => {
    if (event.pointerId !== pointer) return;
    pointer = null;
    element.classList.remove("held");
  });
  element.classList.add("draggable");
}

/**
 * @param {HTMLElement} element
 * @param {(step: number[]) => void} move gets steps right and up, which Shift makes ten times as long
 */
export function onArrows(element, move) {
  /** @type {Record<string, number[]>} */
  const steps = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
  element.addEventListener("keydown", (event) => {
    if (!(event.key in steps) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    move(steps[event.key].map((step) => (event.shiftKey ? 10 * step : step)));
  });
}
