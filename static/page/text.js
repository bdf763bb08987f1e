// Live text: values, passages and right answers that follow the selection.

import { findAll, setText } from "../core/dom.js";
import { showSentence } from "./findings.js";

/** @import { Store } from "../core/store.js" */

/**
 * @param {Element} root
 * @param {Store} store
 */
export function showLiveText(root, store) {
  const { model } = store;
  for (const element of findAll(root, "[data-sentence]")) showSentence(element, store);
  for (const element of findAll(root, "[data-live]")) setText(element, model.wording(Number(element.dataset.live)));
  for (const element of findAll(root, "[data-when]")) {
    element.hidden = model.wording(Number(element.dataset.when)) !== element.dataset.is;
  }
  for (const choice of findAll(root, "[data-right-when]")) {
    choice.dataset.right = model.wording(Number(choice.dataset.rightWhen));
  }
}
