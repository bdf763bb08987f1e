import { dataTable } from "#charts/scripts/data-tables.js";
import { addFeatureFinder, rankText } from "#charts/scripts/feature-finder.js";
import { defineFigure } from "#charts/scripts/figure.js";
import { lightMarks } from "#charts/scripts/lighting.js";
import { gettext } from "#static/core/language.js";

/** @import { FigureOf } from "#charts/scripts/figure.js" */

/** @type {(figure: FigureOf<"raw_variance">) => Py.raw_variance.Spread[]} with the found feature taken out of the rest */
function spreads({ dataset, datasets, store: { family, state } }) {
  const [all, feature] = [structuredClone(datasets.spreads), state.examined];
  if (feature < 0 || all.some((spread) => spread.feature === feature)) return all;
  const checkbox = family.switches.findIndex(({ features }) => features.includes(feature));
  const found = { checkbox, feature, name: dataset.names[feature], variance: dataset.deviation[feature] ** 2 };
  return [...all, found, { ...found, feature: -1, variance: -found.variance }];
}

defineFigure("raw_variance", (figure) => {
  const { chart, dataset, store } = figure;
  lightMarks(figure);
  if (dataset.names.length > store.pack.mostBars) {
    addFeatureFinder(figure, [], (feature) => {
      const { used } = store.model;
      const larger = used.filter((other) => dataset.deviation[other] > dataset.deviation[feature]);
      return rankText(larger.length, used.length);
    });
    figure.on(["examined"], () => chart.set({}, { spreads: spreads(figure) }));
  }

  figure.tables = () => {
    /** @type {(Py.raw_variance.Spread & {rank: number, share: number})[]} as the chart has ranked them */
    const drawn = figure.chart.marks("names").map(({ datum }) => datum);
    drawn.sort((a, b) => a.rank - b.rank);
    return [
      dataTable(gettext("Raw variance"), drawn, [
        [gettext("Feature"), ({ name }) => name],
        [gettext("Variance"), ({ variance }) => variance],
        [gettext("Share (%)"), ({ share }) => 100 * share],
      ]),
    ];
  };
});
