import { dataTable, defineTables } from "#charts/scripts/data-tables.js";

defineTables("precision", (figure, { tried }) => [
  dataTable("Digits", tried, [
    ["Method", ({ method }) => method],
    ["Thickness ÷ length", ({ power }) => (10 ** -power).toExponential(0)],
    ["Correct digits", ({ digits }) => digits],
    ["Reported as zero", ({ zero }) => (zero ? "yes" : "no")],
  ]),
]);
