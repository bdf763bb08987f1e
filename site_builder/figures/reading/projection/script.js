import { defineFigure } from "#charts/scripts/figure.js";
import { addRowNames } from "#charts/scripts/row-names.js";
import { projectionBehavior } from "#charts/scripts/scores.js";

defineFigure("projection", (figure) => {
  projectionBehavior(figure);
  addRowNames(figure);
});
