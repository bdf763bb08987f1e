import { defineFigure } from "#charts/scripts/figure.js";
import { onDrag } from "#charts/sketch/motion.js";
import { showReadouts } from "#charts/sketch/readouts.js";
import { Sketch } from "#charts/sketch/sketch.js";
import { find } from "#static/core/dom.js";
import { componentName, formatFixed } from "#static/core/format.js";
import { gettext } from "#static/core/language.js";
import { last } from "#static/core/values.js";
import { axisTitles, rowPainter } from "../cloud.js";
import { drawPaper } from "../plots.js";
import { cloudRows } from "../tables.js";
import { boundsOf } from "../vectors.js";

/** @import { Pen } from "#charts/sketch/sketch.js" */

defineFigure("stray", (figure) => {
  const { cloud, influence } = figure.data;
  const { centered, names, units } = cloud;
  const { places, centers, directions, turns } = influence;
  const paintRows = rowPainter(figure);
  const bounds = boundsOf([...centered, last(places)]);

  const sketch = new Sketch(figure, "cloud", () => {
    const { step } = figure.params;
    sketch.frame(bounds, 40);
    drawPaper(sketch, axisTitles(names, units));
    /** @type {(index: number, name: string, pixels: number, pen: Pen) => void} */
    const drawLine = (index, name, pixels, pen) => {
      /** @param {number} far in pixels */
      const at = (far) => centers[index].map((value, axis) => value + (far / sketch.unit[0]) * directions[index][axis]);
      sketch.path([at(-3000), at(3000)], pen);
      const [x, y] = directions[index];
      sketch.label(name, at(pixels), { color: pen.color, bold: true, toward: [y, -2.2 * x] });
    };
    sketch.path([places[0], last(places)], { color: "second", width: 6, alpha: 0.2 });
    // Translators: Without the outlying row.
    drawLine(0, gettext("PC1 without it"), 0.3 * sketch.width, { color: "muted", width: 1.5, dash: [6, 6] });
    drawLine(step, componentName(0), 0.35 * Math.min(sketch.width, sketch.height), { color: "accent", width: 2.5 });
    paintRows(sketch, centered);
    sketch.dot(places[step], 11, { fill: "second", color: "paper", width: 2 });
    sketch.dot(places[step], 3.5, { fill: "paper" });
    if (step === places.length - 1)
      sketch.label(gettext("drag me"), places[step], { color: "second", bold: true, toward: [-1.3, 0] });
  });

  /** @param {number[]} point */
  const gapsTo = ([x, y]) => places.map((place) => Math.hypot(place[0] - x, place[1] - y));
  onDrag(
    sketch,
    (point) => figure.setParams({ step: gapsTo(point).indexOf(Math.min(...gapsTo(point))) }),
    (point) => gapsTo(point)[figure.params.step],
  );
  figure.on(["step"], () => {
    const turn = `${formatFixed(turns[figure.params.step], 0)}°`;
    showReadouts(figure, { turn });
    find(figure.element, "input").setAttribute("aria-valuetext", gettext("turns PC1 by {angle}", { angle: turn }));
    sketch.draw();
  });
  figure.tables = () => {
    const withStray = { ...cloud, drawn: [influence.row, ...cloud.drawn], centered: [last(places), ...centered] };
    return [cloudRows(withStray, figure.dataset)];
  };
});
