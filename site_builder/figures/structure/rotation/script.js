import { dataTable } from "#charts/scripts/data-tables.js";
import { defineFigure } from "#charts/scripts/figure.js";
import { lightElements } from "#charts/scripts/lighting.js";
import { blend, Motion } from "#charts/sketch/motion.js";
import { showReadouts } from "#charts/sketch/readouts.js";
import { Sketch } from "#charts/sketch/sketch.js";
import { find, htmlElement, setText } from "#static/core/dom.js";
import { componentName, formatFixed } from "#static/core/format.js";
import { gettext } from "#static/core/language.js";
import { unpack } from "#static/core/packed.js";
import { indices } from "#static/core/values.js";
import { loadingHeading, pairChooser, rotatedName, shade } from "../loadings.js";
import { lightTips, nameTips } from "../tips.js";

/** @import { Column } from "#charts/scripts/data-tables.js" */
/** @import { Numbers } from "#static/core/packed.js" */

const TURN_MS = 2200;
const NAMED_FROM = 0.35; // a shorter arrow lies mostly out of the plane

/** @type {(a: number[], b: number[]) => number} */
const dot = (a, b) => a.reduce((sum, value, at) => sum + value * b[at], 0);

/**
 * @param {Numbers} frames square matrices, end to end
 * @param {number} size
 * @param {number} part from 0 to 1
 * @returns {number[][]} the matrix that far along
 */
function matrixAt(frames, size, part) {
  const steps = frames.length / size ** 2 - 1;
  const frame = Math.min(Math.floor(part * steps), steps - 1);
  /** @param {number} at */
  const entry = (at) =>
    blend(frames[frame * size ** 2 + at], frames[(frame + 1) * size ** 2 + at], part * steps - frame);
  return indices(size).map((row) => indices(size).map((column) => entry(row * size + column)));
}

/**
 * The plane of two rotated axes, with equal units.
 * @param {number[][]} ends the two axes
 * @param {number[]} start where the first one starts, which is drawn to the right
 * @returns {(vector: number[]) => number[]} a vector's shadow in it
 */
function planeOf([first, second], start) {
  const cosine = dot(first, second);
  const normal = second.map((value, at) => (value - cosine * first[at]) / Math.sqrt(1 - cosine ** 2));
  const angle = Math.atan2(dot(start, normal), dot(start, first));
  return (vector) => {
    const [x, y] = [dot(vector, first), dot(vector, normal)];
    return [x * Math.cos(angle) + y * Math.sin(angle), y * Math.cos(angle) - x * Math.sin(angle)];
  };
}

defineFigure("rotation", (figure) => {
  const { data, dataset, element, params, store } = figure;
  const components = indices(data.starts.length);
  const [axesAt, weightsAt] = [data.axes, data.weights]
    .map(unpack)
    .map((frames) => (/** @type {number} */ part) => matrixAt(frames, components.length, part));
  /** @type {(part: number) => number[][]} by feature */
  const loadingsAt = (part) => {
    const weights = weightsAt(part);
    return data.points.map((point) => weights.map((row) => dot(row, point)));
  };
  /** @param {number} axis */
  const startName = (axis) => (data.starts[axis].flipped ? "−" : "") + componentName(data.starts[axis].component);
  /** @param {number} axis */
  const axisName = (axis) => (params.turned === 0 ? startName(axis) : params.turned === 1 ? rotatedName(axis) : "…");
  const names = data.features.map((feature) => dataset.names[feature]);
  const choosePair = pairChooser(figure, () => components.map(rotatedName));
  const motion = new Motion();
  let pair = [params.across, params.up];
  let seen = (/** @type {number[]} */ vector) => vector;

  const headings = htmlElement("tr", {}, find(element, "thead"));
  htmlElement("th", { scope: "col", textContent: gettext("Feature") }, headings);
  const titles = components.map(() => htmlElement("th", { scope: "col" }, headings));
  const cells = data.features.map((feature, at) => {
    const line = htmlElement("tr", {}, find(element, "tbody"));
    line.dataset.feature = String(feature);
    htmlElement("th", { scope: "row", textContent: data.tags ? `${data.tags[at]}. ${names[at]}` : names[at] }, line);
    return components.map(() => htmlElement("td", {}, line));
  });
  find(element, "table").style.setProperty("--lines", String(cells.length + 1));
  const lightLines = lightElements(find(element, "tbody"), store);

  const sketch = new Sketch(figure, "cloud", () => {
    sketch.frame([-1, 1, -1, 1], 24);
    sketch.dot([0, 0], sketch.unit[0], { color: "line" });
    const [starts, axes] = [0, params.turned].map((part) => pair.map((axis) => seen(axesAt(part)[axis])));
    for (const [x, y] of starts)
      sketch.path(
        [
          [-x, -y],
          [x, y],
        ],
        { color: "muted", dash: [3, 5], alpha: 0.6 },
      );
    const tips = data.points.map((point, at) => {
      const [lit, own] = [data.features[at] === store.state.lit, pair.includes(data.homes[at])];
      return {
        point: seen(point),
        text: data.tags?.[at] ?? names[at],
        color: own || lit ? "ink" : "muted",
        bold: lit,
        own,
        passing: !own && Math.hypot(...seen(point)) < NAMED_FROM,
        forms: data.tags ? [] : dataset.nameForms[data.features[at]],
      };
    });
    for (const { point, color, bold, own } of tips) {
      sketch.path([[0, 0], point], { color, width: bold ? 2 : 1, alpha: bold ? 1 : own ? 0.3 : 0.12 });
      sketch.dot(point, own || bold ? 3.5 : 2.5, { fill: color, alpha: own || bold ? 1 : 0.45 });
    }
    for (const [x, y] of axes) {
      sketch.path(
        [
          [-x, -y],
          [0, 0],
        ],
        { color: "accent", width: 1.5, alpha: 0.6 },
      );
      sketch.arrow([x, y], "", { color: "accent", width: 2 });
    }
    // Clear of the axes at both ends of the turn, so that the names stand still through it.
    const finals = pair.map((axis) => seen(axesAt(1)[axis]));
    const before = { color: params.turned ? "muted" : "accent", bold: !params.turned, isAxis: true };
    const after = { color: params.turned === 1 ? "accent" : "", bold: true, isAxis: true };
    nameTips(
      sketch,
      [
        ...finals.map((point, at) => ({ point, text: rotatedName(pair[at]), ...after })),
        ...starts.map((point, at) => ({ point, text: startName(pair[at]), ...before })),
        ...tips.filter(({ bold, passing }) => bold || !passing),
      ],
      [...tips.map(({ point }) => point), ...[...starts, ...finals].flatMap((end) => [end, end.map((part) => -part)])],
    );
  });
  lightTips(sketch, store, () => data.points.map((point, at) => [data.features[at], seen(point)]));

  figure.on(["across", "up"], () => {
    pair = choosePair();
    seen = planeOf(
      pair.map((axis) => axesAt(1)[axis]),
      axesAt(0)[pair[0]],
    );
  });
  figure.on(["turned"], () => {
    const loadings = loadingsAt(params.turned);
    titles.forEach((title, axis) => setText(title, axisName(axis)));
    loadings.forEach((row, at) =>
      row.forEach((loading, axis) => {
        shade(cells[at][axis], loading, data.cutoff);
        setText(cells[at][axis], formatFixed(loading, 2));
      }),
    );
    const simple = loadings.filter((row) => row.filter((loading) => Math.abs(loading) >= data.cutoff).length === 1);
    showReadouts(figure, {
      simple: gettext("Features that reach {cutoff} on exactly one axis: {simple} of {total}.", {
        cutoff: formatFixed(data.cutoff, 2),
        simple: simple.length,
        total: loadings.length,
      }),
      next: params.turned === 1 ? gettext("Turn them back") : gettext("Turn the axes"),
    });
  });
  figure.on(["lit"], lightLines);
  figure.on(["across", "up", "turned", "lit"], () => sketch.draw());
  figure.onAction("turn", () => {
    const from = params.turned;
    motion.play(TURN_MS, (part) => figure.setParams({ turned: blend(from, Number(from < 1), part) }));
  });
  find(element, "input").addEventListener("input", () => motion.stop());

  figure.tables = () => {
    const after = loadingsAt(1);
    /** @type {Column<number>[]} */
    const columns = [
      ...components.map(
        (pc) => /** @type {Column<number>} */ ([loadingHeading(componentName(pc), false), (at) => data.points[at][pc]]),
      ),
      ...components.map(
        (rc) => /** @type {Column<number>} */ ([loadingHeading(rotatedName(rc), data.oblique), (at) => after[at][rc]]),
      ),
    ];
    return [
      dataTable(gettext("Before and after rotation"), indices(names.length), [
        [gettext("Feature"), (at) => names[at]],
        ...columns,
      ]),
    ];
  };
});
