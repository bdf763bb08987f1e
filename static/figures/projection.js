import { defineFigure } from "../core/figure.js";
import { addProbe } from "../core/probe.js";

defineFigure("projection", (figure) => {
  const { element, table } = figure;
  figure.on(["model", "ellipses"], () => {
    const strip = table.model.axes[1] < 0;
    element.querySelector('[data-shown="strip"]').hidden = !strip || !table.rows;
    element.querySelector('[data-shown="ellipses"]').hidden = strip || !table.state.ellipses;
  });
  addProbe(figure);
});
