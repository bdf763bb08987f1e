// Buttons, links, keys and the browser's history all turn slides.

import { closest, find } from "../core/dom.js";
import { plan } from "../core/packs.js";
import { splitAddress } from "./address.js";
import { lesson, openAddress, openSlide } from "./lesson.js";

/** @type {Record<string, number>} */
const KEY_STEPS = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 };

/** The control that had the focus may have gone with the old slide. */
function keepFocus() {
  const { activeElement } = document;
  if (!activeElement?.matches("[data-step]:enabled")) {
    find(document, ".slide.current h2").focus({ preventScroll: true });
  }
}

/** @param {number} step */
function turn(step) {
  if (!plan.slides[lesson.index + step] || document.body.classList.contains("single-figure")) return;
  openSlide(lesson.index + step);
  keepFocus();
}

document.addEventListener("click", (event) => {
  const button = closest(event, "[data-step]");
  const hash = closest(event, 'a[href^="#"]')?.getAttribute("href");
  if (button) turn(Number(button.dataset.step));
  // Followed here, since in a notebook's frame the link would load the notebook's own address.
  else if (hash && !event.ctrlKey && !event.metaKey && plan.slides.some(({ id }) => id === splitAddress(hash).id)) {
    event.preventDefault();
    openAddress(hash, true);
    keepFocus();
  }
});

document.addEventListener("keydown", (event) => {
  const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
  const taken = closest(event, 'select, textarea, dialog, .scroller, input:not([type="checkbox"])');
  if (!(event.key in KEY_STEPS) || event.defaultPrevented || modified || taken) return;
  event.preventDefault();
  turn(KEY_STEPS[event.key]);
});

window.addEventListener("hashchange", () => openAddress(location.hash));
