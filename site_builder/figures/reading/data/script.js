import { addFeatureFinder, extraFeature } from "#charts/scripts/feature-finder.js";
import { defineFigure } from "#charts/scripts/figure.js";
import { lightElements } from "#charts/scripts/lighting.js";
import { find, findAll, htmlElement, setPressed, setText } from "#static/core/dom.js";
import { componentName, formatNumber } from "#static/core/format.js";
import { gettext } from "#static/core/language.js";
import { rove } from "#static/core/roving.js";
import { formatValue } from "#static/core/units.js";
import { required } from "#static/core/values.js";

/** @import { Figure } from "#charts/scripts/figure.js" */

/**
 * Give the feature that the reader has found a column, ahead of the others.
 * @param {Figure} figure
 * @param {number[]} listed the features that have one
 */
function showFound({ dataset, element, store }, listed) {
  for (const cell of findAll(element, ".found")) cell.remove();
  const feature = extraFeature(store, listed);
  for (const line of feature < 0 ? [] : findAll(element, "tr")) {
    const [row, name] = [Number(line.dataset.row ?? -1), dataset.names[feature]];
    const value = () => formatValue(dataset, feature, required(dataset.valuesOf(row), "the rows' values")[feature], row);
    const cell =
      row < 0
        ? htmlElement("th", { scope: "col", textContent: name, title: name })
        : htmlElement("td", { textContent: value() });
    cell.className = "found";
    cell.dataset.feature = String(feature);
    find(line, "th").after(cell);
  }
}

defineFigure("data", (figure) => {
  const { dataset, element, store } = figure;
  const lines = findAll(element, "tbody tr");
  const listed = findAll(element, "thead [data-feature]").map((heading) => Number(heading.dataset.feature));
  if (dataset.values && listed.length < dataset.names.length) {
    addFeatureFinder(figure);
    figure.on(["examined"], () => showFound(figure, listed));
  }
  figure.on(["model", "lit", "examined"], lightElements(element, store));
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
  const buttons = lines.map((line) => {
    const [row, heading] = [Number(line.dataset.row), find(line, "th")];
    const name = required(heading.lastChild, "a row's name");
    const button = htmlElement("button", { type: "button", className: "pick", textContent: name.textContent?.trim() });
    name.replaceWith(" ", button);
    const point = () => store.set({ hovered: row, probe: store.model.pointOf(row) });
    line.addEventListener("pointerenter", point);
    button.addEventListener("focus", point);
    line.addEventListener("click", () => store.set({ chosen: store.state.chosen === row ? -1 : row }));
    figure.on(["hovered"], () => line.classList.toggle("lit", store.state.hovered === row));
    figure.on(["chosen"], () => setPressed(button, store.state.chosen === row));
    return button;
  });
  rove(buttons, { ArrowUp: -1, ArrowDown: 1 });
  // The buttons are the way in. From one of them, the other two arrows still scroll the table.
  const scroller = find(element, ".scroller");
  scroller.removeAttribute("tabindex");
  scroller.dataset.keys = gettext("Up and down arrows step through the rows, and Enter chooses one.");
});
