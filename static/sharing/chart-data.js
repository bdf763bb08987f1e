// "Show the data": what a figure's charts draw now, as tables.

import { dataTables } from "#charts/scripts/data-tables.js";
import { find, htmlElement, setPressed } from "../core/dom.js";
import { formatFixed } from "../core/format.js";
import { gettext, inEnglish } from "../core/language.js";
import { saveCsv } from "../core/saving.js";
import { openDialog } from "../page/dialog.js";
import { figureActions } from "../page/menu.js";

/** @import { DataTable } from "#charts/scripts/data-tables.js" */
/** @import { Figure } from "#charts/scripts/figure.js" */
/** @import { Cell } from "../core/saving.js" */

/**
 * @param {Cell[]} column
 * @returns {(cell: Cell) => string} gives its numbers the same decimals, up to four digits of their range
 */
function columnFormat(column) {
  const numbers = column.filter((cell) => typeof cell === "number").filter(Number.isFinite);
  const [low, high] = [Math.min, Math.max].map((pick) => numbers.reduce((a, b) => pick(a, b), numbers[0]));
  let decimals = 3 - Math.floor(Math.log10(high - low || Math.abs(high) || 1));
  /** @param {number} number */
  const endsInZero = (number) => Math.round(number * 10 ** decimals) % 10 === 0;
  while (decimals > 0 && numbers.every(endsInZero)) decimals--;
  return (cell) => {
    if (typeof cell === "string") return cell;
    return cell !== null && Number.isFinite(cell) ? formatFixed(cell, Math.max(0, decimals), 4) : "–";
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

/** @param {Figure} figure */
function showData(figure) {
  const [tables, saved] = [dataTables(figure), inEnglish(() => dataTables(figure))];
  const description = document.importNode(find(figure.element, ".figure-description"), true);
  description.className = "note";
  const choices = htmlElement("div", { className: "segmented", role: "group", ariaLabel: gettext("Tables") });
  choices.hidden = tables.length < 2;
  const scroller = htmlElement("div", {
    className: "scroller",
    tabIndex: 0,
    role: "group",
    ariaLabel: gettext("Data"),
  });
  const save = htmlElement("button", { type: "button", textContent: gettext("Download as CSV") });
  /** @param {DataTable} data */
  const show = (data) => {
    [...choices.children].forEach((button, at) => setPressed(button, tables[at] === data));
    scroller.replaceChildren(tableElement(data));
    const { title, header, rows } = saved[tables.indexOf(data)];
    save.onclick = () => saveCsv(`${title.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-")}.csv`, () => [header, rows]);
  };
  for (const data of tables) {
    htmlElement("button", { type: "button", textContent: data.title, onclick: () => show(data) }, choices);
  }
  show(tables[0]);
  openDialog(figure.title, description, choices, scroller, save);
}

figureActions.push((figure) =>
  dataTables(figure).length ? [{ label: gettext("Show the data"), run: () => showData(figure) }] : [],
);
