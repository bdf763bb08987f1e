import { dataTable } from "#charts/scripts/data-tables.js";
import { defineFigure } from "#charts/scripts/figure.js";
import { yesOrNo } from "#static/core/format.js";
import { gettext, pgettext } from "#static/core/language.js";

defineFigure("precision", (figure) => {
  figure.tables = () => [
    dataTable(gettext("Digits"), figure.datasets.tried, [
      [gettext("Method"), ({ route }) => (route ? pgettext("the method", "correlation") : gettext("SVD"))],
      [gettext("Thickness ÷ length"), ({ power }) => (10 ** -power).toExponential(0)],
      [gettext("Correct digits"), ({ digits }) => digits],
      [gettext("Reported as zero"), ({ zero }) => yesOrNo(zero)],
    ]),
  ];
});
