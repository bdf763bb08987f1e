import { defineFigure } from "#charts/scripts/figure.js";
import { Motion, onArrows, onDrag } from "#charts/sketch/motion.js";
import { showReadouts } from "#charts/sketch/readouts.js";
import { Sketch } from "#charts/sketch/sketch.js";
import { setAttributes } from "#static/core/dom.js";
import { componentName, formatFixed, formatPercent } from "#static/core/format.js";
import { gettext } from "#static/core/language.js";
import { onScaling, rowPainter, scaledCloud } from "../cloud.js";
import { additionTexts, drawHistogram, drawPaper, edgePoint } from "../plots.js";
import { cloudTables } from "../tables.js";
import { angleOf, dotProduct, lineTurn, times, unitVector } from "../vectors.js";

const SNAP = 0.8; // degrees within which the line settles on PC1
const DEAD_ZONE = 10; // pixels around the center, where the pointer's angle would jump about

/** @param {number} degrees */
const halfTurn = (degrees) => ((degrees % 180) + 180) % 180;

/**
 * One row's distance from the center, split into its parts along and off the line.
 * @param {Sketch} sketch
 * @param {number[]} point
 * @param {number[]} foot
 */
function drawTriangle(sketch, point, foot) {
  const center = [0, 0];
  sketch.path([center, foot, point], { fill: "ink", alpha: 0.07 });
  /** @type {[from: number[], to: number[], opposite: number[], color: string, name: string][]} */
  const sides = [
    [center, point, foot, "ink", "c"],
    [center, foot, point, "accent", "a"],
    [foot, point, center, "second", "b"],
  ];
  for (const [from, to, , color] of sides) sketch.path([from, to], { color, width: color === "ink" ? 2 : 4.5 });
  for (const [from, to, opposite, color, name] of sides) {
    const normal = unitVector(angleOf([to[0] - from[0], to[1] - from[1]]) + 90);
    const outward = times(normal, dotProduct(normal, opposite) > dotProduct(normal, from) ? -1 : 1);
    sketch.label(name, [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2], {
      color,
      bold: true,
      size: 17,
      toward: outward,
    });
  }
  sketch.dot(point, 8, { color: "ink", width: 2 });
}

defineFigure("line", (figure) => {
  const { data, store } = figure;
  const paintRows = rowPainter(figure);
  const motion = new Motion();
  let cloud = scaledCloud(figure);
  /** In degrees: PC1, where the reader put the line, and where it settled. */
  let [best, asked, angle] = [0, 0, 0];
  /** A flag for each degree. */
  const visited = new Uint8Array(180);
  /** The row whose triangle is drawn. */
  let marked = 0;
  let untouched = true;
  /** @param {number} degrees */
  const shareAt = (degrees) => cloud.variance(unitVector(degrees)) / cloud.total;
  const found = () => data.answer && Math.abs(lineTurn(angle, best)) < 1e-9;

  function start() {
    motion.stop();
    cloud = scaledCloud(figure);
    best = data.best[store.state.scaling];
    asked = best + data.turn;
    visited.fill(0);
    const scores = cloud.points.map((point) => dotProduct(point, cloud.eigenvectors[0]));
    marked = scores.indexOf(Math.max(...scores));
    turnTo(asked);
  }

  /** @param {Sketch} sketch */
  function paintCloud(sketch) {
    const { points, radius } = cloud;
    const direction = unitVector(angle);
    const feet = points.map((point) => times(direction, dotProduct(point, direction)));
    const faint = data.triangle ? 0.45 : 1;
    sketch.frame([-radius, radius, -radius, radius], 30);
    drawPaper(sketch, cloud.titles);
    points.forEach((point, row) => sketch.path([point, feet[row]], { color: "second", alpha: 0.35 * faint }));
    const end = edgePoint(sketch, direction, -10);
    sketch.path([times(end, -1), end], { color: "accent", width: found() ? 3.5 : 2 });
    paintRows(sketch, points, { alpha: 0.75 * faint });
    paintRows(sketch, feet, { size: 0.62, alpha: 0.85 * faint });
    if (data.triangle) drawTriangle(sketch, points[marked], feet[marked]);
    sketch.dot([0, 0], 4, { fill: "paper", color: "ink", width: 1.5 });

    const knob = times(direction, radius + 15 / sketch.unit[0]);
    for (const side of [1, -1]) {
      sketch.dot(times(knob, side), 11, { fill: "accent", color: "paper", width: 2 });
      sketch.dot(times(knob, side), 3.5, { fill: "paper" });
    }
    const name = found() ? componentName(0) : untouched ? gettext("drag me") : "";
    const upper = times(knob, knob[1] < 0 ? -1 : 1);
    sketch.label(name, upper, { color: "accent", bold: true, toward: times(unitVector(halfTurn(angle) + 90), 1.5) });
  }

  /** @param {Sketch} sketch */
  function paintCurve(sketch) {
    sketch.stretch([0, 180, 0, 1], [20, 14, 20, 36]);
    for (const share of [0, 0.5, 1]) {
      sketch.path(
        [
          [0, share],
          [180, share],
        ],
        { color: "grid" },
      );
      sketch.label(formatPercent(share, 0), [0, share], { toward: [-1, 0] });
    }
    for (const degrees of [0, 45, 90, 135, 180]) sketch.label(`${degrees}°`, [degrees, 0], { toward: [0, -1] });
    let run = [];
    for (let degrees = 0; degrees <= 181; degrees++) {
      if (degrees <= 180 && visited[degrees % 180]) run.push([degrees, shareAt(degrees)]);
      else if (run.length) {
        sketch.path([[run[0][0], 0], ...run, [degrees - 1, 0]], { fill: "accent", alpha: 0.14 });
        sketch.path(run, { color: "accent", width: 2 });
        run = [];
      }
    }
    const now = [halfTurn(angle), shareAt(angle)];
    sketch.dot(now, 5.5, { fill: "accent", color: "paper", width: 1.5 });
    if (found()) sketch.label(componentName(0), now, { color: "accent", bold: true, toward: [0, 1] });
  }

  /** @param {Sketch} sketch */
  function paintShadow(sketch) {
    const direction = unitVector(angle);
    drawHistogram(
      sketch,
      figure,
      cloud.points.map((point) => dotProduct(point, direction)),
      cloud.radius,
    );
  }

  const main = new Sketch(figure, "cloud", paintCloud);
  const panels = Object.entries({ curve: paintCurve, shadow: paintShadow })
    .filter(([name]) => data.panels.includes(name))
    .map(([name, paint]) => new Sketch(figure, name, paint));

  /** @param {number} degrees */
  function turnTo(degrees) {
    const [low, high] = [asked, degrees].map(Math.round).sort((a, b) => a - b);
    for (let passed = low; passed <= high; passed++) visited[halfTurn(passed)] = 1;
    asked = degrees;
    const gap = lineTurn(asked, best);
    angle = data.answer && Math.abs(gap) < SNAP ? asked + gap : asked;
    show();
  }

  function show() {
    const share = shareAt(angle);
    const squares = cloud.total * (data.cloud.rows - 1);
    const [along, off, total] = additionTexts(share * squares, squares, squares / 10);
    const point = cloud.points[marked];
    const [a, b, c] = additionTexts(
      dotProduct(point, unitVector(angle)) ** 2,
      dotProduct(point, point),
      cloud.radius ** 2 / 10,
    );
    const [degrees, kept] = [formatFixed(halfTurn(angle), 1), formatPercent(share)];
    const verdict = found() ? gettext("That is PC1: no line keeps more.") : "";
    showReadouts(figure, { along, off, total, a, b, c, kept, degrees, verdict }, { along: share, off: 1 - share });
    const spoken = gettext("{angle}°, keeps {share}", { angle: degrees, share: kept });
    setAttributes(main.element, { "aria-valuenow": halfTurn(angle).toFixed(1), "aria-valuetext": spoken });
    for (const sketch of [main, ...panels]) sketch.draw();
  }

  /** @type {(by: number, duration: number) => void} */
  function glide(by, duration) {
    const from = asked;
    untouched = false;
    motion.play(duration, (part) => turnTo(from + by * part));
  }

  /** @param {number} by degrees */
  function nudge(by) {
    motion.stop();
    untouched = false;
    turnTo(asked + by);
  }

  /** @type {(point: number[], before: ?number[]) => void} */
  const follow = ([x, y], before) => {
    if (Math.hypot(x, y) * main.unit[0] < DEAD_ZONE) return;
    const by = lineTurn(asked, angleOf([x, y]));
    if (before) nudge(by);
    else glide(by, 160);
  };
  onDrag(main, follow, (point) => Math.abs(dotProduct(point, unitVector(angle + 90))));
  onArrows(main.element, ([right, up]) => nudge(right + up));
  figure.onAction("answer", () => {
    // The long way round, where that fills in the rest of the curve.
    const by = lineTurn(asked, best);
    const unseen = data.panels.includes("curve") && visited.includes(0);
    glide(unseen ? by + (by < 0 ? -180 : 180) : by, unseen ? 2600 : 1000);
  });
  main.element.addEventListener("pointermove", (event) => {
    if (!data.triangle || event.buttons) return;
    const [x, y] = main.pointOf(event);
    const gaps = cloud.points.map((point) => Math.hypot(point[0] - x, point[1] - y) * main.unit[0]);
    if (Math.min(...gaps) > DEAD_ZONE) return;
    marked = gaps.indexOf(Math.min(...gaps));
    show();
  });
  onScaling(figure, start);
  figure.tables = () => cloudTables(figure);
});
