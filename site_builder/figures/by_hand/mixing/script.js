import { defineFigure } from "#charts/scripts/figure.js";
import { listOf, numberIn, wholeIn } from "#charts/scripts/settings.js";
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
  /** The column, from 1, and where the sliders are, more exactly than their steps. */
  const own = figure.settings.keep(
    { column: 1, mix: sliders.map((slider) => Number(slider.value)) },
    { column: wholeIn(1, radios.length), mix: listOf(numberIn(-1, 1), ({ length }) => length === sliders.length) },
  );

  // Weights have length 1, or doubling them all would pass for keeping more.
  const weights = {
    column: () => radios.map((_, at) => Number(at + 1 === own.column)),
    mix: () => times(own.mix, 1 / (Math.hypot(...own.mix) || 1)),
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
    radios[own.column - 1].checked = true;
    sliders.forEach((slider, at) => (slider.valueAsNumber = own.mix[at]));
    for (const [name, read] of Object.entries(weights)) {
      const share = cloud.variance(read()) / cloud.total;
      showReadouts(figure, { [name]: formatPercent(share) }, { [name]: share });
      const outputs = findAll(element, `[data-weights="${name}"]`);
      read().forEach((weight, at) => setText(outputs[at], name === "mix" ? formatCoefficient(weight) : String(weight)));
    }
    for (const sketch of sketches) sketch.draw();
  }

  /** @param {Partial<typeof own>} settings */
  function change(settings) {
    Object.assign(own, settings);
    figure.refresh("settings");
  }

  radios.forEach((radio, at) => radio.addEventListener("input", () => change({ column: at + 1 })));
  sliders.forEach((slider, at) =>
    slider.addEventListener("input", () => {
      motion.stop();
      change({ mix: own.mix.with(at, Number(slider.value)) });
    }),
  );
  figure.onAction("answer", () => {
    const from = own.mix;
    motion.play(1200, (part) => change({ mix: from.map((start, at) => blend(start, cloud.eigenvectors[0][at], part)) }));
  });
  figure.on(["restart"], () => motion.stop());
  figure.on(["settings"], show);
  onScaling(figure, () => {
    cloud = scaledCloud(figure);
    show();
  });
  figure.tables = () => cloudTables(figure);
});
