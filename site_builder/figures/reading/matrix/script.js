import { addBrush } from "#charts/scripts/brush.js";
import { dataTable, rowColumns } from "#charts/scripts/data-tables.js";
import { defineFigure } from "#charts/scripts/figure.js";
import { lightMarks } from "#charts/scripts/lighting.js";
import { gettext } from "#static/core/language.js";
import { memoize } from "#static/core/values.js";

/** @import { Column } from "#charts/scripts/data-tables.js" */

defineFigure("matrix", (figure) => {
  const { chart, dataset, datasets } = figure;
  const { features, low, span, inset } = figure.data;
  const { size } = figure.params;
  lightMarks(figure, (/** @type {Py.matrix.Panel} */ panel) =>
    panel.column === panel.line ? panel.columnFeature : undefined,
  );

  /** Every row's shares of the shown features' ranges; only the drawn sample's, where the page lacks the values. */
  const rowShares = memoize(() => {
    // Those that are drawn may be nudged.
    const shares = new Map(datasets.rows.map(({ row, shares }) => [row, shares]));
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

  addBrush(figure, ([x, y]) => {
    const [width, height] = [chart.params.width / size, chart.params.height / size];
    const [column, line] = [Math.floor(x / width), Math.floor(y / height)];
    if (column < 0 || column >= line || line >= size) return null;
    /** @param {number} share */
    const inside = (share) => inset + (1 - 2 * inset) * share;
    return rowShares().map(([row, shares]) => [
      row,
      (column + inside(shares[column])) * width,
      (line + inside(1 - shares[line])) * height,
    ]);
  });

  figure.tables = () => {
    /** @type {Column<Py.matrix.Row>[]} */
    const values = features.map((feature, at) => [
      dataset.names[feature],
      ({ row, shares }) => dataset.valuesOf(row)?.[feature] ?? low[at] + shares[at] * span[at],
    ]);
    const pairs = datasets.panels.filter(({ column, line }) => column > line);
    return [
      dataTable(gettext("Rows"), datasets.rows, [...rowColumns(dataset), ...values]),
      dataTable(gettext("Correlations"), pairs, [
        [gettext("Feature"), ({ rowFeature }) => dataset.names[rowFeature]],
        [gettext("Other feature"), ({ name }) => name],
        [gettext("Correlation"), ({ correlation }) => correlation],
      ]),
    ];
  };
});
