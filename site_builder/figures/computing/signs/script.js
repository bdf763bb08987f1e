import { dataTable, weightHeading } from "#charts/scripts/data-tables.js";
import { defineFigure } from "#charts/scripts/figure.js";
import { gettext } from "#static/core/language.js";

const sources = () => [gettext("SVD solver"), gettext("Eigensolver"), gettext("After the rule")];

defineFigure("signs", (figure) => {
  const { datasets, params } = figure;
  figure.tables = () => [
    dataTable(
      gettext("Weights"),
      datasets.weights.filter(({ pc }) => pc === params.component),
      [
        // Translators: Which solver gave the weights.
        [gettext("Source"), ({ panel }) => sources()[panel]],
        [gettext("Feature"), ({ name }) => name],
        [weightHeading(params.component - 1), ({ weight }) => weight],
      ],
    ),
  ];
});
