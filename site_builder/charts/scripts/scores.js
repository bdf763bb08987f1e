// What the plots of the rows' scores share.

import { addProbe } from "./probe.js";

/** @param {import("./figure.js").Figure} figure whose template is, or extends, the projection's */
export function projectionBehavior(figure) {
  const { element, table } = figure;
  figure.on(["model", "ellipses"], () => {
    const strip = table.model.axes[1] < 0;
    element.querySelector('[data-shown="strip"]').hidden = !strip || !table.rows;
    element.querySelector('[data-shown="ellipses"]').hidden = strip || !table.state.ellipses;
  });
  addProbe(figure);
}
