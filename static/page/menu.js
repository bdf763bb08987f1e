// Drop-down menus, and the one that each figure has.

import { htmlElement } from "../core/dom.js";

/** @typedef {import("#charts/scripts/figure.js").Figure} Figure */

/** @type {((figure: Figure) => {label: string, run: () => unknown}[])[]} each gives the entries that suit a figure */
export const figureActions = [];

/** @param {Figure} figure */
export function addFigureMenu(figure) {
  const menu = htmlElement("details", { className: "menu figure-menu" }, figure.element.querySelector("figcaption"));
  htmlElement("summary", { textContent: "⋯", ariaLabel: `More for ${figure.title}` }, menu);
  const list = htmlElement("div", {}, menu);
  menu.addEventListener("toggle", () => {
    const actions = menu.open && figure.content ? figureActions.flatMap((entries) => entries(figure)) : [];
    list.replaceChildren(
      ...actions.map(({ label, run }) => htmlElement("button", { type: "button", textContent: label, onclick: run })),
    );
  });
}

document.addEventListener("click", ({ target }) => {
  for (const menu of document.querySelectorAll(".menu[open]")) {
    if (!menu.querySelector("summary").contains(target)) menu.open = false;
  }
});

document.addEventListener("keydown", ({ key }) => {
  const menu = key === "Escape" && document.querySelector(".menu[open]");
  if (!menu) return;
  menu.open = false;
  menu.querySelector("summary").focus();
});
