import { dataTable, defineTables } from "#charts/scripts/data-tables.js";
import { defineFigure } from "#charts/scripts/figure.js";
import { Model } from "#static/core/model.js";
import { saveCsv } from "#static/core/saving.js";

/**
 * The PCA of all the features, whatever the reader has selected.
 * @param {import("#static/core/table.js").Table} table
 * @returns {Promise<Model>}
 */
async function openingModel(table) {
  const shard = Math.floor(table.selectionOf(table.opening) / table.perShard);
  if (!table.shards.has(shard)) await table.loadShard(shard);
  return new Model(Object.create(table, { state: { value: table.opening } }), table.shards.get(shard));
}

defineFigure("prediction", ({ element, table }) => {
  element.querySelector('[data-action="save"]').addEventListener("click", async () => {
    const model = await openingModel(table);
    const columns = Array.from({ length: model.available }, (_, component) => model.scores(component));
    const { numbers, groups } = table.rows;
    saveCsv(
      "scores.csv",
      ["row", table.label, ...columns.map((_, component) => `PC${component + 1}`)],
      numbers.map((number, row) => [
        number,
        table.styles.groupNames[groups[row]],
        ...columns.map((scores) => Number(scores[row].toPrecision(6))),
      ]),
    );
  });
});

defineTables("prediction", (figure, { tried }) => [
  dataTable("Accuracy", tried, [
    ["Components", ({ components }) => components],
    ["Accuracy (%)", ({ accuracy }) => 100 * accuracy],
    ["Variance kept (%)", ({ variance }) => 100 * variance],
  ]),
]);
