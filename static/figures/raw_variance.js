import { defineFigure } from "../core/figure.js";
import { lightMarks } from "../core/lighting.js";

defineFigure("raw_variance", (figure) => lightMarks(figure));
