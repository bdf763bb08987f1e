import { defineFigure } from "../core/figure.js";
import { addProbe } from "../core/probe.js";
import { addRowNames } from "../core/row-names.js";

/** @param {import("../core/figure.js").Figure} figure whose template is, or extends, the projection's */
export function projectionBehavior(figure) {
  const { element, table } = figure;
  figure.on(["model", "ellipses"], () => {
    const strip = table.model.axes[1] < 0;
    element.querySelector('[data-shown="strip"]').hidden = !strip || !table.rows;
    element.querySelector('[data-shown="ellipses"]').hidden = strip || !table.state.ellipses;
  });
  addProbe(figure);
}

defineFigure("projection", (figure) => {
  projectionBehavior(figure);
  addRowNames(figure);
});
