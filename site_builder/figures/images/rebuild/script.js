import { dataTable, defineTables } from "#charts/scripts/data-tables.js";
import { defineFigure } from "#charts/scripts/figure.js";
import { onAction, onDrag } from "#charts/sketch/motion.js";
import { inkShade, pixelRange, pixelTable, signShade, Tile } from "#charts/sketch/pixels.js";
import { showReadouts } from "#charts/sketch/readouts.js";
import { Sketch } from "#charts/sketch/sketch.js";
import { setAttributes } from "#static/core/dom.js";
import { formatNumber } from "#static/core/format.js";
import { unpack } from "#static/core/packs.js";

/**
 * One row rebuilt from each count of components that the page has, from none up.
 * @param {import("#static/core/table.js").Table} table
 * @param {number[]} original
 * @returns {{count: number, values: number[]}[]}
 */
function addComponents({ model, mean }, original) {
  const stages = [{ count: 0, values: mean }];
  for (let component = 0; component < model.available; component++) {
    const [score, weights] = [model.project(original, component), model.weights(component)];
    const values = stages.at(-1).values.map((value, pixel) => value + model.scale[pixel] * score * weights[pixel]);
    stages.push({ count: component + 1, values });
  }
  return stages;
}

/**
 * The later stages of a wide table's example, as site_builder/figures/rebuild.py computed them.
 * @param {import("#charts/scripts/figure.js").Figure} figure
 * @param {number[]} original
 * @param {number} example
 * @returns {{count: number, values: number[]}[]}
 */
function laterStages({ content, table }, original, example) {
  if (!content.rungs) return [];
  const { counts, unit, errors } = content.rungs[table.selectionOf(table.state)];
  const [steps, { used }] = [unpack(errors, Int16Array), table.model];
  return counts.map((count, rung) => {
    const first = (rung * content.examples.length + example) * used.length;
    const values = [...table.mean];
    used.forEach((pixel, at) => (values[pixel] = original[pixel] - unit * steps[first + at]));
    return { count, values };
  });
}

defineFigure("rebuild", (figure) => {
  const { content, element, table } = figure;
  const slider = element.querySelector("input");
  const range = pixelRange(table);
  const span = range[1] - range[0];
  const ink = inkShade(range);
  const stored = unpack(content.pixels, Float32Array);
  const width = table.features.length;
  const examples = content.examples.map((_, index) => [...stored.subarray(index * width, (index + 1) * width)]);
  const [real, rebuilt, error] = [0, 1, 2].map(() => new Tile(element.querySelector(".compared"), table.image));
  const thumbnails = content.examples.map((example) => {
    const tile = new Tile(element.querySelector(".examples"), table.image, "button");
    setAttributes(tile.element, { type: "button", "aria-label": table.nameOf(example) });
    tile.element.addEventListener("click", () => choose(example));
    return tile;
  });
  let [row] = content.examples;
  let wanted = content.start;
  let original, stages;
  /** The last stage within the count that the reader asked for, which outlives a selection with fewer. */
  const current = () => stages.findLastIndex(({ count }) => count <= wanted);

  figure.tables = () => [
    pixelTable(table, [
      ["Original", original],
      ["Rebuilt", stages[current()].values],
    ]),
    dataTable("Error", stages, [
      ["Components", ({ count }) => count],
      ["Typical error", ({ typical }) => typical],
    ]),
  ];

  const curve = new Sketch(figure, "errors", (sketch) => {
    if (!stages) return;
    const points = stages.map(({ typical }, index) => [index, typical]);
    const [last, now] = [Math.max(1, stages.length - 1), current()];
    sketch.stretch([0, last, 0, Math.max(...stages.map(({ typical }) => typical)) || 1], [22, 14, 20, 14]);
    sketch.path(
      [
        [0, 0],
        [last, 0],
      ],
      { color: "line" },
    );
    const every = 10 ** Math.floor(Math.log10(last / 2)) * (last > 100 ? 5 : 1);
    stages.forEach(({ count }, index) => {
      if (index % (last < 20 ? 1 : every) === 0) sketch.label(String(count), [index, 0], { toward: [0, -1] });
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
    const { isUsed } = table.model;
    const { count, values, gaps, typical } = stages[current()];
    const components = `${count} component${count === 1 ? "" : "s"}`;
    const off = formatNumber(typical, span / 10);
    real.paint(original, ink, isUsed, `original, ${table.nameOf(row).split(" · ")[0]}`);
    rebuilt.paint(values, ink, isUsed, count ? components : "the mean");
    error.paint(gaps, signShade(span), isUsed, `error ${off}`);
    Object.assign(slider, { max: stages.length - 1, value: current() });
    slider.setAttribute("aria-valuetext", `${components}, typical error ${off}`);
    showReadouts(figure, { count: String(count) });
    curve.draw();
  }

  /** @param {number} next any drawn row; of a wide table, one of the examples */
  function choose(next) {
    const { used, isUsed } = table.model;
    const example = content.examples.indexOf((row = next));
    original = examples[example] ?? table.valuesOf(row);
    stages = [...addComponents(table, original), ...laterStages(figure, original, example)].map((stage) => {
      const gaps = stage.values.map((value, pixel) => isUsed[pixel] * (value - original[pixel]));
      return { ...stage, gaps, typical: Math.sqrt(gaps.reduce((sum, gap) => sum + gap * gap, 0) / used.length) };
    });
    thumbnails.forEach((tile, index) => tile.element.setAttribute("aria-pressed", index === example));
    show();
  }

  function ask(index) {
    wanted = stages[Math.max(0, Math.min(stages.length - 1, Math.round(index)))].count;
    show();
  }

  slider.addEventListener("input", () => ask(Number(slider.value)));
  onDrag(curve, ([index]) => ask(index));
  onAction(figure, "another", () => choose((row + 1) % table.drawnCount));
  figure.on(["theme"], () => {
    const everyPixel = new Uint8Array(width).fill(1);
    thumbnails.forEach((tile, index) => tile.paint(examples[index], ink, everyPixel, ""));
  });
  // A row clicked in the projection is rebuilt here, until the reader picks another.
  let clicked = -1;
  figure.on(["model", "theme", "chosen"], () => {
    const isNew = table.values && table.state.chosen >= 0 && table.state.chosen !== clicked;
    clicked = table.state.chosen;
    choose(isNew ? clicked : row);
  });
});

defineTables("rebuild", (figure) => figure.tables());
