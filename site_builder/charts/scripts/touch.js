// Telling a finger that works a figure from one that scrolls the page.

const FINGER = 28; // pixels from a handle within which a finger has hold of it
const SLIP = 10; // pixels that a tap may wander

/**
 * A finger works a figure if it starts on a handle, taps, or moves sideways, where nothing scrolls. Any other swipe is
 * left to the page. The element needs `touch-action: pan-y`. Call this before adding listeners of your own.
 * @param {HTMLElement} element
 * @param {(event: PointerEvent) => number} gapToHandle in pixels
 * @returns {(event: PointerEvent) => boolean} whether to act on a pointerdown, pointermove or pointerup
 */
export function watchTouches(element, gapToHandle) {
  let start = [0, 0];
  let [holds, wandered] = [false, false];
  element.addEventListener("pointerdown", (event) => {
    start = [event.clientX, event.clientY];
    [holds, wandered] = [event.pointerType === "touch" && gapToHandle(event) < FINGER, false];
  });
  element.addEventListener("pointermove", ({ clientX, clientY }) => {
    const [across, down] = [Math.abs(clientX - start[0]), Math.abs(clientY - start[1])];
    if (wandered || Math.hypot(across, down) < SLIP) return;
    wandered = true;
    holds ||= across > down;
  });
  // `touch-action` covers a whole element, and a handle is only a part of a drawing.
  element.addEventListener("touchmove", (event) => holds && event.cancelable && event.preventDefault(), {
    passive: false,
  });
  return ({ type, pointerType }) =>
    type === "pointerup" ? pointerType === "touch" && !holds && !wandered : pointerType !== "touch" || holds;
}
