import { defineFigure } from "#charts/scripts/figure.js";
import { saveComparison } from "../sheet.js";

defineFigure("findings", (figure) => {
  const { important, verdicts } = figure.content;
  const button = figure.element.querySelector('[data-action="save"]');
  button.addEventListener("click", () => saveComparison(figure, important, verdicts));
});
