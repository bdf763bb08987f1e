// A window over the page. Escape, its button or a click outside closes it.

import { find, fromTemplate } from "../core/dom.js";

/**
 * @param {string} title
 * @param {...Element} content
 */
export function openDialog(title, ...content) {
  const dialog = fromTemplate("pca-dialog", HTMLDialogElement);
  // A menu's entry is gone by the time the dialog closes.
  const opener = document.activeElement?.closest(".menu")?.querySelector("summary") ?? document.activeElement;
  find(dialog, "h2").textContent = title;
  find(dialog, ".dialog-body").append(...content);
  find(dialog, "header button").addEventListener("click", () => dialog.close());
  dialog.addEventListener("pointerdown", ({ target }) => target === dialog && dialog.close());
  dialog.addEventListener("close", () => {
    dialog.remove();
    if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
  });
  document.body.append(dialog);
  dialog.showModal();
}
