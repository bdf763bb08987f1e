import { dataTable } from "#charts/scripts/data-tables.js";
import { defineFigure } from "#charts/scripts/figure.js";
import { showReadouts } from "#charts/sketch/readouts.js";
import { find } from "#static/core/dom.js";
import { formatPercent } from "#static/core/format.js";
import { required } from "#static/core/values.js";

defineFigure("curse", (figure) => {
  const { dataset, datasets } = figure;
  figure.on(["step"], () => {
    const { count, accuracy } = datasets.accuracies[figure.params.step];
    figure.params.reached = Math.max(figure.params.reached ?? 0, figure.params.step);
    const spoken = `${count} noise columns, ${formatPercent(accuracy, 0)} right`;
    showReadouts(figure, { count: String(count) });
    find(figure.element, "input").setAttribute("aria-valuetext", spoken);
  });
  figure.tables = () => [
    dataTable("Accuracy", datasets.accuracies, [
      ["Columns of noise", ({ count }) => count],
      ["Accuracy (%)", ({ accuracy }) => 100 * accuracy],
    ]),
    dataTable("Map", datasets.places, [
      [required(dataset.label, "a label"), ({ group }) => dataset.styles.names[group]],
      ["PC1 score", ({ x }) => x],
      ["PC2 score", ({ y }) => y],
    ]),
  ];
});
