import { defineFigure } from "#charts/scripts/figure.js";
import { find, setAttributes, svgElement } from "#static/core/dom.js";
import { clamp } from "#static/core/values.js";

const GRIP = 36; // pixels: tall enough for a finger, and the rest of the chart still scrolls the page

defineFigure("scree", (figure) => {
  const { chart, data, element, store } = figure;
  const grip = svgElement("rect", { class: "threshold-grip", height: GRIP }, chart.overlay);
  const slider = find(element, "[data-param]");

  /** @param {PointerEvent} event */
  const drag = (event) =>
    figure.setParams({ threshold: clamp(1 - chart.pixelOf(event)[1] / chart.params.height, 0, 1) });
  chart.element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || (event.target !== grip && event.pointerType !== "mouse")) return;
    grip.setPointerCapture(event.pointerId);
    drag(event);
  });
  grip.addEventListener("pointermove", (event) => grip.hasPointerCapture(event.pointerId) && drag(event));

  chart.afterDraw.push(() => {
    const { width, height, threshold } = chart.params;
    setAttributes(grip, { y: height * (1 - threshold) - GRIP / 2, width: width + chart.padding.right });
    slider.setAttribute("aria-valuetext", chart.marks("reading")[0].text);
  });
  figure.on(["model"], () => {
    find(element, ".scree-cut").hidden = store.model.eigenvalues.length <= data.most;
  });
});
