import { defineFigure } from "#charts/scripts/figure.js";
import { blend, Motion } from "#charts/sketch/motion.js";
import { showReadouts } from "#charts/sketch/readouts.js";
import { Sketch } from "#charts/sketch/sketch.js";
import { findAll, setText } from "#static/core/dom.js";
import { formatCoefficient, formatPercent } from "#static/core/format.js";
import { onScaling, scaledCloud } from "../cloud.js";
import { drawHistogram } from "../plots.js";
import { cloudTables } from "../tables.js";
import { dotProduct, times } from "../vectors.js";

defineFigure("mixing", (figure) => {
  const { element } = figure;
  const radios = findAll(element, '[type="radio"]', HTMLInputElement);
  const sliders = findAll(element, '[type="range"]', HTMLInputElement);
  const motion = new Motion();
  let cloud = scaledCloud(figure);
  /** Where the sliders are, more exactly than their steps. */
  let positions = sliders.map((slider) => Number(slider.value));

  // Weights have length 1, or doubling them all would pass for keeping more.
  const weights = {
    column: () => radios.map((radio) => Number(radio.checked)),
    mix: () => times(positions, 1 / (Math.hypot(...positions) || 1)),
  };
  const sketches = Object.entries(weights).map(
    ([name, read]) =>
      new Sketch(figure, name, (sketch) => {
        const direction = read();
        drawHistogram(
          sketch,
          figure,
          cloud.points.map((point) => dotProduct(point, direction)),
          cloud.radius,
        );
      }),
  );

  function show() {
    for (const [name, read] of Object.entries(weights)) {
      const share = cloud.variance(read()) / cloud.total;
      showReadouts(figure, { [name]: formatPercent(share) }, { [name]: share });
      const outputs = findAll(element, `[data-weights="${name}"]`);
      read().forEach((weight, at) => setText(outputs[at], name === "mix" ? formatCoefficient(weight) : String(weight)));
    }
    for (const sketch of sketches) sketch.draw();
  }

  for (const radio of radios) radio.addEventListener("input", show);
  sliders.forEach((slider, at) =>
    slider.addEventListener("input", () => {
      motion.stop();
      positions[at] = Number(slider.value);
      show();
    }),
  );
  figure.onAction("answer", () => {
    const from = positions;
    motion.play(1200, (part) => {
      positions = from.map((position, at) => blend(position, cloud.eigenvectors[0][at], part));
      sliders.forEach((slider, at) => (slider.valueAsNumber = positions[at]));
      show();
    });
  });
  onScaling(figure, () => {
    cloud = scaledCloud(figure);
    show();
  });
  figure.tables = () => cloudTables(figure);
});
