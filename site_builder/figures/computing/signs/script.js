import { dataTable, defineTables } from "#charts/scripts/data-tables.js";

defineTables("signs", ({ params }, { weights }) => [
  dataTable(
    "Weights",
    weights.filter(({ pc }) => pc === params.component),
    [
      ["Source", ({ source }) => source],
      ["Feature", ({ name }) => name],
      [`PC${params.component} weight`, ({ weight }) => weight],
    ],
  ),
]);
