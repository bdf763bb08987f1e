// A short message at the foot of the page, for what would otherwise fail in silence.

import { find, htmlElement } from "./dom.js";
import { gettext } from "./language.js";

/** @param {string} text */
export function showNotice(text) {
  // An open dialog covers the rest of the page.
  const place = document.querySelector("dialog[open] .notice-place") ?? find(document, "body > .notice-place");
  const notice = htmlElement("p", { className: "notice" });
  htmlElement("span", { textContent: text }, notice);
  htmlElement("button", { type: "button", textContent: gettext("OK"), onclick: () => notice.remove() }, notice);
  place.replaceChildren(notice);
}
