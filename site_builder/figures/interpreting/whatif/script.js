import { defineFigure } from "#charts/scripts/figure.js";
import { lightElements } from "#charts/scripts/lighting.js";
import { addProbe } from "#charts/scripts/probe.js";
import { find, findAll, setText } from "#static/core/dom.js";
import { formatNumber, formatPoint } from "#static/core/format.js";
import { gettext } from "#static/core/language.js";
import { required } from "#static/core/values.js";

defineFigure("whatif", (figure) => {
  const { chart, data, dataset, element, store } = figure;
  const sliders = findAll(element, ".sliders label").map((label) => {
    const feature = Number(label.dataset.feature);
    const [low, high] = dataset.rangeOf(feature);
    return { label, feature, low, span: high - low, input: find(label, "input", HTMLInputElement) };
  });
  let row = data.row;
  /** @type {Map<number, number>} the values that the reader has changed, by feature */
  const changes = new Map();

  /** @returns {number[]} where the changed row lands */
  function show() {
    const { model } = store;
    const real = required(dataset.valuesOf(row), "the rows' values");
    const values = real.map((value, feature) => changes.get(feature) ?? value);
    for (const { label, feature, low, span, input } of sliders) {
      const text = formatNumber(values[feature], dataset.deviation[feature]);
      input.valueAsNumber = (Number(input.max) * (values[feature] - low)) / (span || 1);
      input.disabled = !model.isUsed[feature] || !span;
      input.setAttribute("aria-valuetext", text);
      setText(find(label, "b"), text);
      label.classList.toggle("changed", changes.has(feature));
    }
    const point = model.axes.map((component) => model.project(values, component));
    const place = formatPoint(model.axes, point, model.spread);
    setText(find(element, ".whatif-row"), gettext("{name}: {value}", { name: dataset.captionOf(row), value: place }));
    chart.set({ trail: [...model.pointOf(row), ...point] });
    return point;
  }

  function move() {
    store.set({ probe: show(), hovered: -1 });
    chart.draw();
  }

  for (const { feature, low, span, input } of sliders) {
    input.addEventListener("input", () => {
      changes.set(feature, low + (span * input.valueAsNumber) / Number(input.max));
      move();
    });
  }
  figure.onAction("restore", () => {
    changes.clear();
    move();
  });
  figure.on(["model", "chosen"], () => {
    const { chosen } = store.state;
    if (chosen >= 0 && chosen !== row) {
      row = chosen;
      changes.clear();
    }
    show();
  });
  figure.on(["model", "lit"], lightElements(find(element, ".sliders"), store));
  addProbe(figure);
});
