// Pointing at an arrow's name or tip lights its feature. The arrows are in arrows.py.

import { addFeatureFinder } from "#charts/scripts/feature-finder.js";
import { addRowNames, placedOn } from "#charts/scripts/row-names.js";

/** @import { Figure } from "#charts/scripts/figure.js" */

const TIP_REACH = 10;

/** @param {Figure} figure */
export function arrowBehavior(figure) {
  const { chart, dataset, store } = figure;
  // A map has its names from the probe.
  if (!chart.datasetNames.has("scores")) addRowNames(figure);
  if (dataset.names.length > store.pack.mostBars) addFeatureFinder(figure);

  /** @param {PointerEvent} event */
  function light(event) {
    if (!chart.view) return;
    const [x, y] = chart.pixelOf(event);
    const name = placedOn(chart).find(
      ({ kind, box }) => kind === "feature" && x >= box[0] && y >= box[1] && x <= box[2] && y <= box[3],
    );
    const tip = chart.marks("shafts").find(({ datum }) => Math.hypot(datum.tipX - x, datum.tipY - y) < TIP_REACH);
    const lit = name?.index ?? tip?.datum.feature ?? -1;
    if (lit !== store.state.lit) store.set({ lit });
  }
  for (const name of /** @type {const} */ (["pointermove", "pointerdown"])) chart.element.addEventListener(name, light);
  // A finger leaves as it lifts, and what it lit should stay.
  chart.element.addEventListener(
    "pointerleave",
    ({ pointerType }) => pointerType === "touch" || store.set({ lit: -1 }),
  );
}
