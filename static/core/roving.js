// A long list of buttons as one stop of the Tab key.

import { clamp } from "./values.js";

/**
 * The arrows, Home and End move among them.
 * @param {HTMLElement[]} buttons
 * @param {Record<string, number>} steps by key
 */
export function rove(buttons, steps) {
  /** @type {Record<string, number>} */
  const moves = { ...steps, Home: -Infinity, End: Infinity };
  /** @param {number} stop */
  const stopAt = (stop) => buttons.forEach((button, at) => (button.tabIndex = at === stop ? 0 : -1));
  buttons.forEach((button, at) => {
    button.addEventListener("focus", () => stopAt(at));
    button.addEventListener("keydown", (event) => {
      if (!(event.key in moves) || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      buttons[clamp(at + moves[event.key], 0, buttons.length - 1)].focus();
    });
  });
  stopAt(0);
}
