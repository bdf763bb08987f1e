// The ring around the selected subset is on the overlay, so a selection never draws the thousands of marks again.

import { dataTable } from "#charts/scripts/data-tables.js";
import { defineFigure } from "#charts/scripts/figure.js";
import { find, htmlElement, setAttributes, setText, svgElement } from "#static/core/dom.js";
import { formatPercent } from "#static/core/format.js";
import { gettext, listing, localOrEnglish, ngettext } from "#static/core/language.js";

/** @import { Store } from "#static/core/store.js" */

const REACH = 16;
const KEYS = gettext(
  "Up and down arrows step through the subsets of one size, left and right change size, and Home is the best.",
);

/**
 * @param {number[]} items
 * @param {(item: number) => number} cost
 * @returns {number} the item that costs least; undefined if there are none
 */
const cheapest = (items, cost) => items.reduce((best, item) => (cost(item) < cost(best) ? item : best), items[0]);

/** @type {(column: number, columns: number[], scores: number[]) => number[]} the subsets of one size, best first */
const rankedIn = (column, columns, scores) =>
  [...columns.keys()].filter((at) => columns[at] === column).sort((a, b) => scores[b] - scores[a]);

/**
 * @param {string} key
 * @param {number} subset
 * @param {number[]} columns each subset's
 * @param {number[]} scores each subset's
 * @returns {number | undefined} the subset that the key leads to, or undefined for a key with no meaning here
 */
function stepFrom(key, subset, columns, scores) {
  /** @param {number} shift */
  const ranked = (shift) => rankedIn(columns[subset] + shift, columns, scores);
  /** @param {number} steps */
  const below = (steps) => ranked(0)[ranked(0).indexOf(subset) + steps];
  /** @param {number} shift */
  const beside = (shift) => cheapest(ranked(shift), (at) => Math.abs(scores[at] - scores[subset]));
  /** @type {Record<string, () => number | undefined>} */
  const moves = {
    ArrowUp: () => below(-1),
    ArrowDown: () => below(1),
    ArrowLeft: () => beside(-1),
    ArrowRight: () => beside(1),
    Home: () => ranked(0)[0],
    End: () => ranked(0).at(-1),
  };
  return key in moves ? (moves[key]() ?? subset) : undefined;
}

/** @type {(store: Store, switches: Py.contracts.SwitchPack[]) => string} features, or groups of features */
function namesOf({ dataset }, switches) {
  const names = switches.map(({ name, label = name, features }) =>
    features.length > 1 ? localOrEnglish(label, name) : dataset.names[features[0]],
  );
  return listing(names, false);
}

/** @type {(store: Store, subset: number) => string} */
const memberNames = (store, subset) => namesOf(store, store.family.membersOf(subset));

/** @type {(store: Store, subset: number) => string} what it keeps, or what it drops where that is shorter */
function inBrief(store, subset) {
  const members = store.family.membersOf(subset);
  const dropped = store.family.switches.filter((each) => !members.includes(each));
  if (!dropped.length) return gettext("all the features");
  const [kept, rest] = [namesOf(store, members), gettext("all but {features}", { features: namesOf(store, dropped) })];
  return rest.length < kept.length ? rest : kept;
}

defineFigure("subsets", (figure) => {
  const { chart, dataset, datasets, element, params, store } = figure;
  const [lists] = datasets.subsets;
  const scores = () => lists.scores[store.state.scaling];
  /** @param {number} subset */
  const percent = (subset) => formatPercent(scores()[subset]);
  const [chosen, hovered] = ["subset-ring", "hovered-ring"].map((name) =>
    svgElement("circle", { class: name, r: 7, visibility: "hidden" }, chart.overlay),
  );
  const tip = htmlElement("div", { className: "row-tip subset-tip", hidden: true }, chart.element);
  setAttributes(chart.element, { tabindex: 0, role: "application", "aria-label": `${figure.title}. ${KEYS}` });
  chart.set({ ringed: -1 });

  /** @type {?Vega.Item<{subset: number}>[]} the marks by subset, found when first needed */
  let marks = null;
  /** @param {number} subset */
  const markOf = (subset) =>
    (marks ??= chart.marks("subsets").toSorted((a, b) => a.datum.subset - b.datum.subset))[subset];

  /** @type {(circle: Element, subset: number) => void} */
  function ring(circle, subset) {
    circle.setAttribute("visibility", subset < 0 ? "hidden" : "visible");
    if (subset >= 0) setAttributes(circle, { cx: markOf(subset).x, cy: markOf(subset).y });
  }

  /** @param {MouseEvent} event */
  function pointedAt(event) {
    if (!chart.view) return -1;
    const [x, y] = chart.pixelOf(event);
    let [nearest, least] = [-1, REACH ** 2];
    for (const subset of store.family.keys.keys()) {
      const mark = markOf(subset);
      const distance = (mark.x - x) ** 2 + (mark.y - y) ** 2;
      if (distance < least) [nearest, least] = [subset, distance];
    }
    return nearest;
  }

  /** @param {number} subset */
  function preview(subset) {
    ring(hovered, subset);
    tip.hidden = subset < 0;
    if (subset < 0) return;
    setText(tip, gettext("{name}: {value}", { name: percent(subset), value: inBrief(store, subset) }));
  }

  /** @param {number} subset a slide without the selection panel has pinned its own, and its text may depend on that */
  function choose(subset) {
    if (subset >= 0 && !find(document, ".controls").hidden) store.set({ subset });
  }

  chart.element.addEventListener("pointermove", (event) => preview(pointedAt(event)));
  chart.element.addEventListener("pointerleave", () => preview(-1));
  chart.element.addEventListener("click", (event) => choose(pointedAt(event)));
  chart.element.addEventListener("keydown", (event) => {
    const subset = stepFrom(event.key, store.wanted.subset, lists.column, scores());
    if (subset === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    choose(subset);
  });

  chart.afterDraw.push(() => {
    marks = null;
    ring(chosen, store.state.subset);
  });
  figure.on(["model"], () => {
    const { subset } = store.state;
    chart.savedParams.ringed = subset;
    if (chart.view) ring(chosen, subset);
    const rank = 1 + scores().filter((score) => score > scores()[subset]).length;
    const standing = ngettext(
      "{used} of {count} feature: {score}, rank {rank} of {subsets}",
      "{used} of {count} features: {score}, rank {rank} of {subsets}",
      dataset.features.length,
      { used: store.model.used.length, score: percent(subset), rank, subsets: store.family.keys.length },
    );
    setText(find(element, ".subset-score"), standing);
  });
  figure.tables = () => {
    const best = params.sizes.map((_, column) => rankedIn(column, lists.column, scores())[0]);
    const heading = params.grouped ? gettext("separation of the groups (%)") : gettext("variance in PC1 and PC2 (%)");
    return [
      dataTable(gettext("Best subset of each size"), best, [
        // Translators: The number of features in a subset.
        [gettext("Size"), (subset) => params.sizes[lists.column[subset]]],
        [heading, (subset) => 100 * scores()[subset]],
        [gettext("Features"), (subset) => memberNames(store, subset)],
      ]),
    ];
  };
});
