import { dataTable, scoreHeading } from "#charts/scripts/data-tables.js";
import { defineFigure } from "#charts/scripts/figure.js";
import { wholeIn } from "#charts/scripts/settings.js";
import { showReadouts } from "#charts/sketch/readouts.js";
import { find } from "#static/core/dom.js";
import { formatPercent } from "#static/core/format.js";
import { formatCount, gettext, ngettext } from "#static/core/language.js";
import { required } from "#static/core/values.js";

defineFigure("curse", (figure) => {
  const { dataset, datasets, params } = figure;
  params.reached = params.step;
  figure.settings.keep(params, { reached: wholeIn(0, datasets.accuracies.length - 1) });
  figure.on(["step"], () => {
    const { count, accuracy } = datasets.accuracies[figure.params.step];
    figure.params.reached = Math.max(figure.params.reached ?? 0, figure.params.step);
    const spoken = ngettext(
      "{count} noise column, {accuracy} right",
      "{count} noise columns, {accuracy} right",
      count,
      { accuracy: formatPercent(accuracy, 0) },
    );
    showReadouts(figure, { count: formatCount(count) });
    find(figure.element, "input").setAttribute("aria-valuetext", spoken);
  });
  figure.tables = () => [
    dataTable(gettext("Accuracy"), datasets.accuracies, [
      [gettext("Columns of noise"), ({ count }) => count],
      [gettext("Accuracy (%)"), ({ accuracy }) => 100 * accuracy],
    ]),
    // Translators: The plot of the rows on PC1 and PC2.
    dataTable(gettext("Map"), datasets.places, [
      [required(dataset.label, "a label"), ({ group }) => dataset.styles.names[group]],
      [scoreHeading(0), ({ x }) => x],
      [scoreHeading(1), ({ y }) => y],
    ]),
  ];
});
