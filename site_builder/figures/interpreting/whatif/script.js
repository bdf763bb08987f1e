import { defineFigure } from "#charts/scripts/figure.js";
import { lightElements } from "#charts/scripts/lighting.js";
import { addProbe } from "#charts/scripts/probe.js";
import { setText } from "#static/core/dom.js";
import { formatNumber } from "#static/core/format.js";

defineFigure("whatif", (figure) => {
  const { chart, content, element, table } = figure;
  const restore = element.querySelector('[data-action="restore"]');
  const sliders = [...element.querySelectorAll(".sliders label")].map((label) => {
    const feature = Number(label.dataset.feature);
    const [low, high] = table.rangeOf(feature);
    return { label, feature, low, span: high - low, input: label.querySelector("input") };
  });
  let row = content.row;
  /** The values that the reader has changed, by feature. */
  const changes = new Map();

  /** @returns {number[]} where the changed row lands */
  function show() {
    const { model } = table;
    const real = table.valuesOf(row);
    const values = real.map((value, feature) => changes.get(feature) ?? value);
    for (const { label, feature, low, span, input } of sliders) {
      const text = formatNumber(values[feature], table.deviation[feature]);
      input.value = (input.max * (values[feature] - low)) / (span || 1);
      input.disabled = !model.isUsed[feature] || !span;
      input.setAttribute("aria-valuetext", text);
      setText(label.querySelector("b"), text);
      label.classList.toggle("changed", changes.has(feature));
    }
    const point = model.axes.map((component) => model.project(values, component));
    const spread = Math.sqrt(model.eigenvalues[model.axes[0]]);
    const place = model.axes.flatMap((pc, axis) => (pc < 0 ? [] : `PC${pc + 1} ${formatNumber(point[axis], spread)}`));
    setText(element.querySelector(".whatif-row"), `${table.nameOf(row)}: ${place.join(", ")}`);
    chart.set({ trail: [...model.pointOf(row), ...point] });
    return point;
  }

  function move() {
    table.set({ probe: show(), hovered: -1 });
    chart.draw();
  }

  for (const { feature, low, span, input } of sliders) {
    input.addEventListener("input", () => {
      changes.set(feature, low + (span * input.value) / input.max);
      move();
    });
  }
  restore.addEventListener("click", () => {
    changes.clear();
    move();
  });
  figure.on(["model", "chosen"], () => {
    const { chosen } = table.state;
    if (chosen >= 0 && chosen !== row) {
      row = chosen;
      changes.clear();
    }
    show();
  });
  figure.on(["model", "lit"], lightElements(element.querySelector(".sliders"), table));
  addProbe(figure);
});
