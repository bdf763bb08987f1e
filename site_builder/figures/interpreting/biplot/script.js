import { defineFigure } from "#charts/scripts/figure.js";
import { projectionBehavior } from "#charts/scripts/scores.js";
import { arrowBehavior } from "../arrows.js";

defineFigure("biplot", (figure) => {
  projectionBehavior(figure);
  arrowBehavior(figure);
});
