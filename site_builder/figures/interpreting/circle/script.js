import { defineFigure } from "#charts/scripts/figure.js";
import { arrowBehavior } from "../arrows.js";

defineFigure("circle", arrowBehavior);
