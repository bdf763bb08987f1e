import { dataTable, defineTables } from "#charts/scripts/data-tables.js";
import { defineFigure } from "#charts/scripts/figure.js";
import { showReadouts } from "#charts/sketch/readouts.js";

defineFigure("curse", (figure) => {
  figure.on(["step"], () => {
    const { count, accuracy } = figure.content.datasets.accuracies[figure.params.step];
    figure.params.reached = Math.max(figure.params.reached ?? 0, figure.params.step);
    const spoken = `${count} noise columns, ${Math.round(100 * accuracy)}% right`;
    showReadouts(figure, { count: String(count) });
    figure.element.querySelector("input").setAttribute("aria-valuetext", spoken);
  });
});

defineTables("curse", ({ table }, { accuracies, places }) => [
  dataTable("Accuracy", accuracies, [
    ["Columns of noise", ({ count }) => count],
    ["Accuracy (%)", ({ accuracy }) => 100 * accuracy],
  ]),
  dataTable("Map", places, [
    [table.label, ({ group }) => table.styles.groupNames[group]],
    ["PC1 score", ({ x }) => x],
    ["PC2 score", ({ y }) => y],
  ]),
]);
