// The glide of a table whose lines are features, each with its bars.

import { findAll } from "#static/core/dom.js";
import { EASED_CSS, GLIDE_MS, glides, mayGlide } from "./pace.js";

/** @typedef {{left: number, width: number}} Extent */

/**
 * @param {HTMLElement} body
 * @returns {Map<string | undefined, {line: HTMLElement, top: number, bars: [HTMLElement, Extent][]}>} the lines on the screen
 */
function measure(body) {
  const frame = body.getBoundingClientRect();
  const zoom = frame.width / body.offsetWidth;
  /** @type {(bar: HTMLElement) => [HTMLElement, Extent]} */
  const extentOf = (bar) => {
    const { left, width } = bar.getBoundingClientRect();
    return [bar, { left: (left - frame.left) / zoom, width: width / zoom }];
  };
  return new Map(
    findAll(body, "tr[data-feature]").flatMap((line) => {
      const { top, bottom } = line.getBoundingClientRect();
      if (bottom < 0 || top > innerHeight) return [];
      return [[line.dataset.feature, { line, top: (top - frame.top) / zoom, bars: findAll(line, "i").map(extentOf) }]];
    }),
  );
}

/**
 * @param {HTMLElement} body
 * @param {() => void} relist makes its lines anew
 */
export function glideLines(body, relist) {
  const before = mayGlide() ? measure(body) : null;
  relist();
  if (!before?.size) return;
  const timing = { duration: GLIDE_MS, easing: EASED_CSS };
  const animations = [...measure(body)].flatMap(([feature, { line, top, bars }]) => {
    const old = before.get(feature);
    if (!old) return line.animate({ opacity: [0, 1] }, timing);
    const stretches = bars.map(([bar, { left, width }], at) => {
      const [, was] = old.bars[at];
      return bar.animate({ translate: [`${was.left - left}px`, "0"], width: [`${was.width}px`, `${width}px`] }, timing);
    });
    return [line.animate({ translate: [`0 ${old.top - top}px`, "0 0"] }, timing), ...stretches];
  });
  const glide = { finish: () => animations.forEach((animation) => animation.finish()) };
  glides.add(glide);
  Promise.allSettled(animations.map(({ finished }) => finished)).then(() => glides.delete(glide));
}
