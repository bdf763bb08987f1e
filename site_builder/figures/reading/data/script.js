import { defineFigure } from "#charts/scripts/figure.js";
import { lightElements } from "#charts/scripts/lighting.js";
import { setText } from "#static/core/dom.js";
import { formatNumber } from "#static/core/format.js";

defineFigure("data", (figure) => {
  const { element, table } = figure;
  const lines = [...element.querySelectorAll("tbody tr")];
  figure.on(["model", "lit"], lightElements(element, table));
  figure.on(["model"], () => {
    const { model } = table;
    model.axes.forEach((component, axis) => {
      const write = (line, text) => setText(line.querySelectorAll(".score")[axis], component < 0 ? "–" : text);
      const spread = Math.sqrt(model.eigenvalues[model.axes[0]]);
      write(element.querySelector("thead"), `PC${component + 1}`);
      for (const line of lines) write(line, formatNumber(model.scores(component)[line.dataset.row], spread));
    });
  });
  for (const line of lines) {
    const row = Number(line.dataset.row);
    line.addEventListener("pointerenter", () => table.set({ hovered: row, probe: table.model.pointOf(row) }));
    figure.on(["hovered"], () => line.classList.toggle("lit", table.state.hovered === row));
  }
});
