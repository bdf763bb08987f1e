import { defineFigure } from "#charts/scripts/figure.js";
import { projectionBehavior } from "#charts/scripts/scores.js";

defineFigure("projection", projectionBehavior);
