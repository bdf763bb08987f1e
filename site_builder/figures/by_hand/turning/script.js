import { defineFigure } from "#charts/scripts/figure.js";
import { blend, Motion, onDrag } from "#charts/sketch/motion.js";
import { showReadouts } from "#charts/sketch/readouts.js";
import { Sketch } from "#charts/sketch/sketch.js";
import { find } from "#static/core/dom.js";
import { componentName, formatCoefficient } from "#static/core/format.js";
import { gettext, pgettext } from "#static/core/language.js";
import { clamp } from "#static/core/values.js";
import { onScaling, rowPainter, scaledCloud } from "../cloud.js";
import { additionTexts, drawPaper } from "../plots.js";
import { cloudTables } from "../tables.js";
import { angleOf, dotProduct, lineTurn, times, unitVector } from "../vectors.js";

const COLORS = ["accent", "second"];

defineFigure("turning", (figure) => {
  const { data, params } = figure;
  const paintRows = rowPainter(figure);
  const motion = new Motion();
  let cloud = scaledCloud(figure);
  const fullTurn = () => angleOf(cloud.eigenvectors[0]);
  /** The directions of the data that now run across and up the screen. */
  const screenAxes = () => [0, 90].map((degrees) => unitVector(degrees + params.turned * fullTurn()));

  /** @param {Sketch} sketch */
  function paintCloud(sketch) {
    const { points, radius, eigenvectors, titles } = cloud;
    const axes = screenAxes();
    /** @param {number[]} point */
    const seen = (point) => axes.map((axis) => dotProduct(point, axis));
    sketch.frame([-radius, radius, -radius, radius], 30);
    drawPaper(sketch, titles, { turn: -params.turned * fullTurn() });
    const tips = eigenvectors.map((vector) => seen(times(vector, radius)));
    tips.forEach((tip, pc) => sketch.path([times(tip, -1), tip], { color: COLORS[pc], alpha: 0.6 }));
    paintRows(sketch, points.map(seen), { alpha: 0.7 });
    const [first, second] = tips.map((tip) => times(tip, 12 / sketch.unit[0] / radius));
    sketch.path([first, [first[0] + second[0], first[1] + second[1]], second], { color: "ink" });
    tips.forEach((tip, pc) => sketch.arrow(times(tip, 1.01), "", { color: COLORS[pc], width: 2 }));
    tips.forEach((tip, pc) =>
      sketch.label(componentName(pc), tip, { color: COLORS[pc], bold: true, toward: [-0.6, 1.2] }),
    );
  }

  /**
   * PC1 as an arrow of length 1, whose coordinates are its loadings.
   * @param {Sketch} sketch
   */
  function paintLoadings(sketch) {
    const [x, y] = cloud.eigenvectors[0];
    sketch.frame([-1, 1, -1, 1], 12);
    sketch.dot([0, 0], sketch.unit[0], { color: "line" });
    for (const end of [
      [1, 0],
      [0, 1],
    ])
      sketch.path([times(end, -1), end], { color: "line" });
    sketch.path(
      [
        [x, 0],
        [x, y],
        [0, y],
      ],
      { color: "accent", dash: [3, 4] },
    );
    sketch.path(
      [
        [x, 0],
        [0, 0],
        [0, y],
      ],
      { color: "ink", width: 3 },
    );
    sketch.arrow(cloud.eigenvectors[1], "", { color: "second", alpha: 0.5 });
    sketch.arrow([x, y], "", { color: "accent" });
    sketch.label(formatCoefficient(x), [x / 2, 0], { color: "ink", bold: true, toward: [0, y < 0 ? 1 : -1] });
    sketch.label(formatCoefficient(y), [0, y / 2], { color: "ink", bold: true, toward: [x < 0 ? 1 : -1, 0] });
  }

  const main = new Sketch(figure, "cloud", paintCloud);
  const dial = data.panel === "loadings" ? new Sketch(figure, "loadings", paintLoadings) : null;

  function show() {
    const axes = screenAxes();
    const [across, up] = axes.map(cloud.variance);
    const [first, second, total] = additionTexts(across, cloud.total, cloud.total / 20);
    const flat = Math.min(across, up) < 1e-12 * cloud.total;
    const done = params.turned === 1;
    const weights = cloud.eigenvectors.flatMap((row, pc) =>
      row.map((weight, at) => [`w${pc}${at}`, formatCoefficient(weight)]),
    );
    const texts = {
      ...Object.fromEntries(weights),
      acrossName: done ? gettext("Across: PC1") : pgettext("the horizontal axis", "Across"),
      upName: done ? gettext("Up: PC2") : pgettext("the vertical axis", "Up"),
      across: first,
      up: second,
      total,
      correlation: flat
        ? pgettext("no correlation", "none")
        : formatCoefficient(cloud.covariance(axes[0], axes[1]) / Math.sqrt(across * up)),
      next: done ? gettext("Turn it back") : gettext("Turn the plane"),
    };
    showReadouts(figure, texts, { across: across / cloud.total, up: up / cloud.total });
    main.draw();
  }

  figure.onAction("turn", () => {
    const from = params.turned;
    motion.play(1500, (part) => figure.setParams({ turned: blend(from, Number(from < 1), part) }));
  });
  /** @type {(point: number[], before: ?number[]) => void} */
  const follow = (point, before) => {
    motion.stop();
    const by = before ? lineTurn(angleOf(point), angleOf(before)) : 0;
    figure.setParams({ turned: clamp(params.turned + by / (fullTurn() || 1), 0, 1) });
  };
  onDrag(main, follow, (point) => Math.abs(dotProduct(point, unitVector(90 + (1 - params.turned) * fullTurn()))));
  find(figure.element, "input").addEventListener("input", () => motion.stop());
  onScaling(figure, () => {
    cloud = scaledCloud(figure);
    show();
    dial?.draw();
  });
  figure.on(["turned"], show);
  figure.tables = () => cloudTables(figure);
});
