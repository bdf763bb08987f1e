// Live text: values, passages and right answers that follow the selection.

import { setText } from "../core/dom.js";

/**
 * @param {Element} root
 * @param {import("../core/model.js").Model} model
 */
export function showLiveText(root, model) {
  for (const element of root.querySelectorAll("[data-live]")) setText(element, model.wording(element.dataset.live));
  for (const element of root.querySelectorAll("[data-when]")) {
    element.hidden = model.wording(element.dataset.when) !== element.dataset.is;
  }
  for (const choice of root.querySelectorAll("[data-right-when]")) {
    choice.dataset.right = model.wording(choice.dataset.rightWhen);
  }
}
