// Drop-down menus, and the one that each figure has.

import { closest, find, findAll, htmlElement } from "../core/dom.js";
import { gettext } from "../core/language.js";

/** @import { Figure } from "#charts/scripts/figure.js" */
/** @import { Card } from "./card.js" */

/** @typedef {{label: string, run: () => unknown}} Action */

/** @type {((figure: Figure) => Action[])[]} each gives the entries that suit a figure */
export const figureActions = [];

/** @param {Card} card */
export function addFigureMenu(card) {
  const menu = htmlElement("details", { className: "menu figure-menu" }, find(card.element, "figcaption"));
  // Translators: A screen reader's name for a figure's menu.
  htmlElement("summary", { textContent: "⋯", ariaLabel: gettext("More for {figure}", { figure: card.title }) }, menu);
  const list = htmlElement("div", {}, menu);
  menu.addEventListener("toggle", () => {
    const { figure } = card;
    const actions = menu.open && figure ? figureActions.flatMap((entries) => entries(figure)) : [];
    list.replaceChildren(
      ...actions.map(({ label, run }) => htmlElement("button", { type: "button", textContent: label, onclick: run })),
    );
  });
}

document.addEventListener("click", (event) => {
  for (const menu of findAll(document, ".menu[open]", HTMLDetailsElement)) {
    if (closest(event, "summary") !== find(menu, "summary")) menu.open = false;
  }
});

document.addEventListener("keydown", ({ key }) => {
  const [menu] = key === "Escape" ? findAll(document, ".menu[open]", HTMLDetailsElement) : [];
  if (!menu) return;
  menu.open = false;
  find(menu, "summary").focus();
});
