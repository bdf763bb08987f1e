// The figures beside the slide. One that the next slide shows too stays where it is.

import { find, fromTemplate, htmlElement, setPressed } from "../core/dom.js";
import { gettext } from "../core/language.js";
import { plan } from "../core/packs.js";
import { keysOf, memoize } from "../core/values.js";
import { Card } from "./card.js";
import { labelLegend, mapLegend } from "./legend.js";
import { addFigureMenu } from "./menu.js";
import { showLiveText } from "./text.js";

/** @import { Snapshot } from "#charts/gliding/glide.js" */
/** @import { Store } from "../core/store.js" */

const holder = find(document, ".figures");
const tabBar = find(document, ".tabs");
const legendPlace = find(document, ".legend-place");

/** @type {(view: number) => Card} */
const cardAt = memoize((view) => {
  const card = new Card(view);
  addFigureMenu(card);
  return card;
});

/** @type {Card[]} */
export const shownCards = [];
/** @type {{store: Store, snapshot: Snapshot}[]} the charts as the reader last saw them, until the next are drawn */
const gone = [];

/**
 * Lay the figures out at once, so that the page does not jump when their data arrives.
 * @param {number[]} views
 */
export function placeFigures(views) {
  const cards = views.map(cardAt);
  for (const { figure } of shownCards.splice(0, Infinity, ...cards)) {
    if (figure) gone.push(...figure.hide().map((snapshot) => ({ store: figure.store, snapshot })));
  }
  const isPlaced = cards.length === holder.children.length && cards.every((card, at) => card.element === holder.children[at]);
  if (!isPlaced) holder.replaceChildren(...cards.map((card) => card.element));
  holder.dataset.count = String(cards.length);
  // The maps' legend needs their data. An empty one holds its place until then.
  const kinds = { choice: "looks", label: "legend" };
  const colored = views.map((index) => plan.views[index]).filter((view) => view.legend);
  const legends = keysOf(kinds).filter((kind) => colored.some(({ legend }) => legend === kind));
  legendPlace.replaceChildren(...legends.map((kind) => fromTemplate(`pca-${kinds[kind]}${colored[0].table}`)));
}

/**
 * @param {Store} store
 * @returns {Promise<void>} settled when the placed figures are drawn
 */
export async function drawFigures(store) {
  showLiveText(holder, store);
  const place = legendPlace.querySelector(".looks");
  if (place !== mapLegend(store)) place?.replaceWith(mapLegend(store));
  const snapshots = gone.splice(0).flatMap((each) => (each.store === store ? each.snapshot : []));
  await Promise.all(shownCards.map((card) => card.show(store, snapshots)));
  // The label's legend picks groups out only beside a chart that shows marked rows.
  const charts = shownCards.flatMap(({ figure }) => (figure?.store === store ? Object.values(figure.charts) : []));
  const plain = legendPlace.querySelector(":scope > .legend:not(:has(button))");
  if (charts.some(({ paramNames }) => paramNames.has("brushed"))) plain?.replaceWith(labelLegend(store));
}

/**
 * @param {number[][]} tabs
 * @param {number} open
 * @param {(tab: number) => void} pick
 */
export function placeTabs(tabs, open, pick) {
  const buttons = tabs.map((views, tab) => {
    const textContent = views.length > 2 ? gettext("Overview") : cardAt(views[0]).title;
    const button = htmlElement("button", { type: "button", textContent });
    setPressed(button, tab === open);
    button.addEventListener("click", () => {
      for (const other of buttons) setPressed(other, other === button);
      pick(tab);
    });
    return button;
  });
  tabBar.replaceChildren(...(buttons.length > 1 ? buttons : []));
}
