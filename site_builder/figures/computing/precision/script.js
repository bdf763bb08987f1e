import { dataTable } from "#charts/scripts/data-tables.js";
import { defineFigure } from "#charts/scripts/figure.js";
import { yesOrNo } from "#static/core/format.js";

defineFigure("precision", (figure) => {
  figure.tables = () => [
    dataTable("Digits", figure.datasets.tried, [
      ["Method", ({ method }) => method],
      ["Thickness ÷ length", ({ power }) => (10 ** -power).toExponential(0)],
      ["Correct digits", ({ digits }) => digits],
      ["Reported as zero", ({ zero }) => yesOrNo(zero)],
    ]),
  ];
});
