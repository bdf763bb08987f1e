// "Show the data": what a figure's charts draw now, as tables.

import { htmlElement } from "../core/dom.js";
import { saveCsv } from "../core/saving.js";
import { dataTables } from "#charts/scripts/data-tables.js";
import { openDialog } from "../page/dialog.js";
import { figureActions } from "../page/menu.js";

/** @typedef {import("#charts/scripts/data-tables.js").DataTable} DataTable */

/**
 * @param {unknown[]} column
 * @returns {(cell: unknown) => string} gives its numbers the same decimals, up to four digits of their range
 */
function columnFormat(column) {
  const numbers = column.filter(Number.isFinite);
  const [low, high] = [Math.min, Math.max].map((pick) => numbers.reduce((a, b) => pick(a, b), numbers[0]));
  let decimals = 3 - Math.floor(Math.log10(high - low || Math.abs(high) || 1));
  const endsInZero = (number) => Math.round(number * 10 ** decimals) % 10 === 0;
  while (decimals > 0 && numbers.every(endsInZero)) decimals--;
  return (cell) => {
    if (!Number.isFinite(cell)) return typeof cell === "string" ? cell : "–";
    const text = decimals > 8 ? cell.toExponential(3) : cell.toFixed(Math.max(0, decimals));
    return (Number(text) ? text : text.replace("-", "")).replaceAll("-", "−");
  };
}

/** @param {DataTable} data */
function tableElement({ title, header, rows }) {
  const table = htmlElement("table", { className: "numbers", ariaLabel: title });
  const columns = header.map((_, at) => rows.map((row) => row[at]));
  const formats = columns.map(columnFormat);
  const classes = columns.map((column) => (column.some((cell) => typeof cell === "string") ? "words" : ""));
  const head = table.createTHead().insertRow();
  header.forEach((textContent, at) => htmlElement("th", { scope: "col", textContent, className: classes[at] }, head));
  const body = table.createTBody();
  for (const row of rows) {
    const line = htmlElement("tr", {}, body);
    row.forEach((cell, at) => {
      const properties = { textContent: formats[at](cell), className: classes[at] };
      htmlElement(at ? "td" : "th", at ? properties : { ...properties, scope: "row" }, line);
    });
  }
  return table;
}

/**
 * @param {import("#charts/scripts/figure.js").Figure} figure
 * @param {DataTable[]} tables
 */
function showData(figure, tables) {
  const description = figure.element.querySelector(".figure-description").cloneNode(true);
  description.className = "note";
  const choices = htmlElement("div", { className: "segmented", role: "group", ariaLabel: "Tables" });
  choices.hidden = tables.length < 2;
  const scroller = htmlElement("div", { className: "scroller", tabIndex: 0, role: "group", ariaLabel: "Data" });
  const save = htmlElement("button", { type: "button", textContent: "Download as CSV" });
  const show = (data) => {
    [...choices.children].forEach((button, at) => button.setAttribute("aria-pressed", tables[at] === data));
    scroller.replaceChildren(tableElement(data));
    save.onclick = () =>
      saveCsv(`${data.title.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-")}.csv`, data.header, data.rows);
  };
  for (const data of tables) {
    htmlElement("button", { type: "button", textContent: data.title, onclick: () => show(data) }, choices);
  }
  show(tables[0]);
  openDialog(figure.title, description, choices, scroller, save);
}

figureActions.push((figure) => {
  const tables = dataTables(figure);
  return tables.length ? [{ label: "Show the data", run: () => showData(figure, tables) }] : [];
});
