import { defineFigure } from "../core/figure.js";
import { lightElements, lightMarks } from "../core/lighting.js";

defineFigure("group_pca", (figure) => {
  figure.on(["lit"], lightElements(figure.element, figure.table));
  for (const chart of Object.values(figure.charts)) lightMarks({ chart, table: figure.table }, (band) => band.feature);
});
