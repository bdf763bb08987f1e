// Live text: values, passages and right answers that follow the selection.

import { findAll, setText } from "../core/dom.js";

/** @import { Model } from "../core/model.js" */

/**
 * @param {Element} root
 * @param {Model} model
 */
export function showLiveText(root, model) {
  for (const element of findAll(root, "[data-live]")) setText(element, model.wording(Number(element.dataset.live)));
  for (const element of findAll(root, "[data-when]")) {
    element.hidden = model.wording(Number(element.dataset.when)) !== element.dataset.is;
  }
  for (const choice of findAll(root, "[data-right-when]")) {
    choice.dataset.right = model.wording(Number(choice.dataset.rightWhen));
  }
}
