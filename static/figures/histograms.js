import { setText } from "../core/dom.js";
import { defineFigure } from "../core/figure.js";

defineFigure("histograms", (figure) => {
  const { content, element, table } = figure;
  const select = element.querySelector("select");
  select.addEventListener("input", () => table.set({ examined: Number(select.value) }));
  // No state has this key, so it runs only when the figure is shown.
  if (content.pinned) figure.on(["entered"], () => table.set({ examined: content.opening }));
  figure.on(["examined"], () => {
    select.value = table.state.examined in content.shown ? table.state.examined : content.opening;
    const shown = (figure.params.shown = content.shown[select.value]);
    setText(element.querySelector("output"), shown.reading);
  });
});
