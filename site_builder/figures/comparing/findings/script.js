import { defineFigure } from "#charts/scripts/figure.js";
import { saveComparison } from "../sheet.js";

defineFigure("findings", (figure) => {
  figure.onAction("save", () => saveComparison(figure, figure.data.important, figure.data.verdicts));
});
