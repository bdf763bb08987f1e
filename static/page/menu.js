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

/** @param {?Element} [kept] */
function closeMenus(kept) {
  for (const menu of findAll(document, ".menu[open]", HTMLDetailsElement)) menu.open = menu === kept;
}

document.addEventListener("click", (event) => {
  const action = closest(event, "[data-presses]")?.dataset.presses;
  if (action) find(document, `[data-action="${action}"]`).click();
  closeMenus(closest(event, "summary")?.parentElement);
});
// Not on a change of focus: Safari gives a clicked button none, so its menu would close before the click.
document.addEventListener("keyup", (event) => event.key === "Tab" && closeMenus(closest(event, ".menu")));
document.addEventListener("pca:slide", () => closeMenus());
// A menu that is taken off the page with its figure would come back open.
new MutationObserver((changes) => {
  for (const card of changes.flatMap(({ removedNodes }) => [...removedNodes])) {
    if (card instanceof Element) card.querySelector(".menu[open]")?.removeAttribute("open");
  }
}).observe(find(document, ".figures"), { childList: true });

document.addEventListener("keydown", ({ key }) => {
  const [menu] = key === "Escape" ? findAll(document, ".menu[open]", HTMLDetailsElement) : [];
  if (!menu) return;
  menu.open = false;
  find(menu, "summary").focus();
});
