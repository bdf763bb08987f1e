// The figures beside the slide. One that the next slide shows too stays where it is.

import { fromTemplate, htmlElement, once } from "../core/dom.js";
import { Figure } from "#charts/scripts/figure.js";
import { plan } from "../core/packs.js";
import { addFigureMenu } from "./menu.js";
import { showLiveText } from "./text.js";

const holder = document.querySelector(".figures");
const tabBar = document.querySelector(".tabs");
const legendPlace = document.querySelector(".legend-place");

/** @type {(index: number) => Figure} */
const figureAt = once((index) => {
  const figure = new Figure(index);
  addFigureMenu(figure);
  return figure;
});

/** @type {Figure[]} */
export const shownFigures = [];

/**
 * Lay the figures out at once, so that the page does not jump when their data arrives.
 * @param {number[]} views
 */
export function placeFigures(views) {
  const figures = views.map(figureAt);
  for (const figure of shownFigures.splice(0, Infinity, ...figures)) figure.hide();
  holder.replaceChildren(...figures.map((figure) => figure.element));
  holder.dataset.count = figures.length;
  const grouped = views.map((index) => plan.views[index]).find((view) => view.legend);
  legendPlace.replaceChildren(...(grouped ? [fromTemplate(`pca-legend${grouped.table}`)] : []));
}

/**
 * @param {import("../core/table.js").Table} table
 * @returns {Promise<unknown>} settled when the placed figures are drawn
 */
export function drawFigures(table) {
  showLiveText(holder, table.model);
  return Promise.all(shownFigures.map((figure) => figure.show(table)));
}

/**
 * @param {number[][]} tabs
 * @param {(tab: number) => void} pick
 */
export function placeTabs(tabs, pick) {
  const buttons = tabs.map((views, tab) => {
    const textContent = views.length > 2 ? "Overview" : figureAt(views[0]).title;
    const button = htmlElement("button", { type: "button", textContent });
    button.setAttribute("aria-pressed", tab === 0);
    button.addEventListener("click", () => {
      for (const other of buttons) other.setAttribute("aria-pressed", other === button);
      pick(tab);
    });
    return button;
  });
  tabBar.replaceChildren(...(buttons.length > 1 ? buttons : []));
}
