import { defineFigure } from "#charts/scripts/figure.js";
import { wholeIn } from "#charts/scripts/settings.js";
import { blend, Motion } from "#charts/sketch/motion.js";
import { showReadouts } from "#charts/sketch/readouts.js";
import { Sketch } from "#charts/sketch/sketch.js";
import { formatNumber } from "#static/core/format.js";
import { gettext } from "#static/core/language.js";
import { clamp } from "#static/core/values.js";
import { axisTitles, rowPainter } from "../cloud.js";
import { drawPaper } from "../plots.js";
import { cloudRows } from "../tables.js";
import { boundsOf, times } from "../vectors.js";

defineFigure("centering", (figure) => {
  const { cloud, means, ruler } = figure.data;
  const { centered, mean, names, units } = cloud;
  const paintRows = rowPainter(figure);
  /** @param {number[]} offset */
  const shifted = (offset) => centered.map(([x, y]) => [x + offset[0], y + offset[1]]);
  const bounds = boundsOf([...centered, ...shifted(mean)]);
  /** @param {number} axis */
  const finding = (axis) => gettext("Find the mean {feature}", { feature: names[axis] });
  /** @param {number} axis */
  const found = (axis) => gettext("The mean {feature} is {mean}.", { feature: names[axis], mean: means[axis] });
  const steps = [
    [gettext("Each point is one row, as it was measured."), finding(0)],
    [found(0), finding(1)],
    [found(1), gettext("Mark the center")],
    [gettext("The center is where the two means cross."), gettext("Subtract the means")],
    [gettext("The center is now (0, 0). The ruler is as long as before."), gettext("Start again")],
  ];

  const sketch = new Sketch(figure, "cloud", () => {
    /** How far each step's animation has got, from 0 to 1. */
    const [across, up, marked, slid] = [0, 1, 2, 3].map((step) => clamp(figure.params.progress - step, 0, 1));
    const center = times(mean, 1 - slid);
    const points = shifted(center);
    sketch.frame(bounds, 28);
    drawPaper(sketch, axisTitles(names, units, slid === 1));
    if (slid) paintRows(sketch, shifted(mean), { alpha: 0.07 });
    const corners = [sketch.toPoint([0, sketch.height]), sketch.toPoint([sketch.width, 0])];
    [across, up].forEach((part, axis) => {
      // Each row's value drops onto the axis, and then they all gather at their mean.
      const [dropped, gathered] = [clamp(2 * part, 0, 1), clamp(2 * part - 1, 0, 1)];
      /** @type {(value: number, at: number) => number} */
      const fall = (value, at) => (at === axis ? blend(value, center[axis], gathered) : value * (1 - dropped));
      if (part > 0 && part < 1)
        paintRows(
          sketch,
          points.map((point) => point.map(fall)),
          { size: 0.7, alpha: 0.5 },
        );
      const ends = corners.map((corner) => corner.with(axis, center[axis]));
      sketch.path(ends, { color: "accent", width: 1.5, dash: [5, 5], alpha: gathered });
      const style = { color: "accent", bold: true, alpha: gathered * (1 - slid), toward: axis ? [0, 1] : [1, 0] };
      // Translators: A label in the plot. The slot is the mean's value.
      sketch.label(gettext("mean {mean}", { mean: means[axis] }), ends[0], style);
    });
    paintRows(sketch, points);

    const [from, to] = ruler.map((row) => points[row]);
    const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
    const middle = from.map((value, at) => blend(value, to[at], 0.5));
    sketch.path([from, to], { color: "ink", width: 1.5, alpha: marked });
    for (const end of [from, to]) sketch.dot(end, 6, { color: "ink", width: 1.5, alpha: marked });
    const apart = gettext("{distance} apart", { distance: formatNumber(length, length / 4) });
    sketch.label(apart, middle, { color: "ink", size: 12, alpha: marked, toward: [-0.7, 0.7] });
    sketch.dot(center, 8 * marked, { fill: "accent", color: "paper", width: 2, alpha: marked });
    const [x, y] = center.map((value) => formatNumber(value, length / 4));
    const place = gettext("center ({x}, {y})", { x, y });
    sketch.label(place, center, { color: "accent", bold: true, alpha: marked, toward: [1.1, -2.2] });
  });

  const motion = new Motion();
  const own = figure.settings.keep({ step: 0 }, { step: wholeIn(0, steps.length - 1) });
  figure.onAction("step", () => {
    const [from, step] = [own.step, (own.step + 1) % steps.length];
    own.step = step;
    figure.refresh("settings");
    const duration = [1, 1500, 1500, 400, 1400][step];
    motion.play(duration, (part) => figure.setParams({ progress: blend(from, step, part) }));
  });
  figure.on(["restart"], () => {
    motion.stop();
    figure.params.progress = own.step;
  });
  figure.on(["settings"], () => showReadouts(figure, { story: steps[own.step][0], next: steps[own.step][1] }));
  figure.on(["progress"], () => sketch.draw());
  figure.tables = () => [cloudRows(cloud, figure.dataset)];
});
