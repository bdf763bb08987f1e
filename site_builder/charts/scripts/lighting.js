// Pointing at a feature anywhere lights it everywhere.

/**
 * Elements with `data-feature` light their feature, and get the classes "lit" and "off".
 * @param {HTMLElement} root
 * @param {import("#static/core/table.js").Table} table
 * @returns {() => void} marks the elements; call it when "lit" or "model" changes
 */
export function lightElements(root, table) {
  const light = ({ target }) => table.set({ lit: Number(target.closest("[data-feature]")?.dataset.feature ?? -1) });
  for (const name of ["pointerover", "focusin"]) root.addEventListener(name, light);
  for (const name of ["pointerleave", "focusout"]) root.addEventListener(name, () => table.set({ lit: -1 }));
  return () => {
    for (const element of root.querySelectorAll("[data-feature]")) {
      const feature = Number(element.dataset.feature);
      element.classList.toggle("lit", feature === table.state.lit);
      element.classList.toggle("off", !table.model.isUsed[feature]);
    }
  };
}

/**
 * A chart's marks light the feature that their datum names.
 * @param {import("./figure.js").Figure} figure
 * @param {(datum: object) => number | undefined} [featureOf]
 */
export function lightMarks({ chart, table }, featureOf = (datum) => datum.feature) {
  const light = (event, item) => table.set({ lit: (item?.datum && featureOf(item.datum)) ?? -1 });
  chart.element.addEventListener("pointerleave", light);
  let listening = false;
  chart.afterDraw.push(() => {
    if (!listening) for (const name of ["pointermove", "pointerdown"]) chart.view.addEventListener(name, light);
    listening = true;
  });
}
