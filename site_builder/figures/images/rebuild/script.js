import { dataTable } from "#charts/scripts/data-tables.js";
import { defineFigure } from "#charts/scripts/figure.js";
import { onDrag } from "#charts/sketch/motion.js";
import { inkShade, pixelRange, pixelTable, signShade, Tile } from "#charts/sketch/pixels.js";
import { showReadouts } from "#charts/sketch/readouts.js";
import { Sketch } from "#charts/sketch/sketch.js";
import { find, setAttributes, setPressed } from "#static/core/dom.js";
import { formatNumber } from "#static/core/format.js";
import { formatCount, gettext, ngettext, pgettext } from "#static/core/language.js";
import { rowOf, unpack } from "#static/core/packed.js";
import { clamp, last, required } from "#static/core/values.js";

/** @import { FigureOf } from "#charts/scripts/figure.js" */
import { wholeIn } from "#charts/scripts/settings.js";
/** @import { Store } from "#static/core/store.js" */

/** @typedef {{count: number, values: number[]}} Stage an image rebuilt from so many components */

/**
 * One row rebuilt from each count of components that the page has, from none up.
 * @param {Store} store
 * @param {number[]} original
 * @returns {Stage[]}
 */
function addComponents({ model, dataset: { mean } }, original) {
  const stages = [{ count: 0, values: mean }];
  for (let component = 0; component < model.available; component++) {
    const [score, weights] = [model.project(original, component), model.weights(component)];
    const values = last(stages).values.map((value, pixel) => value + model.scale[pixel] * score * weights[pixel]);
    stages.push({ count: component + 1, values });
  }
  return stages;
}

/**
 * The later stages of a wide table's example, as the build computed them.
 * @param {FigureOf<"rebuild">} figure
 * @param {number[]} original
 * @param {number} example
 * @returns {Stage[]}
 */
function laterStages({ data, dataset, store }, original, example) {
  if (!data.residuals) return [];
  const { counts, unit, errors } = data.residuals[store.selectionOf(store.state)];
  const { used } = store.model;
  return counts.map((count, stage) => {
    const steps = rowOf(unpack(errors[stage]), used.length, example);
    const values = [...dataset.mean];
    used.forEach((pixel, at) => (values[pixel] = original[pixel] - unit * steps[at]));
    return { count, values };
  });
}

defineFigure("rebuild", (figure) => {
  const { data, dataset, element, store } = figure;
  const slider = find(element, "input", HTMLInputElement);
  const range = pixelRange(dataset);
  const span = range[1] - range[0];
  const ink = inkShade(range);
  const stored = unpack(data.pixels);
  const width = dataset.features.length;
  const examples = data.examples.map((_, index) => [...rowOf(stored, width, index)]);
  const [real, rebuilt, error] = [0, 1, 2].map(() => new Tile(find(element, ".compared"), dataset));
  const thumbnails = data.examples.map((example) => {
    const tile = new Tile(find(element, ".examples"), dataset, "button");
    setAttributes(tile.element, { type: "button", "aria-label": dataset.captionOf(example) });
    tile.element.addEventListener("click", () => choose(example));
    return tile;
  });
  let [row] = data.examples;
  const wanted = figure.settings.keep({ components: data.start }, { components: wholeIn(0, width) });
  /** @type {number[]} */
  let original = [];
  /** @type {(Stage & {gaps: number[], typical: number})[]} */
  let stages = [];
  /** The last stage within the count that the reader asked for, which outlives a selection with fewer. */
  const current = () => stages.findLastIndex(({ count }) => count <= wanted.components);

  figure.tables = () => [
    pixelTable(dataset, [
      [gettext("Original"), original],
      [gettext("Rebuilt"), stages[current()].values],
    ]),
    dataTable(pgettext("of a rebuilt image", "Error"), stages, [
      [gettext("Components"), ({ count }) => count],
      [gettext("Typical error"), ({ typical }) => typical],
    ]),
  ];

  const curve = new Sketch(figure, "errors", (sketch) => {
    if (!stages.length) return;
    const points = stages.map(({ typical }, index) => [index, typical]);
    const [end, now] = [Math.max(1, stages.length - 1), current()];
    sketch.stretch([0, end, 0, Math.max(...stages.map(({ typical }) => typical)) || 1], [22, 14, 20, 14]);
    sketch.path(
      [
        [0, 0],
        [end, 0],
      ],
      { color: "line" },
    );
    const every = 10 ** Math.floor(Math.log10(end / 2)) * (end > 100 ? 5 : 1);
    stages.forEach(({ count }, index) => {
      if (index % (end < 20 ? 1 : every) === 0) sketch.label(formatCount(count), [index, 0], { toward: [0, -1] });
    });
    sketch.path(points, { color: "accent", width: 2, alpha: 0.25 });
    sketch.path(points.slice(0, now + 1), { color: "accent", width: 2.5 });
    sketch.dot(points[now], 5.5, { fill: "accent", color: "paper", width: 1.5 });
    sketch.label(formatNumber(points[now][1], span / 10), points[now], {
      color: "accent",
      bold: true,
      toward: [0.5, 1],
    });
  });

  function show() {
    const { isUsed } = store.model;
    const { count, values, gaps, typical } = stages[current()];
    const components = ngettext("{count} component", "{count} components", count);
    const off = formatNumber(typical, span / 10);
    real.paint(original, ink, isUsed, gettext("original, {row}", { row: dataset.nameOf(row) }));
    rebuilt.paint(values, ink, isUsed, count ? components : gettext("the mean"));
    error.paint(gaps, signShade(span), isUsed, gettext("error {error}", { error: off }));
    Object.assign(slider, { max: stages.length - 1, value: current() });
    slider.setAttribute(
      "aria-valuetext",
      ngettext("{count} component, typical error {error}", "{count} components, typical error {error}", count, {
        error: off,
      }),
    );
    showReadouts(figure, { count: formatCount(count) });
    curve.draw();
  }

  /** @type {(chosen: number) => unknown} */
  const choose = (chosen) => store.set({ chosen, probe: store.model.pointOf(chosen) });

  /** The chosen row, if the page has its pixels: of a wide table, it has only the examples'. */
  function rebuild() {
    const [{ used, isUsed }, { chosen }] = [store.model, store.state];
    row = chosen >= 0 && (dataset.values || data.examples.includes(chosen)) ? chosen : data.examples[0];
    const example = data.examples.indexOf(row);
    original = examples[example] ?? required(dataset.valuesOf(row), "the rows' values");
    stages = [...addComponents(store, original), ...laterStages(figure, original, example)].map((stage) => {
      const gaps = stage.values.map((value, pixel) => isUsed[pixel] * (value - original[pixel]));
      return { ...stage, gaps, typical: Math.sqrt(gaps.reduce((sum, gap) => sum + gap * gap, 0) / used.length) };
    });
    thumbnails.forEach((tile, index) => setPressed(tile.element, index === example));
  }

  /** @param {number} index of a stage */
  function ask(index) {
    wanted.components = stages[clamp(Math.round(index), 0, stages.length - 1)].count;
    figure.refresh("settings");
  }

  slider.addEventListener("input", () => ask(Number(slider.value)));
  onDrag(curve, ([index]) => ask(index));
  figure.onAction("another", () => choose((row + 1) % dataset.drawnCount));
  figure.on(["theme"], () => {
    const everyPixel = new Uint8Array(width).fill(1);
    thumbnails.forEach((tile, index) => tile.paint(examples[index], ink, everyPixel, ""));
  });
  figure.on(["model", "chosen"], rebuild);
  figure.on(["model", "chosen", "theme", "settings"], show);
});
