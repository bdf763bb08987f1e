import { saveComparison } from "../core/comparing.js";
import { defineFigure } from "../core/figure.js";

defineFigure("findings", (figure) => {
  const { important, verdicts } = figure.content;
  const button = figure.element.querySelector('[data-action="save"]');
  button.addEventListener("click", () => saveComparison(figure, important, verdicts));
});
