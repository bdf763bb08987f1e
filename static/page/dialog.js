// A window over the page. Escape, its button or a click outside closes it.

import { fromTemplate } from "../core/dom.js";

/**
 * @param {string} title
 * @param {...Element} content
 */
export function openDialog(title, ...content) {
  const dialog = fromTemplate("pca-dialog");
  // A menu's entry is gone by the time the dialog closes.
  const opener = document.activeElement.closest(".menu")?.querySelector("summary") ?? document.activeElement;
  dialog.querySelector("h2").textContent = title;
  dialog.querySelector(".dialog-body").append(...content);
  dialog.querySelector("header button").addEventListener("click", () => dialog.close());
  dialog.addEventListener("pointerdown", ({ target }) => target === dialog && dialog.close());
  dialog.addEventListener("close", () => {
    dialog.remove();
    opener.focus({ preventScroll: true });
  });
  document.body.append(dialog);
  dialog.showModal();
}
