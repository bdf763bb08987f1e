import { defineTables } from "#charts/scripts/data-tables.js";
import { defineFigure } from "#charts/scripts/figure.js";
import { blend, Motion, onAction } from "#charts/sketch/motion.js";
import { showReadouts } from "#charts/sketch/readouts.js";
import { Sketch } from "#charts/sketch/sketch.js";
import { setText } from "#static/core/dom.js";
import { shareText, signedText } from "#static/core/format.js";
import { dotProduct, onScaling, scaledCloud, times } from "../cloud.js";
import { drawHistogram } from "../plots.js";
import { cloudTables } from "../tables.js";

defineFigure("mixing", (figure) => {
  const { element } = figure;
  const radios = [...element.querySelectorAll('[type="radio"]')];
  const sliders = [...element.querySelectorAll('[type="range"]')];
  const motion = new Motion();
  let cloud;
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
      showReadouts(figure, { [name]: shareText(share) }, { [name]: share });
      const outputs = element.querySelectorAll(`[data-weights="${name}"]`);
      read().forEach((weight, at) => setText(outputs[at], name === "mix" ? signedText(weight) : String(weight)));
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
  onAction(figure, "answer", () => {
    const from = positions;
    motion.play(1200, (part) => {
      positions = from.map((position, at) => blend(position, cloud.eigenvectors[0][at], part));
      sliders.forEach((slider, at) => (slider.value = positions[at]));
      show();
    });
  });
  onScaling(figure, () => {
    cloud = scaledCloud(figure);
    show();
  });
});

defineTables("mixing", cloudTables);
