import { correlationHeading, dataTable, weightHeading } from "#charts/scripts/data-tables.js";
import { addFeatureFinder, rankText } from "#charts/scripts/feature-finder.js";
import { defineFigure } from "#charts/scripts/figure.js";
import { lightElements } from "#charts/scripts/lighting.js";
import { find, htmlElement } from "#static/core/dom.js";
import { componentName, formatFixed } from "#static/core/format.js";
import { gettext, ngettext } from "#static/core/language.js";
import { clamp, indices, last } from "#static/core/values.js";

/** @import { FigureOf } from "#charts/scripts/figure.js" */

const FEWEST_LINES = 6;
const MORE_LINES = 50;

/**
 * @typedef {object} Ranking
 * @property {number} component from 0
 * @property {number[]} order the selected features, from the positive end
 * @property {Float64Array} values of every feature
 */

/** @type {(figure: FigureOf<"leaders">) => Ranking} */
function rank({ params, store: { model } }) {
  const component = params.component > 0 && params.component <= model.available ? params.component - 1 : model.axes[0];
  const weights = model.weights(component);
  const values = params.measure === "weights" ? weights : weights.map((_, at) => model.correlation(component, at));
  return { component, values, order: model.used.toSorted((a, b) => values[b] - values[a]) };
}

/**
 * The largest, sign aside, but always a few of each sign. printed.py chooses alike.
 * @param {Ranking} ranking
 * @param {number} count
 * @param {number} fewest
 * @returns {number[]} their places in the order
 */
function ends({ order, values }, count, fewest) {
  /** @type {(place: number) => number} */
  const at = (place) => values[order[place]];
  let top = 0;
  for (let taken = 0; taken < count; taken++) if (at(top) >= -at(order.length - 1 - (taken - top))) top++;
  const positive = indices(fewest).filter((place) => at(place) > 0).length;
  const negative = indices(fewest).filter((place) => at(order.length - 1 - place) < 0).length;
  top = clamp(top, positive, count - negative);
  return indices(count).map((line) => (line < top ? line : order.length - count + line));
}

/**
 * @param {FigureOf<"leaders">} figure
 * @param {Ranking} ranking
 * @returns {{zero: number, line: (feature: number) => HTMLElement}} the place of zero, as a share of the bars' column
 */
function bars({ dataset, params }, { order, values }) {
  const range = [Math.min(0, values[last(order)]), Math.max(0, values[order[0]])];
  const decimals = Math.max(-range[0], range[1]) >= 0.1 ? 2 : 3;
  const [low, high] = params.measure === "weights" ? range : range.map(Math.sign);
  /** @param {number} feature */
  function line(feature) {
    const [row, value] = [htmlElement("tr"), values[feature]];
    row.dataset.feature = String(feature);
    htmlElement("th", { scope: "row", dir: "auto", textContent: dataset.fullNames[feature] }, row);
    const room = htmlElement("span", {}, htmlElement("td", { className: "length" }, row));
    const bar = htmlElement("i", { className: value < 0 ? "negative" : "" }, room);
    bar.style.setProperty("--length", (value / (high - low || 1)).toFixed(4));
    htmlElement("b", {}, room);
    htmlElement("td", { textContent: (value >= 0.5 / 10 ** decimals ? "+" : "") + formatFixed(value, decimals) }, row);
    return row;
  }
  return { zero: -low / (high - low || 1), line };
}

defineFigure("leaders", (figure) => {
  const { data, dataset, element, params, store } = figure;
  const [scroller, table, body] = [".scroller", "table", "tbody"].map((selector) => find(element, selector));
  const picker = find(element, "select", HTMLSelectElement);
  const light = lightElements(body, store);
  let ranking = rank(figure);
  let { axes } = store.state;
  /** How many lines the reader has asked for; 0 for as many as fit. */
  let asked = 0;

  /** @type {(count: number, shown: number) => HTMLElement} */
  function leftOut(count, shown) {
    const row = htmlElement("tr", { className: "left-out" });
    const textContent = ngettext("{count} more feature", "{count} more features", count);
    const onclick = () => {
      asked = shown + MORE_LINES;
      show();
      (body.querySelector("button") ?? scroller).focus({ preventScroll: true });
    };
    htmlElement("button", { type: "button", textContent, onclick }, htmlElement("td", { colSpan: 3 }, row));
    return row;
  }

  /** @param {number} count */
  function list(count) {
    const { order } = ranking;
    const { zero, line } = bars(figure, ranking);
    const found = order.indexOf(store.state.examined);
    const places = new Set([...ends(ranking, count, data.fewestAtAnEnd), ...(found < 0 ? [] : [found]), order.length]);
    let next = 0;
    const lines = [...places]
      .sort((a, b) => a - b)
      .flatMap((place) => {
        const gap = place > next ? [leftOut(place - next, count)] : [];
        next = place + 1;
        return place < order.length ? [...gap, line(order[place])] : gap;
      });
    body.replaceChildren(...lines);
    table.style.setProperty("--zero", String(zero));
  }

  function show() {
    const total = ranking.order.length;
    let count = Math.min(asked || data.most, total);
    table.classList.toggle("few", total <= FEWEST_LINES);
    list(count);
    while (!asked && count > FEWEST_LINES && scroller.scrollHeight > scroller.clientHeight + 1) {
      count = Math.max(FEWEST_LINES, Math.floor((count * scroller.clientHeight) / scroller.scrollHeight));
      list(count);
    }
    light();
  }

  picker.addEventListener("input", () => figure.setParams({ component: Number(picker.value) }));
  figure.on(["model", "component", "measure"], () => {
    const { model, state } = store;
    // The reader's new axes outrank an earlier choice, unless that is one of them.
    if (String(axes) !== String(state.axes) && !model.axes.includes(params.component - 1)) params.component = 0;
    ({ axes } = state);
    ranking = rank(figure);
    if (picker.length !== model.available)
      picker.replaceChildren(...indices(model.available).map((pc) => new Option(componentName(pc), String(pc + 1))));
    picker.value = String(ranking.component + 1);
  });
  if (dataset.names.length > FEWEST_LINES * 2) {
    addFeatureFinder(figure, ["component", "measure"], (feature) => {
      const size = Math.abs(ranking.values[feature]);
      const larger = ranking.order.filter((other) => Math.abs(ranking.values[other]) > size);
      return rankText(larger.length, ranking.order.length);
    });
  }
  figure.on(["model", "component", "measure", "examined"], show);
  figure.on(["lit"], light);
  new ResizeObserver(() => element.isConnected && requestAnimationFrame(show)).observe(scroller);

  figure.tables = () => {
    const { component, order } = ranking;
    return [
      dataTable(gettext("Leading features"), order, [
        [gettext("Feature"), (feature) => dataset.names[feature]],
        [weightHeading(component), (feature) => store.model.weights(component)[feature]],
        [correlationHeading(component), (feature) => store.model.correlation(component, feature)],
      ]),
    ];
  };
});
