import { addFeatureFinder, extraFeature } from "#charts/scripts/feature-finder.js";
import { defineFigure } from "#charts/scripts/figure.js";
import { lightElements } from "#charts/scripts/lighting.js";
import { addProbe } from "#charts/scripts/probe.js";
import { find, findAll, setText } from "#static/core/dom.js";
import { formatPoint } from "#static/core/format.js";
import { gettext } from "#static/core/language.js";
import { formatValue } from "#static/core/units.js";
import { required } from "#static/core/values.js";

defineFigure("whatif", (figure) => {
  const { chart, data, dataset, element, store } = figure;
  const holder = find(element, ".sliders");
  const listed = findAll(holder, "label").map(slider);
  let sliders = listed;
  let row = data.row;
  /** @type {Map<number, number>} the values that the reader has changed, by feature */
  const changes = new Map();

  /** @returns {number[]} where the changed row lands */
  function show() {
    const { model } = store;
    const real = required(dataset.valuesOf(row), "the rows' values");
    const values = real.map((value, feature) => changes.get(feature) ?? value);
    for (const { label, feature, low, span, input } of sliders) {
      const text = formatValue(dataset, feature, values[feature], changes.has(feature) ? -1 : row);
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

  /** @param {HTMLElement} label */
  function slider(label) {
    const feature = Number(label.dataset.feature);
    const [low, high] = dataset.rangeOf(feature);
    const input = find(label, "input", HTMLInputElement);
    input.addEventListener("input", () => {
      changes.set(feature, low + ((high - low) * input.valueAsNumber) / Number(input.max));
      move();
    });
    return { label, feature, low, span: high - low, input };
  }

  if (listed.length < dataset.names.length) addFeatureFinder(figure);
  figure.on(["examined"], () => {
    const found = extraFeature(
      store,
      listed.map(({ feature }) => feature),
    );
    // One that the reader has moved stays, or its change would act unseen.
    sliders = sliders.filter((each) => listed.includes(each) || changes.has(each.feature) || each.feature === found);
    if (found >= 0 && !sliders.some(({ feature }) => feature === found)) {
      const label = document.importNode(listed[0].label, true);
      label.dataset.feature = String(found);
      find(label, "span").textContent = label.title = dataset.names[found];
      sliders = [slider(label), ...sliders];
    }
    holder.replaceChildren(...sliders.map(({ label }) => label));
  });
  figure.onAction("restore", () => {
    changes.clear();
    move();
  });
  figure.on(["model", "chosen", "examined"], () => {
    const { chosen } = store.state;
    if (chosen >= 0 && chosen !== row) {
      row = chosen;
      changes.clear();
    }
    show();
  });
  figure.on(["model", "lit", "examined"], lightElements(holder, store));
  addProbe(figure);
});
