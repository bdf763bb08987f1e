import { addFeatureFinder } from "#charts/scripts/feature-finder.js";
import { defineFigure } from "#charts/scripts/figure.js";
import { lightMarks } from "#charts/scripts/lighting.js";
import { formatPoint } from "#static/core/format.js";

defineFigure("loadings", (figure) => {
  const { chart, charts, dataset, store } = figure;
  lightMarks(figure);
  if (dataset.names.length <= store.pack.mostBars) return;
  /** @param {number} feature */
  function weights(feature) {
    const { axes, plane } = store.model;
    const point = plane().map((component) => component[feature]);
    return formatPoint(axes, point, 0.1);
  }
  // A bar has its number beside it, and a curve does not.
  addFeatureFinder(figure, [], charts.curves && weights);
  figure.on(["examined"], () => chart.set({ foundAt: dataset.positions?.[store.state.examined] ?? null }));
});
