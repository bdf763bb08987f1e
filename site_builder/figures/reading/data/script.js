import { defineFigure } from "#charts/scripts/figure.js";
import { lightElements } from "#charts/scripts/lighting.js";
import { find, findAll, setText } from "#static/core/dom.js";
import { componentName, formatNumber } from "#static/core/format.js";

defineFigure("data", (figure) => {
  const { element, store } = figure;
  const lines = findAll(element, "tbody tr");
  figure.on(["model", "lit"], lightElements(element, store));
  figure.on(["model"], () => {
    const { model } = store;
    model.axes.forEach((component, axis) => {
      /** @type {(line: Element, text: string) => void} */
      const write = (line, text) => setText(findAll(line, ".score")[axis], component < 0 ? "–" : text);
      write(find(element, "thead"), componentName(component));
      for (const line of lines)
        write(line, formatNumber(model.scores(component)[Number(line.dataset.row)], model.spread));
    });
  });
  for (const line of lines) {
    const row = Number(line.dataset.row);
    line.addEventListener("pointerenter", () => store.set({ hovered: row, probe: store.model.pointOf(row) }));
    figure.on(["hovered"], () => line.classList.toggle("lit", store.state.hovered === row));
  }
});
