// Numbers beside a sketch.

import { findAll, setText } from "#static/core/dom.js";

/**
 * Fill the elements that have these `data-readout` names. A share also sets the length of a bar.
 * @param {{element: HTMLElement}} figure
 * @param {Record<string, string>} texts
 * @param {Record<string, number>} [shares] by `data-bar` name
 */
export function showReadouts({ element }, texts, shares = {}) {
  for (const [name, text] of Object.entries(texts)) {
    for (const readout of findAll(element, `[data-readout="${name}"]`)) setText(readout, text);
  }
  for (const [name, share] of Object.entries(shares)) {
    for (const bar of findAll(element, `[data-bar="${name}"]`)) bar.style.width = `${100 * share}%`;
  }
}
