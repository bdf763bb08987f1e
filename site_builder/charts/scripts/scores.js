// What the plots of the rows' scores share.

import { find } from "#static/core/dom.js";
import { addProbe } from "./probe.js";

/** @import { Figure } from "./figure.js" */

/** @param {Figure} figure whose template extends scores.html */
export function projectionBehavior(figure) {
  const { dataset, element, store } = figure;
  figure.on(["model", "ellipses"], () => {
    const strip = store.model.axes[1] < 0;
    find(element, '[data-shown="strip"]').hidden = !strip || !dataset.drawnCount;
    find(element, '[data-shown="ellipses"]').hidden = strip || !store.state.ellipses;
  });
  addProbe(figure);
}
