import { dataTable } from "#charts/scripts/data-tables.js";
import { defineFigure } from "#charts/scripts/figure.js";
import { showReadouts } from "#charts/sketch/readouts.js";
import { find, findAll, htmlElement } from "#static/core/dom.js";
import { formatFixed, formatPercent } from "#static/core/format.js";
import { gettext, ngettext } from "#static/core/language.js";
import { saveCsv } from "#static/core/saving.js";
import { indices } from "#static/core/values.js";
import { loadingHeading, rotatedName, shade } from "../loadings.js";

/** @import { Column, DataTable } from "#charts/scripts/data-tables.js" */

/** @typedef {Py.pattern.Sheet} Sheet */

/** @param {number} value */
const fixed = (value) => formatFixed(value, 2);
/** @param {number[]} values */
const withSum = (values) => [...values, values.reduce((sum, value) => sum + value)];

/**
 * @param {HTMLElement} section
 * @param {string} name
 * @param {string[]} cells
 * @returns {HTMLTableRowElement}
 */
function addLine(section, name, cells) {
  const line = htmlElement("tr", {}, section);
  htmlElement("th", { scope: "row", textContent: name }, line);
  for (const textContent of cells) htmlElement("td", { textContent }, line);
  return line;
}

/**
 * @param {Sheet} sheet
 * @param {string[]} names of the features
 * @returns {HTMLElement[]} the table's sections
 */
function sections({ lines, variances, explained, correlations }, names) {
  const [head, body] = [htmlElement("thead"), htmlElement("tbody")];
  const totals = htmlElement("tbody", { className: "totals" });
  const headings = head.insertRow();
  for (const textContent of [
    gettext("Feature"),
    ...indices(variances.length).map(rotatedName),
    gettext("Communality"),
  ]) {
    htmlElement("th", { scope: "col", textContent }, headings);
  }
  lines.forEach(({ feature, home, loadings, communality }, at) => {
    const line = addLine(body, names[feature], [...loadings, communality].map(fixed));
    line.classList.toggle("block", home !== lines[at - 1]?.home);
    line.style.setProperty("--communality", String(communality));
  });
  addLine(totals, gettext("Variance"), withSum(variances).map(fixed));
  const shares = withSum(explained).map((share) => formatPercent(share, 1, true));
  addLine(totals, gettext("Share"), shares);
  correlations?.forEach((row, at) => {
    addLine(totals, gettext("Correlation with {component}", { component: rotatedName(at) }), [...row.map(fixed), ""]);
  });
  return [head, body, totals];
}

/**
 * @param {Sheet} sheet
 * @param {string[]} names of the features
 * @param {boolean} oblique
 * @returns {DataTable[]}
 */
function tables({ lines, variances, explained, correlations }, names, oblique) {
  const components = indices(variances.length);
  /** @type {Column<Py.pattern.Line>[]} */
  const loadings = components.map((at) => [loadingHeading(rotatedName(at), oblique), (line) => line.loadings[at]]);
  /** @type {Column<number>[]} */
  const between = (correlations ?? []).map((row, at) => [
    gettext("Correlation with {component}", { component: rotatedName(at) }),
    (other) => row[other],
  ]);
  return [
    dataTable(gettext("Rotated loadings"), lines, [
      [gettext("Feature"), ({ feature }) => names[feature]],
      ...loadings,
      [gettext("Communality"), ({ communality }) => communality],
    ]),
    dataTable(gettext("Rotated components"), components, [
      [gettext("Component"), rotatedName],
      [gettext("Variance"), (at) => variances[at]],
      [gettext("Share (%)"), (at) => 100 * explained[at]],
      ...between,
    ]),
  ];
}

defineFigure("pattern", (figure) => {
  const { data, dataset, element, params } = figure;
  const table = find(element, "table");
  const counts = data.sheets.map(({ variances }) => variances.length);
  const sheet = () => data.sheets[counts.indexOf(params.count)];
  const steps = Object.entries({ fewer: -1, more: 1 });

  figure.on(["count"], () => {
    table.replaceChildren(...sections(sheet(), dataset.fullNames));
    table.style.setProperty("--lines", String(findAll(table, "tr").length));
    table.style.setProperty(
      "--letters",
      String(Math.max(...sheet().lines.map((l) => dataset.fullNames[l.feature].length))),
    );
    // Not `disabled`, which would drop the keyboard's focus at the last step.
    for (const [action, step] of steps) {
      find(element, `[data-action="${action}"]`).ariaDisabled = String(!counts.includes(params.count + step));
    }
    const count = ngettext("{count} component", "{count} components", params.count);
    showReadouts(figure, { count, advice: sheet().advice });
  });
  figure.on(["count", "cutoff"], () => {
    const shown = findAll(table, "tbody tr", HTMLTableRowElement);
    const reached = sheet().lines.map(({ loadings }, at) => {
      loadings.forEach((loading, component) => shade(shown[at].cells[component + 1], loading, params.cutoff));
      return loadings.filter((loading) => Math.abs(loading) >= params.cutoff).length;
    });
    const [none, one] = [0, 1].map((count) => reached.filter((own) => own === count).length);
    const tally = gettext(
      "Features that reach the cutoff on one component: {one}; on several: {several}; on none: {none}.",
      {
        one,
        several: reached.length - one - none,
        none,
      },
    );
    showReadouts(figure, { cutoff: fixed(params.cutoff), tally });
  });
  for (const [action, step] of steps) {
    figure.onAction(
      action,
      () => counts.includes(params.count + step) && figure.setParams({ count: params.count + step }),
    );
  }
  figure.tables = () => tables(sheet(), dataset.fullNames, data.oblique);
  figure.onAction("save", () =>
    saveCsv(`${data.oblique ? "oblimin-pattern" : "varimax-correlations"}.csv`, () => {
      const [{ header, rows }] = figure.tables();
      return [header, rows];
    }),
  );
});
