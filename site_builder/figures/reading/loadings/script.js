import { defineFigure } from "#charts/scripts/figure.js";
import { lightMarks } from "#charts/scripts/lighting.js";

defineFigure("loadings", (figure) => lightMarks(figure));
