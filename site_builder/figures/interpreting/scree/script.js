import { defineFigure } from "#charts/scripts/figure.js";
import { setAttributes, svgElement } from "#static/core/dom.js";
import { clamp } from "#static/core/format.js";

const GRIP = 36; // pixels: tall enough for a finger, and the rest of the chart still scrolls the page

defineFigure("scree", (figure) => {
  const { chart, content, element, table } = figure;
  const grip = svgElement("rect", { class: "threshold-grip", height: GRIP }, chart.overlay);
  const slider = element.querySelector("[data-param]");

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
    setAttributes(grip, { y: height * (1 - threshold) - GRIP / 2, width: width + chart.vega.padding.right });
    slider.setAttribute("aria-valuetext", chart.marks("reading")[0].text);
  });
  figure.on(["model"], () => {
    element.querySelector(".scree-cut").hidden = table.model.eigenvalues.length <= content.most;
  });
});
