import { addBrush } from "#charts/scripts/brush.js";
import { dataTable, defineTables, rowColumns } from "#charts/scripts/data-tables.js";
import { defineFigure } from "#charts/scripts/figure.js";
import { lightMarks } from "#charts/scripts/lighting.js";

defineFigure("matrix", (figure) => {
  const { chart, content, table } = figure;
  const { size } = content.params;
  lightMarks(figure, (panel) => (panel.column === panel.line ? panel.columnFeature : undefined));

  /** Every row's shares of the shown features' ranges; only the drawn sample's, where the page lacks the values. */
  function rowShares() {
    if (!table.values) return content.datasets.rows;
    const features = content.datasets.panels.slice(0, size).map((panel) => panel.rowFeature);
    const drawn = new Map(content.datasets.rows.map((record) => [record.row, record]));
    return table.rows.numbers.map((_, row) => {
      if (drawn.has(row)) return drawn.get(row); // it may be nudged
      const values = table.valuesOf(row);
      return { row, shares: features.map((feature, at) => (values[feature] - content.low[at]) / content.span[at]) };
    });
  }

  let rows = null;
  addBrush(figure, ([x, y]) => {
    const [width, height] = [chart.params.width / size, chart.params.height / size];
    const [column, line] = [Math.floor(x / width), Math.floor(y / height)];
    if (column < 0 || column >= line || line >= size) return null;
    const inside = (share) => content.inset + (1 - 2 * content.inset) * share;
    rows ??= rowShares();
    return rows.map(({ row, shares }) => [
      row,
      (column + inside(shares[column])) * width,
      (line + inside(1 - shares[line])) * height,
    ]);
  });
});

defineTables("matrix", ({ content, table }, { panels, rows }) => {
  const features = panels.slice(0, content.params.size).map((panel) => panel.rowFeature);
  const values = features.map((feature, at) => [
    table.names[feature],
    ({ row, shares }) => table.valuesOf(row)?.[feature] ?? content.low[at] + shares[at] * content.span[at],
  ]);
  const pairs = panels.filter(({ column, line }) => column > line);
  return [
    dataTable("Rows", rows, [...rowColumns(table), ...values]),
    dataTable("Correlations", pairs, [
      ["Feature", ({ rowFeature }) => table.names[rowFeature]],
      ["Other feature", ({ name }) => name],
      ["Correlation", ({ r }) => Number(r.replace("−", "-"))],
    ]),
  ];
});
