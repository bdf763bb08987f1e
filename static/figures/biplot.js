import { lightArrows } from "../core/arrows.js";
import { defineFigure } from "../core/figure.js";
import { projectionBehavior } from "./projection.js";

defineFigure("biplot", (figure) => {
  projectionBehavior(figure);
  lightArrows(figure);
});
