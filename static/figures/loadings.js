import { defineFigure } from "../core/figure.js";
import { lightMarks } from "../core/lighting.js";

defineFigure("loadings", (figure) => lightMarks(figure));
