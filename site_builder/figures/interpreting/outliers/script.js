import { defineFigure } from "#charts/scripts/figure.js";
import { lightElements } from "#charts/scripts/lighting.js";
import { addProbe } from "#charts/scripts/probe.js";
import { rowDistances, rowReasons } from "#static/core/distances.js";
import { find, findAll, htmlElement, setPressed, setText } from "#static/core/dom.js";
import { formatFixed, formatNumber } from "#static/core/format.js";
import { gettext, ngettext } from "#static/core/language.js";
import { FILLED_MARK, shownSpread, shownValue } from "#static/core/units.js";

/** @import { FigureOf } from "#charts/scripts/figure.js" */
/** @import { Model } from "#static/core/model.js" */
/** @import { Store } from "#static/core/store.js" */

/** @typedef {{row: number, distance: "t2" | "q", ratio: number}} Reach by the limit that a row is farthest past */

const NAMES = { t2: "T²", q: "Q" };

/**
 * @param {Model} model
 * @returns {Reach[]} one for each row
 */
function reaches(model) {
  const { t2, q } = rowDistances(model);
  return Array.from(t2, (_, row) => {
    const [along, away] = [t2[row] / (model.fit.t2Limit ?? Infinity), q[row] / (model.fit.qLimit ?? Infinity)];
    return away > along ? { row, distance: "q", ratio: away } : { row, distance: "t2", ratio: along };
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
 * @returns {HTMLElement[]} the row's name, and the features in which it is oddest
 */
function explanation({ dataset, model }, { row, distance, ratio }) {
  const name = htmlElement("b", { textContent: dataset.captionOf(row) });
  if (!ratio) return [name];
  const reasons = rowReasons(model, row, distance === "q");
  const lead = [
    ratio > 1 ? "" : gettext("Within the limits."),
    // Translators: The distance is T² or Q.
    gettext("{distance} is {ratio} × its limit.", { distance: NAMES[distance], ratio: formatFixed(ratio, 2) }),
    reasons[0].expected === null
      ? gettext("Farthest from the mean:")
      : gettext("Most surprising, given its other features:"),
  ];
  const list = htmlElement("ul");
  for (const { feature, size, value, expected } of reasons) {
    const item = htmlElement("li", {}, list);
    item.dataset.feature = String(feature);
    htmlElement("span", { textContent: dataset.names[feature], title: dataset.names[feature] }, item);
    // Translators: A signed number of standard deviations.
    const textContent = gettext("{size} SD", { size: (size >= 0.05 ? "+" : "") + formatFixed(size, 1) });
    htmlElement("span", { textContent }, item);
    const [own, other] = [value, expected ?? dataset.mean[feature]].map((amount) => shownValue(dataset, amount));
    // With enough decimals for the two to differ.
    const widest = shownSpread(dataset, feature, value);
    const spread = Math.min(widest, Math.max(5 * Math.abs(own - other), 1e-4 * widest));
    const text = formatNumber(own, spread) + (dataset.isFilled(row, feature) ? FILLED_MARK : "");
    const amounts =
      expected === null
        ? gettext("{value}; typically {usual}", { value: text, usual: formatNumber(other, spread) })
        : gettext("{value}; expected {expected}", { value: text, expected: formatNumber(other, spread) });
    htmlElement("small", { textContent: amounts }, item);
  }
  return [name, htmlElement("p", { textContent: lead.join(" ").trim() }), list];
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
  let oddest = -1;
  figure.on(["model"], () => {
    rows = reaches(store.model);
    const past = rows.filter(({ ratio }) => ratio > 1).sort((a, b) => b.ratio - a.ratio);
    oddest = past[0]?.row ?? -1;
    list.replaceChildren(...past.slice(0, data.most).map((reach) => listEntry(store, reach)));
    const more = past.length - data.most;
    if (more > 0) htmlElement("li", { textContent: ngettext("and {count} more", "and {count} more", more) }, list);
    setText(note, verdict(figure, past.length));
  });
  figure.on(["model", "chosen"], () => {
    const chosen = store.state.chosen < 0 ? oddest : store.state.chosen;
    for (const button of findAll(list, "button", HTMLButtonElement))
      setPressed(button, Number(button.value) === chosen);
    if (chosen < 0) detail.replaceChildren(gettext("No row is past a limit. Choose a point to see how near it comes."));
    else detail.replaceChildren(...explanation(store, rows[chosen]));
  });
  figure.on(["model", "chosen", "lit"], lightElements(detail, store));
  addProbe(figure, false);
});
