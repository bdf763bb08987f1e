import { dataTable } from "#charts/scripts/data-tables.js";
import { defineFigure } from "#charts/scripts/figure.js";
import { blend, Motion } from "#charts/sketch/motion.js";
import { showReadouts } from "#charts/sketch/readouts.js";
import { Sketch } from "#charts/sketch/sketch.js";
import { componentName, formatCoefficient, formatPercent } from "#static/core/format.js";
import { gettext, localOrEnglish, pgettext } from "#static/core/language.js";
import { axisTitles, rowPainter } from "../cloud.js";
import { drawPaper, edgePoint } from "../plots.js";
import { cloudRows } from "../tables.js";
import { boundsOf, lineTurn, times, unitVector } from "../vectors.js";

/** @import { Column } from "#charts/scripts/data-tables.js" */

defineFigure("units", (figure) => {
  const { cloud, choices } = figure.data;
  const { centered, names } = cloud;
  const paintRows = rowPainter(figure);
  const motion = new Motion();
  let chosen = choices[figure.params.choice];
  let { stretch, angle } = chosen;

  const sketch = new Sketch(figure, "cloud", () => {
    const points = centered.map(([x, y]) => [x * stretch[0], y * stretch[1]]);
    sketch.frame(boundsOf([...points, ...points.map((point) => times(point, -1))]), 36);
    drawPaper(sketch, axisTitles(names, chosen.units));
    const end = edgePoint(sketch, unitVector(angle), -10);
    sketch.path([times(end, -1), end], { color: "accent", width: 2.5 });
    paintRows(sketch, points, { alpha: 0.6 });
    const corner = edgePoint(sketch, unitVector(angle), 40);
    sketch.label(componentName(0), corner, { color: "accent", bold: true, toward: unitVector(angle - 90) });
  });

  figure.on(["choice"], (changed) => {
    const next = choices[figure.params.choice];
    const [first, second] = next.weights;
    const texts = {
      first: formatCoefficient(first),
      second: formatCoefficient(second),
      kept: formatPercent(next.share),
    };
    showReadouts(figure, texts, { first: Math.abs(first), second: Math.abs(second) });
    if (changed.has("restart")) {
      motion.stop();
      ({ stretch, angle } = chosen = next);
      sketch.draw();
    }
    if (next === chosen) return;
    chosen = next;
    const from = { stretch, angle };
    motion.play(1100, (part) => {
      // Units are ratios, so the even way between two is geometric.
      stretch = from.stretch.map((factor, at) => Math.exp(blend(Math.log(factor), Math.log(next.stretch[at]), part)));
      angle = from.angle + part * lineTurn(from.angle, next.angle);
      sketch.draw();
    });
  });
  figure.tables = () => {
    /** @type {Column<Py.units.Choice>[]} */
    const weights = names.map((name, at) => [
      gettext("Weight of {feature}", { feature: name }),
      (choice) => choice.weights[at],
    ]);
    return [
      cloudRows(cloud, figure.dataset),
      dataTable(componentName(0), choices, [
        [gettext("Unit"), ({ name, savedName }) => localOrEnglish(name, savedName)],
        ...weights,
        [pgettext("a part of a whole", "Share"), ({ share }) => formatPercent(share)],
      ]),
    ];
  };
});
