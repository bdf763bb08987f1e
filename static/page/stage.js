// The figures beside the slide. One that the next slide shows too stays where it is.

import { find, fromTemplate, htmlElement, setPressed } from "../core/dom.js";
import { gettext } from "../core/language.js";
import { plan } from "../core/packs.js";
import { keysOf, memoize } from "../core/values.js";
import { Card } from "./card.js";
import { mapLegend } from "./legend.js";
import { addFigureMenu } from "./menu.js";
import { showLiveText } from "./text.js";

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

/**
 * Lay the figures out at once, so that the page does not jump when their data arrives.
 * @param {number[]} views
 */
export function placeFigures(views) {
  const cards = views.map(cardAt);
  for (const card of shownCards.splice(0, Infinity, ...cards)) card.figure?.hide();
  holder.replaceChildren(...cards.map((card) => card.element));
  holder.dataset.count = String(cards.length);
  // The maps' legend needs their data. An empty one holds its place until then.
  const kinds = { choice: "looks", label: "legend" };
  const colored = views.map((index) => plan.views[index]).filter((view) => view.legend);
  const legends = keysOf(kinds).filter((kind) => colored.some(({ legend }) => legend === kind));
  legendPlace.replaceChildren(...legends.map((kind) => fromTemplate(`pca-${kinds[kind]}${colored[0].table}`)));
}

/**
 * @param {Store} store
 * @returns {Promise<unknown>} settled when the placed figures are drawn
 */
export function drawFigures(store) {
  showLiveText(holder, store);
  const place = legendPlace.querySelector(".looks");
  if (place !== mapLegend(store)) place?.replaceWith(mapLegend(store));
  return Promise.all(shownCards.map((card) => card.show(store)));
}

/**
 * @param {number[][]} tabs
 * @param {(tab: number) => void} pick
 */
export function placeTabs(tabs, pick) {
  const buttons = tabs.map((views, tab) => {
    const textContent = views.length > 2 ? gettext("Overview") : cardAt(views[0]).title;
    const button = htmlElement("button", { type: "button", textContent });
    setPressed(button, tab === 0);
    button.addEventListener("click", () => {
      for (const other of buttons) setPressed(other, other === button);
      pick(tab);
    });
    return button;
  });
  tabBar.replaceChildren(...(buttons.length > 1 ? buttons : []));
}
