// Dragging a box to mark rows. A mouse can always drag; a finger drags once "Mark rows" is pressed.

import { setAttributes, setPressed, setText, svgElement } from "#static/core/dom.js";
import { gettext, ngettext } from "#static/core/language.js";

/** @import { Figure } from "./figure.js" */

const SMALLEST_DRAG = 5;

/**
 * @param {Figure} figure
 * @param {(corner: number[]) => ?number[][]} pixelsFrom [row, x, y] of the rows that a box begun there can hold
 * @returns {{stretch: (from: number[], to: number[]) => void, dragged: () => boolean}}
 */
export function addBrush(figure, pixelsFrom) {
  const { chart, dataset, store } = figure;
  const button = figure.element.querySelector('[data-action="brush"]');
  const box = svgElement("rect", { class: "brush-box", visibility: "hidden" }, chart.overlay);
  let armed = false;
  /** @type {?number[]} */
  let corner = null;
  let dragged = false;

  /** @type {(from: number[], to: number[]) => void} */
  function stretch(from, to) {
    const [x, y] = [0, 1].map((axis) => Math.min(from[axis], to[axis]));
    const [width, height] = [0, 1].map((axis) => Math.abs(from[axis] - to[axis]));
    setAttributes(box, { x, y, width, height, visibility: "visible" });
    const brushed = new Array(dataset.drawnCount).fill(0);
    for (const [row, px, py] of pixelsFrom(from) ?? []) {
      brushed[row] = Number(px >= x && px <= x + width && py >= y && py <= y + height);
    }
    store.set({ brushed: brushed.includes(1) ? brushed : null });
  }

  function label() {
    if (!button) return;
    const count = store.state.brushed?.filter(Boolean).length;
    // Translators: A button that unmarks so many rows.
    setText(button, count ? ngettext("Clear {count} marked", "Clear {count} marked", count) : gettext("Mark rows"));
    setPressed(button, armed);
    button.classList.toggle("clears", Boolean(count));
    chart.element.classList.toggle("brushing", armed);
  }

  if (button) {
    button.addEventListener("click", () => {
      armed = !armed && !store.state.brushed;
      store.set({ brushed: null });
      label();
    });
    chart.element.addEventListener("pointerdown", (event) => {
      dragged = false;
      if (event.button === 0 && (armed || event.pointerType === "mouse")) corner = chart.pixelOf(event);
    });
    chart.element.addEventListener("pointermove", (event) => {
      if (!corner || !event.buttons) return;
      const pixel = chart.pixelOf(event);
      dragged ||= Math.hypot(pixel[0] - corner[0], pixel[1] - corner[1]) > SMALLEST_DRAG;
      if (!dragged) return;
      chart.element.setPointerCapture(event.pointerId);
      stretch(corner, pixel);
    });
    for (const name of ["pointerup", "pointercancel", "keyup"]) {
      chart.element.addEventListener(name, () => {
        corner = null;
        box.setAttribute("visibility", "hidden");
      });
    }
    figure.on(["brushed"], label);
  }
  return { stretch, dragged: () => dragged };
}
