// Pointing at a feature anywhere lights it everywhere.

import { closest, findAll } from "#static/core/dom.js";

/** @import { Store } from "#static/core/store.js" */
/** @import { Chart } from "./chart.js" */

/**
 * Elements with `data-feature` light their feature, and get the classes "lit", "examined" and "off".
 * @param {HTMLElement} root
 * @param {Store} store
 * @returns {() => void} marks the elements; call it when "lit", "examined" or "model" changes
 */
export function lightElements(root, store) {
  /** @param {Event} event */
  const light = (event) => store.set({ lit: Number(closest(event, "[data-feature]")?.dataset.feature ?? -1) });
  for (const name of ["pointerover", "focusin"]) root.addEventListener(name, light);
  for (const name of ["pointerleave", "focusout"]) root.addEventListener(name, () => store.set({ lit: -1 }));
  return () => {
    for (const element of findAll(root, "[data-feature]")) {
      const feature = Number(element.dataset.feature);
      element.classList.toggle("lit", feature === store.state.lit);
      element.classList.toggle("examined", feature === store.state.examined);
      element.classList.toggle("off", !store.model.isUsed[feature]);
    }
  };
}

/**
 * A chart's marks light the feature that their datum names.
 * @param {{chart: Chart, store: Store}} figure
 * @param {(datum: any) => number | undefined} [featureOf]
 */
export function lightMarks({ chart, store }, featureOf = (datum) => datum.feature) {
  /** @type {(event: Event, item?: ?Vega.Item) => unknown} */
  const light = (event, item) => store.set({ lit: (item?.datum && featureOf(item.datum)) ?? -1 });
  chart.element.addEventListener("pointerleave", light);
  let listening = false;
  chart.afterDraw.push(() => {
    if (!listening) for (const name of ["pointermove", "pointerdown"]) chart.view?.addEventListener(name, light);
    listening = true;
  });
}
