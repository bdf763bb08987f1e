import { defineFigure } from "#charts/scripts/figure.js";
import { lightElements } from "#charts/scripts/lighting.js";
import { addProbe } from "#charts/scripts/probe.js";
import { rowContributions, rowDistances } from "#static/core/distances.js";
import { find, findAll, htmlElement, setPressed, setText } from "#static/core/dom.js";
import { formatFixed, formatNumber, formatPercent } from "#static/core/format.js";
import { gettext, ngettext } from "#static/core/language.js";

/** @import { FigureOf } from "#charts/scripts/figure.js" */
/** @import { Model } from "#static/core/model.js" */
/** @import { Store } from "#static/core/store.js" */

/** @typedef {{row: number, distance: "t2" | "q", value: number, ratio: number}} Reach by the limit that a row is farthest past */

const NAMES = { t2: "T²", q: "Q" };
const ODD_FEATURES = 3;

/**
 * @param {Model} model
 * @returns {Reach[]} one for each row
 */
function reaches(model) {
  const { t2, q } = rowDistances(model);
  return Array.from(t2, (_, row) => {
    const [along, away] = [t2[row] / (model.fit.t2Limit ?? Infinity), q[row] / (model.fit.qLimit ?? Infinity)];
    return away > along
      ? { row, distance: "q", value: q[row], ratio: away }
      : { row, distance: "t2", value: t2[row], ratio: along };
  });
}

/**
 * @param {FigureOf<"outliers">} figure
 * @param {number} count of the rows past a limit
 * @returns {string}
 */
function verdict({ data, dataset, store }, count) {
  const { t2Limit, qLimit } = store.model.fit;
  const limits = Number(t2Limit !== null) + Number(qLimit !== null);
  if (!limits) return gettext("The kept components fit these rows so closely that none can stand out. Keep fewer.");
  const expected = Math.round(data.alpha * limits * dataset.drawnCount);
  return [
    ngettext("{count} of {rows} rows is past a limit.", "{count} of {rows} rows are past a limit.", count, {
      rows: dataset.drawnCount,
    }),
    ngettext(
      "One normal cloud would put about {count} there.",
      "One normal cloud would put about {count} there.",
      expected,
    ),
    count > data.tooMany
      ? gettext("So many more suggest that the data is not one cloud: do not call them all outliers.")
      : "",
    qLimit === null
      ? gettext("The kept components leave nothing over, so there is no Q, and height means nothing.")
      : "",
  ].join(" ");
}

/**
 * @param {Store} store
 * @param {Reach} reach
 * @returns {HTMLElement[]} the row's name, and the features with the largest parts in its distance
 */
function explanation(store, { row, distance, value, ratio }) {
  const { dataset } = store;
  const name = htmlElement("b", { textContent: dataset.captionOf(row) });
  if (!ratio) return [name];
  const slots = { distance: NAMES[distance], ratio: formatFixed(ratio, 2) };
  // Translators: The distance is T² or Q. The features with the largest parts in it follow.
  const size = gettext("{distance} is {ratio} × its limit. Largest parts:", slots);
  const lead = ratio > 1 ? size : [gettext("Within the limits."), size].join(" ");
  const list = htmlElement("ul");
  const values = dataset.valuesOf(row);
  for (const { feature, part } of rowContributions(store.model, row, distance).slice(0, ODD_FEATURES)) {
    const item = htmlElement("li", {}, list);
    item.dataset.feature = String(feature);
    htmlElement("span", { textContent: dataset.names[feature], title: dataset.names[feature] }, item);
    htmlElement("span", { textContent: formatPercent(part / value, 0, true) }, item);
    /** @param {number} amount */
    const text = (amount) => formatNumber(amount, dataset.deviation[feature]);
    if (!values) continue;
    const amounts = { value: text(values[feature]), mean: text(dataset.mean[feature]) };
    htmlElement("small", { textContent: gettext("{value}; mean {mean}", amounts) }, item);
  }
  return [name, htmlElement("p", { textContent: lead }), list];
}

/**
 * @param {Store} store
 * @param {Reach} reach
 * @returns {HTMLElement}
 */
function listEntry(store, { row, distance, ratio }) {
  const { dataset } = store;
  const item = htmlElement("li");
  const button = htmlElement("button", { type: "button", value: String(row), title: dataset.captionOf(row) }, item);
  htmlElement("span", { textContent: dataset.nameOf(row) }, button);
  htmlElement("span", { textContent: `${NAMES[distance]} ${formatFixed(ratio, 2)}×` }, button);
  button.addEventListener("click", () => store.set({ chosen: row, probe: store.model.pointOf(row) }));
  button.addEventListener("pointerenter", () => store.set({ hovered: row }));
  button.addEventListener("pointerleave", () => store.set({ hovered: -1 }));
  return item;
}

defineFigure("outliers", (figure) => {
  const { data, element, store } = figure;
  const [list, detail, note] = [".odd-list", ".odd-detail", ".odd-verdict"].map((name) => find(element, name));
  find(element, ".odd-rows").hidden = false;
  /** @type {Reach[]} */
  let rows = [];
  figure.on(["model"], () => {
    rows = reaches(store.model);
    const past = rows.filter(({ ratio }) => ratio > 1).sort((a, b) => b.ratio - a.ratio);
    list.replaceChildren(...past.slice(0, data.most).map((reach) => listEntry(store, reach)));
    const more = past.length - data.most;
    if (more > 0) htmlElement("li", { textContent: ngettext("and {count} more", "and {count} more", more) }, list);
    setText(note, verdict(figure, past.length));
  });
  figure.on(["model", "chosen"], () => {
    const { chosen } = store.state;
    for (const button of findAll(list, "button", HTMLButtonElement))
      setPressed(button, Number(button.value) === chosen);
    if (chosen < 0)
      detail.replaceChildren(gettext("Choose a point or a listed row to see which features make it odd."));
    else detail.replaceChildren(...explanation(store, rows[chosen]));
  });
  figure.on(["model", "chosen", "lit"], lightElements(detail, store));
  addProbe(figure, false);
});
