import { defineFigure } from "#charts/scripts/figure.js";
import { lightElements } from "#charts/scripts/lighting.js";
import { addProbe } from "#charts/scripts/probe.js";
import { rowContributions, rowDistances } from "#static/core/distances.js";
import { htmlElement, setText } from "#static/core/dom.js";
import { formatNumber, outOf } from "#static/core/format.js";

/** @typedef {{row: number, distance: "t2" | "q", value: number, ratio: number}} Standing by the limit it is farthest past */

const NAMES = { t2: "T²", q: "Q" };
const ODD_FEATURES = 3;

/**
 * @param {import("#static/core/model.js").Model} model
 * @returns {Standing[]} one for each row
 */
function standings(model) {
  const { t2, q } = rowDistances(model);
  return Array.from(t2, (_, row) => {
    const [along, away] = [t2[row] / (model.t2Limit ?? Infinity), q[row] / (model.qLimit ?? Infinity)];
    return away > along
      ? { row, distance: "q", value: q[row], ratio: away }
      : { row, distance: "t2", value: t2[row], ratio: along };
  });
}

/**
 * @param {import("#charts/scripts/figure.js").Figure} figure
 * @param {number} count of the rows past a limit
 * @returns {string}
 */
function verdict({ content, table }, count) {
  const { t2Limit, qLimit } = table.model;
  const limits = Number(t2Limit !== null) + Number(qLimit !== null);
  if (!limits) return "The kept components fit these rows so closely that none can stand out. Keep fewer.";
  const expected = Math.round(content.alpha * limits * table.drawnCount);
  return [
    `${outOf(count, table.drawnCount)} rows ${count === 1 ? "is" : "are"} past a limit.`,
    `One normal cloud would put about ${expected} there.`,
    count > content.tooMany
      ? "So many more suggest that the data is not one cloud: do not call them all outliers."
      : "",
    qLimit === null ? "The kept components leave nothing over, so there is no Q, and height means nothing." : "",
  ].join(" ");
}

/**
 * @param {import("#static/core/table.js").Table} table
 * @param {Standing} standing
 * @returns {HTMLElement[]} the row's name, and the features with the largest parts in its distance
 */
function explanation(table, { row, distance, value, ratio }) {
  const name = htmlElement("b", { textContent: table.nameOf(row) });
  if (!ratio) return [name];
  const lead = `${ratio > 1 ? "" : "Within the limits. "}${NAMES[distance]} is ${ratio.toFixed(2)} × its limit. Largest parts:`;
  const list = htmlElement("ul");
  const values = table.valuesOf(row);
  for (const { feature, part } of rowContributions(table.model, row, distance).slice(0, ODD_FEATURES)) {
    const item = htmlElement("li", {}, list);
    item.dataset.feature = feature;
    htmlElement("span", { textContent: table.names[feature], title: table.names[feature] }, item);
    htmlElement("span", { textContent: `${Math.round((100 * part) / value)}%` }, item);
    const text = (amount) => formatNumber(amount, table.deviation[feature]);
    if (values)
      htmlElement("small", { textContent: `${text(values[feature])}; mean ${text(table.mean[feature])}` }, item);
  }
  return [name, htmlElement("p", { textContent: lead }), list];
}

/**
 * @param {import("#static/core/table.js").Table} table
 * @param {Standing} standing
 * @returns {HTMLElement}
 */
function listEntry(table, { row, distance, ratio }) {
  const item = htmlElement("li");
  const button = htmlElement("button", { type: "button", value: row, title: table.nameOf(row) }, item);
  htmlElement("span", { textContent: table.rows.names?.[row] || `row ${table.rows.numbers[row]}` }, button);
  htmlElement("span", { textContent: `${NAMES[distance]} ${ratio.toFixed(2)}×` }, button);
  button.addEventListener("click", () => table.set({ chosen: row, probe: table.model.pointOf(row) }));
  button.addEventListener("pointerenter", () => table.set({ hovered: row }));
  button.addEventListener("pointerleave", () => table.set({ hovered: -1 }));
  return item;
}

defineFigure("outliers", (figure) => {
  const { content, element, table } = figure;
  const [list, detail, note] = [".odd-list", ".odd-detail", ".odd-verdict"].map((name) => element.querySelector(name));
  element.querySelector(".odd-rows").hidden = false;
  let rows;
  figure.on(["model"], () => {
    rows = standings(table.model);
    const past = rows.filter(({ ratio }) => ratio > 1).sort((a, b) => b.ratio - a.ratio);
    list.replaceChildren(...past.slice(0, content.most).map((standing) => listEntry(table, standing)));
    if (past.length > content.most) htmlElement("li", { textContent: `and ${past.length - content.most} more` }, list);
    setText(note, verdict(figure, past.length));
  });
  figure.on(["model", "chosen"], () => {
    const { chosen } = table.state;
    for (const button of list.querySelectorAll("button")) button.ariaPressed = Number(button.value) === chosen;
    if (chosen < 0) detail.replaceChildren("Choose a point or a listed row to see which features make it odd.");
    else detail.replaceChildren(...explanation(table, rows[chosen]));
  });
  figure.on(["model", "chosen", "lit"], lightElements(detail, table));
  addProbe(figure, false);
});
