// Pointing at an arrow's name or tip lights its feature. The arrows are in arrows.py.

import { addFeatureFinder } from "#charts/scripts/feature-finder.js";

/** @import { Figure } from "#charts/scripts/figure.js" */

const TIP_REACH = 10;

/** @param {Figure} figure */
export function arrowBehavior(figure) {
  const { chart, dataset, store } = figure;
  if (dataset.names.length > store.pack.mostBars) addFeatureFinder(figure);

  /** @param {PointerEvent} event */
  function light(event) {
    if (!chart.view) return;
    const [x, y] = chart.pixelOf(event);
    const names = chart.marks("names");
    const pointed =
      names.find(({ bounds }) => bounds.contains(x, y)) ??
      names.find(({ datum }) => Math.hypot(datum.tipX - x, datum.tipY - y) < TIP_REACH);
    const lit = pointed?.datum.feature ?? -1;
    if (lit !== store.state.lit) store.set({ lit });
  }
  for (const name of /** @type {const} */ (["pointermove", "pointerdown"])) chart.element.addEventListener(name, light);
  // A finger leaves as it lifts, and what it lit should stay.
  chart.element.addEventListener(
    "pointerleave",
    ({ pointerType }) => pointerType === "touch" || store.set({ lit: -1 }),
  );
}
