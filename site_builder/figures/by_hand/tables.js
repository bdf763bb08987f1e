// "Show the data" for a cloud.

import { dataTable, rowColumns } from "#charts/scripts/data-tables.js";
import { componentName } from "#static/core/format.js";
import { gettext } from "#static/core/language.js";
import { indices } from "#static/core/values.js";

/** @import { Column, DataTable } from "#charts/scripts/data-tables.js" */
/** @import { Dataset } from "#static/core/dataset.js" */
/** @import { CloudFigure } from "./cloud.js" */

/** @type {(cloud: Py.cloud.CloudRows, dataset: Dataset) => DataTable} its rows, as they were measured */
export function cloudRows({ drawn, centered, names, mean }, dataset) {
  const records = drawn.map((row, at) => ({ row, centered: centered[at] }));
  /** @type {Column<{centered: number[]}>[]} */
  const values = names.map((name, at) => [name, ({ centered }) => centered[at] + mean[at]]);
  return dataTable(gettext("Rows"), records, [...rowColumns(dataset), ...values]);
}

/** @type {(figure: CloudFigure) => DataTable[]} its rows, and its PCA under the page's scaling */
export function cloudTables({ data: { cloud }, dataset, store }) {
  const { eigenvalues, eigenvectors, explained } = cloud.fits[store.state.scaling];
  /** @type {Column<number>[]} */
  const weights = cloud.names.map((name, at) => [
    gettext("Weight of {feature}", { feature: name }),
    (pc) => eigenvectors[pc][at],
  ]);
  const components = dataTable(gettext("Components"), indices(eigenvalues.length), [
    [gettext("Component"), componentName],
    [gettext("Eigenvalue"), (pc) => eigenvalues[pc]],
    [gettext("Share (%)"), (pc) => 100 * explained[pc]],
    ...weights,
  ]);
  return [cloudRows(cloud, dataset), components];
}
