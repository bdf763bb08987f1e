import { defineFigure } from "#charts/scripts/figure.js";
import { Motion, onArrows, onDrag } from "#charts/sketch/motion.js";
import { showReadouts } from "#charts/sketch/readouts.js";
import { Sketch } from "#charts/sketch/sketch.js";
import { componentName, formatPercent } from "#static/core/format.js";
import { gettext } from "#static/core/language.js";
import { onScaling, rowPainter, scaledCloud } from "../cloud.js";
import { cloudTables } from "../tables.js";
import { dotProduct, times, unitVector } from "../vectors.js";
import { crossProduct, pushView, viewsBetween } from "./rotation.js";

const DEGREES_PER_RADIUS = 80;
const DEGREES_PER_KEY = 3;
const CLOSE = 0.002; // of the variance
const FEATURE_AXES = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];

defineFigure("shadow", (figure) => {
  const { data } = figure;
  const paintRows = rowPainter(figure);
  const motion = new Motion();
  let cloud = scaledCloud(figure);
  /** Three directions each: the view of the plane of PC1 and PC2, and the reader's. */
  let [faceOn, view] = [FEATURE_AXES, FEATURE_AXES];
  /** How far the rows reach along PC1 and PC2. */
  let spans = [0, 0];
  let record = 0;
  let revealed = data.plane;
  const kept = () => (cloud.variance(view[0]) + cloud.variance(view[1])) / cloud.total;
  /** @param {number[]} point */
  const seen = (point) => view.map((direction) => dotProduct(point, direction));

  /**
   * A globe's three rings, darker on the near side, which give the eye something to judge depth by.
   * @param {Sketch} sketch
   */
  function paintGlobe(sketch) {
    FEATURE_AXES.forEach((_, around) => {
      /** @param {number} degrees */
      const at = (degrees) => seen(times(unitVector(degrees), cloud.radius).toSpliced(around, 0, 0));
      for (let degrees = 0; degrees < 360; degrees += 15) {
        const arc = [0, 5, 10, 15].map((more) => at(degrees + more));
        sketch.path(arc, { color: "line", alpha: 0.65 + (0.35 * arc[1][2]) / cloud.radius });
      }
    });
  }

  /** @param {Sketch} sketch */
  function paintPlane(sketch) {
    const [first, second] = spans;
    /** @param {number[]} signs */
    const corner = ([a, b]) => seen(faceOn[0].map((entry, at) => a * first * entry + b * second * faceOn[1][at]));
    const corners = [
      [1, 1],
      [1, -1],
      [-1, -1],
      [-1, 1],
      [1, 1],
    ].map(corner);
    sketch.path(corners, { fill: "accent", alpha: 0.1 });
    sketch.path(corners, { color: "accent", alpha: 0.6 });
    for (const point of cloud.points) {
      const height = dotProduct(point, faceOn[2]);
      const foot = point.map((entry, at) => entry - height * faceOn[2][at]);
      sketch.path([seen(point), seen(foot)], { color: "second", alpha: 0.7 });
    }
  }

  const sketch = new Sketch(figure, "cloud", () => {
    const { radius, points } = cloud;
    const tips = FEATURE_AXES.map((axis) => seen(times(axis, radius)));
    sketch.frame([-radius, radius, -radius, radius], 10);
    if (data.plane) paintPlane(sketch);
    else paintGlobe(sketch);
    for (const tip of tips) sketch.path([[0, 0], tip], { color: "muted", alpha: 0.6 });
    paintRows(
      sketch,
      points.map(seen).map(([x, y, near]) => [x, y, near / radius]),
    );
    tips.forEach((tip, at) => sketch.label(data.cloud.names[at], tip, { size: 12, toward: times(tip, 1 / radius) }));
    if (!revealed) return;
    spans.forEach((span, pc) =>
      sketch.arrow(seen(times(faceOn[pc], span)), componentName(pc), { color: "accent", width: 1.5 }),
    );
  });

  /** @param {number[][]} next */
  function look(next) {
    view = next;
    const share = kept();
    const most = cloud.explained[0] + cloud.explained[1];
    record = Math.max(record, share);
    const verdict =
      most - share < 1e-9
        ? gettext("No shadow is wider.")
        : most - share < CLOSE
          ? gettext("Very close to the widest.")
          : "";
    showReadouts(
      figure,
      { kept: formatPercent(share), record: formatPercent(record), verdict },
      { kept: share, record },
    );
    sketch.draw();
  }

  /** @param {number[]} degrees right and up */
  function push(degrees) {
    motion.stop();
    look(pushView(view, degrees));
  }

  /** @param {number[][]} target */
  function glideTo(target) {
    const between = viewsBetween(view, target);
    motion.play(1600, (part) => {
      revealed ||= part === 1;
      look(between(part));
    });
  }

  onDrag(
    sketch,
    (point, before) =>
      push(point.map((value, at) => ((value - (before ?? point)[at]) * DEGREES_PER_RADIUS) / cloud.radius)),
    (point) => Math.hypot(...point) - cloud.radius,
  );
  onArrows(sketch.element, (step) => {
    push(times(step, DEGREES_PER_KEY));
    showReadouts(figure, { spoken: gettext("Keeps {share}", { share: formatPercent(kept()) }) });
  });
  figure.onAction("answer", () => glideTo(faceOn));
  figure.onAction("edge", () => glideTo(pushView(faceOn, [0, 90])));
  onScaling(figure, () => {
    motion.stop();
    cloud = scaledCloud(figure);
    const [first, second] = cloud.eigenvectors;
    /** @param {number[]} direction */
    const extent = (direction) => Math.max(...cloud.points.map((point) => Math.abs(dotProduct(point, direction))));
    spans = [first, second].map(extent);
    faceOn = [first, second, crossProduct(first, second)];
    /** @param {number} part of a small turn, which shows that the cloud has depth */
    const opening = (part) => look(pushView(faceOn, data.plane ? [5 + 20 * part, 55] : [-42 - 26 * part, -38]));
    opening(0);
    motion.play(1400, (part) => {
      record = 0;
      opening(part);
    });
  });
  figure.tables = () => cloudTables(figure);
});
