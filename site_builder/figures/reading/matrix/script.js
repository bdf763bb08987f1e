import { addBrush } from "#charts/scripts/brush.js";
import { dataTable, rowColumns } from "#charts/scripts/data-tables.js";
import { addFeatureFinder, extraFeature } from "#charts/scripts/feature-finder.js";
import { defineFigure } from "#charts/scripts/figure.js";
import { lightMarks } from "#charts/scripts/lighting.js";
import { find, setText } from "#static/core/dom.js";
import { gettext } from "#static/core/language.js";
import { filledNames, shownValue } from "#static/core/units.js";
import { memoize } from "#static/core/values.js";
import { addCursor } from "./cursor.js";
import { withFeature } from "./found.js";

/** @import { Column } from "#charts/scripts/data-tables.js" */
/** @import { Matrix } from "./found.js" */

defineFigure("matrix", (figure) => {
  const { chart, data, dataset, element, store } = figure;
  const { inset } = data;
  /** @type {Matrix} */
  const opening = { ...data, ...figure.datasets };
  let shown = opening;
  const { size } = figure.params;
  lightMarks(figure, (/** @type {Py.matrix.Panel} */ panel) =>
    panel.column === panel.line ? panel.columnFeature : undefined,
  );

  if (data.others) {
    const choice = find(element, ".matrix-choice");
    const usual = choice.textContent;
    addFeatureFinder(figure);
    figure.on(["examined"], () => {
      const feature = extraFeature(store, data.features);
      if (feature < 0 && shown === opening) return;
      shown = feature < 0 ? opening : withFeature(figure, feature);
      chart.set({}, structuredClone({ panels: shown.panels, rows: shown.rows, bins: shown.bins }));
      const slots = { feature: dataset.names[feature], other: dataset.names[data.features[size - 1]] };
      setText(choice, feature < 0 ? usual : `${usual} ${gettext("{feature} stands in for {other}.", slots)}`);
    });
  }

  /** Every row's shares of the shown features' ranges; only the drawn sample's, where the page lacks the values. */
  const rowShares = memoize((/** @type {Matrix} */ { features, low, span, rows }) => {
    // Those that are drawn may be nudged.
    const shares = new Map(rows.map(({ row, shares }) => [row, shares]));
    for (const row of dataset.numbers.keys()) {
      const values = !shares.has(row) && dataset.valuesOf(row);
      if (values)
        shares.set(
          row,
          features.map((feature, at) => (values[feature] - low[at]) / span[at]),
        );
    }
    return [...shares];
  });

  const brush = addBrush(figure, ([x, y]) => {
    const [width, height] = [chart.params.width / size, chart.params.height / size];
    const [column, line] = [Math.floor(x / width), Math.floor(y / height)];
    if (column < 0 || column >= line || line >= size) return null;
    /** @param {number} share */
    const inside = (share) => inset + (1 - 2 * inset) * share;
    return rowShares(shown).map(([row, shares]) => [
      row,
      (column + inside(shares[column])) * width,
      (line + inside(1 - shares[line])) * height,
    ]);
  });
  addCursor(figure, () => shown, brush.stretch);

  figure.tables = () => {
    const { features, low, span, panels, rows } = shown;
    /** @type {Column<Py.matrix.Row>[]} */
    const values = features.map((feature, at) => [
      dataset.names[feature],
      ({ row, shares }) => shownValue(dataset, dataset.valuesOf(row)?.[feature] ?? low[at] + shares[at] * span[at]),
    ]);
    if (dataset.filled.size) values.push([gettext("Filled in"), ({ row }) => filledNames(dataset, row, features)]);
    const pairs = panels.filter(({ column, line }) => column > line);
    return [
      dataTable(gettext("Rows"), rows, [...rowColumns(dataset), ...values]),
      dataTable(gettext("Correlations"), pairs, [
        [gettext("Feature"), ({ rowFeature }) => dataset.names[rowFeature]],
        [gettext("Other feature"), ({ name }) => name],
        [gettext("Correlation"), ({ correlation }) => correlation],
      ]),
    ];
  };
});
