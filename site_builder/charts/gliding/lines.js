// The glide of a table whose lines are features, each with a bar.

import { findAll } from "#static/core/dom.js";
import { EASED_CSS, GLIDE_MS, glides, mayGlide } from "./pace.js";

/** @type {(body: HTMLElement) => {line: HTMLElement, bar: HTMLElement, top: number, left: number, width: number}[]} */
function measure(body) {
  const frame = body.getBoundingClientRect();
  const zoom = frame.width / body.offsetWidth;
  return findAll(body, "tr[data-feature]").flatMap((line) =>
    findAll(line, "i").map((bar) => {
      const { top, left, width } = bar.getBoundingClientRect();
      return { line, bar, top: (top - frame.top) / zoom, left: (left - frame.left) / zoom, width: width / zoom };
    }),
  );
}

/**
 * @param {HTMLElement} body
 * @param {() => void} relist makes its lines anew
 */
export function glideLines(body, relist) {
  const before = new Map(mayGlide() ? measure(body).map((old) => [old.line.dataset.feature, old]) : []);
  relist();
  if (!before.size) return;
  const timing = { duration: GLIDE_MS, easing: EASED_CSS };
  const animations = measure(body).flatMap(({ line, bar, top, left, width }) => {
    const old = before.get(line.dataset.feature);
    if (!old) return line.animate({ opacity: [0, 1] }, timing);
    const stretch = { translate: [`${old.left - left}px`, "0"], width: [`${old.width}px`, `${width}px`] };
    return [line.animate({ translate: [`0 ${old.top - top}px`, "0 0"] }, timing), bar.animate(stretch, timing)];
  });
  const glide = { finish: () => animations.forEach((animation) => animation.finish()) };
  glides.add(glide);
  Promise.allSettled(animations.map(({ finished }) => finished)).then(() => glides.delete(glide));
}
