// What these figures share: the rotated components' names, shaded cells, and the choice of two components.

import { wholeIn } from "#charts/scripts/settings.js";
import { findAll, htmlElement } from "#static/core/dom.js";
import { componentName } from "#static/core/format.js";
import { gettext } from "#static/core/language.js";

/** @import { Figure } from "#charts/scripts/figure.js" */

/** @type {(component: number) => string} of one counted from 0 */
export const rotatedName = (component) => gettext("RC{number}", { number: String(component + 1) });

/** @type {(component: number, rotated: boolean) => string} */
export const nameOf = (component, rotated) => (rotated ? rotatedName : componentName)(component);

/**
 * A column's heading, which says what kind of loading it holds.
 * @param {string} component
 * @param {boolean} oblique
 * @returns {string}
 */
export function loadingHeading(component, oblique) {
  if (oblique) return gettext("{component} pattern coefficient", { component });
  return gettext("{component} correlation", { component });
}

/**
 * @param {HTMLElement} cell
 * @param {number} loading
 * @param {number} cutoff
 */
export function shade(cell, loading, cutoff) {
  cell.className = `loading ${loading < 0 ? "negative" : "positive"}${Math.abs(loading) < cutoff ? " faint" : ""}`;
  cell.style.setProperty("--size", Math.min(1, Math.abs(loading)).toFixed(2));
}

/**
 * Keep the lists for the two axes filled, and on different components.
 * @param {Pick<Figure, "element" | "settings" | "on"> & {params: {across: number, up: number}}} figure
 * @param {() => string[]} names of the components
 * @returns {() => number[]} mends the parameters after a change, and gives the pair
 */
export function pairChooser(figure, names) {
  const { element, params } = figure;
  const lists = findAll(element, ".figure-tools select", HTMLSelectElement);
  const opening = [params.across, params.up];
  let pair = opening;
  figure.settings.keep(params, { across: wholeIn(0), up: wholeIn(0) });
  figure.on(["restart"], () => (pair = opening.toReversed()));
  return () => {
    const choices = names();
    const wanted = [params.across, params.up];
    pair = wanted[0] === wanted[1] ? pair.toReversed() : wanted;
    if (Math.max(...pair) >= choices.length) pair = [0, 1];
    [params.across, params.up] = pair;
    lists.forEach((list, axis) => {
      if (list.textContent !== choices.join("")) {
        list.replaceChildren(
          ...choices.map((textContent, at) => htmlElement("option", { textContent, value: `${at}` })),
        );
      }
      list.value = String(pair[axis]);
    });
    return pair;
  };
}
