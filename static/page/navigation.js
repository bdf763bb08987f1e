// Buttons, links, keys and the browser's history all turn slides.

import { closest, find, findAll } from "../core/dom.js";
import { plan } from "../core/packs.js";
import { splitAddress } from "./address.js";
import { lesson, openAddress, openSlide } from "./lesson.js";
import { isPresenting } from "./presenting.js";

/** @type {Record<string, number>} */
const ARROW_STEPS = { ArrowRight: 1, ArrowLeft: -1 };
/** @type {Record<string, number>} */
const PAGE_STEPS = { PageDown: 1, PageUp: -1 };
const TYPED_IN = 'dialog, textarea, input:not([type="checkbox"], [type="radio"], [type="range"])';
const PRESSED_BY_SPACE = "button, summary, input, select";
const TAKES_ARROWS = "select, textarea, input, dialog, math, .scroller, .rebuilt, .stepper";

const isAlone = () => document.body.classList.contains("single-figure");

/** The control that had the focus may have gone with the old slide. */
function keepFocus() {
  const { activeElement } = document;
  if (!activeElement?.matches("[data-step]:enabled")) {
    find(document, ".slide.current h2").focus({ preventScroll: true });
  }
}

/** @param {number} step */
function turn(step) {
  if (!plan.slides[lesson.index + step] || isAlone()) return;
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

/** @param {KeyboardEvent} event */
const isModified = (event) => event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;

/** Whether a control has the focus only because it was clicked, so that the next key is not meant for it. */
let clickedLast = false;
document.addEventListener("pointerdown", () => (clickedLast = true), true);
document.addEventListener("keydown", ({ key }) => (clickedLast &&= key !== "Tab"), true);

/**
 * A clicker sends Page Up and Page Down, or else arrows or Space.
 * @param {KeyboardEvent} event
 * @returns {number | undefined} the step, if this key turns the slide whatever has the focus
 */
function clickerStep(event) {
  if (closest(event, "dialog") && !isPresenting()) return undefined;
  if (event.key in PAGE_STEPS) return PAGE_STEPS[event.key];
  if (!isPresenting() || closest(event, TYPED_IN)) return undefined;
  if (event.key === " ") return clickedLast || !closest(event, PRESSED_BY_SPACE) ? 1 : undefined;
  return clickedLast ? ARROW_STEPS[event.key] : undefined;
}

// In the capture phase, before a slider, a list or a figure can take the key.
document.addEventListener(
  "keydown",
  (event) => {
    const step = isModified(event) || isAlone() ? undefined : clickerStep(event);
    if (!step) return;
    event.preventDefault();
    event.stopPropagation();
    document.querySelector("dialog")?.close();
    turn(step);
  },
  true,
);

/**
 * Arrows move along a switch's buttons and choose, as among radio buttons. Among checkboxes they only move.
 * @param {HTMLElement} group
 * @param {number} step
 */
function moveWithin(group, step) {
  const choices = findAll(group, ":is(button, input):enabled");
  const at = choices.findIndex((choice) => choice === document.activeElement);
  const next = choices.at((at + step) % choices.length);
  next?.focus();
  if (next?.matches('[aria-pressed="false"]')) next.click();
}

document.addEventListener("keydown", (event) => {
  const step = ARROW_STEPS[event.key];
  if (!step || event.defaultPrevented || isModified(event)) return;
  const group = closest(event, ".segmented, .switches");
  if (!group && closest(event, TAKES_ARROWS)) return;
  event.preventDefault();
  if (group) moveWithin(group, step);
  else turn(step);
});

window.addEventListener("hashchange", () => openAddress(location.hash));
