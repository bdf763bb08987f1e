// Picking groups out in a legend. It marks their rows, so every figure and the address follow as they do a brush.

import { htmlElement, setPressed } from "../core/dom.js";
import { gettext } from "../core/language.js";
import { rove } from "../core/roving.js";

/** @import { Store } from "../core/store.js" */

/**
 * @param {?number[]} brushed
 * @param {number[]} groups each drawn row's
 * @returns {Set<number>} the groups that are marked; none unless the marks are whole groups
 */
function pickedGroups(brushed, groups) {
  const picked = new Set(groups.filter((_, row) => brushed?.[row]));
  return groups.every((group, row) => !picked.has(group) || brushed?.[row]) ? picked : new Set();
}

/**
 * Make a legend's entries buttons.
 * @param {HTMLElement[]} entries one for each group
 * @param {number[]} groups each drawn row's
 * @param {Store} store
 * @returns {() => void} shows which are picked; call it when the marks change
 */
export function pickGroups(entries, groups, store) {
  const drawn = new Set(groups);
  const buttons = entries.flatMap((entry, group) => {
    if (!drawn.has(group)) return [];
    const button = htmlElement("button", { type: "button", className: "pick", value: String(group) });
    button.title = gettext("{group}: pick out its rows. With Shift, add them.", { group: entry.title });
    button.append(...entry.childNodes);
    entry.append(button);
    button.addEventListener("click", ({ shiftKey }) => {
      const picked = pickedGroups(store.state.brushed, groups);
      if (!shiftKey && !(picked.size === 1 && picked.has(group))) picked.clear();
      if (!picked.delete(group)) picked.add(group);
      store.set({ brushed: picked.size ? groups.map((own) => Number(picked.has(own))) : null });
    });
    return button;
  });
  rove(buttons, { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 });
  return () => {
    const picked = pickedGroups(store.state.brushed, groups);
    for (const button of buttons) setPressed(button, picked.has(Number(button.value)));
  };
}
