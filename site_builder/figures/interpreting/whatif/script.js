import { addFeatureFinder, extraFeature } from "#charts/scripts/feature-finder.js";
import { defineFigure } from "#charts/scripts/figure.js";
import { lightElements } from "#charts/scripts/lighting.js";
import { addProbe } from "#charts/scripts/probe.js";
import { listOf, oneOf, wholeIn } from "#charts/scripts/settings.js";
import { find, findAll, setText } from "#static/core/dom.js";
import { formatPoint } from "#static/core/format.js";
import { gettext } from "#static/core/language.js";
import { formatValue } from "#static/core/units.js";
import { memoize, required } from "#static/core/values.js";

defineFigure("whatif", (figure) => {
  const { chart, data, dataset, element, store } = figure;
  const holder = find(element, ".sliders");
  const listed = findAll(holder, "label").map(slider);
  let sliders = listed;
  const steps = Number(listed[0].input.max);
  /** The row that the reader has changed, by its number in the file; then each feature, from 1, and its slider's step. */
  const own = figure.settings.keep(
    { row: 0, changes: /** @type {number[]} */ ([]) },
    {
      row: oneOf(dataset.numbers),
      changes: listOf(
        wholeIn(0),
        (list) =>
          list.length % 2 === 0 && list.every((entry, at) => (at % 2 ? entry <= steps : entry - 1 in dataset.names)),
      ),
    },
  );
  /** @type {() => Map<number, number>} each changed feature's step */
  const moved = () => new Map(own.changes.flatMap((entry, at) => (at % 2 ? [[own.changes[at - 1] - 1, entry]] : [])));
  const shownRow = () => [store.state.chosen, dataset.numbers.indexOf(own.row)].find((row) => row >= 0) ?? data.row;
  const forget = () => Object.assign(own, { row: 0, changes: [] });

  /** @returns {number[]} where the changed row lands */
  function show() {
    const [{ model }, row, changes] = [store, shownRow(), moved()];
    const real = required(dataset.valuesOf(row), "the rows' values");
    const values = [...real];
    for (const [feature, step] of changes) {
      const [low, high] = dataset.rangeOf(feature);
      values[feature] = low + ((high - low) * step) / steps;
    }
    for (const { label, feature, low, span, input } of sliders) {
      const text = formatValue(dataset, feature, values[feature], changes.has(feature) ? -1 : row);
      input.valueAsNumber = (steps * (values[feature] - low)) / (span || 1);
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
    figure.refresh("settings");
  }

  /** @param {HTMLElement} label */
  function slider(label) {
    const feature = Number(label.dataset.feature);
    const [low, high] = dataset.rangeOf(feature);
    const input = find(label, "input", HTMLInputElement);
    input.addEventListener("input", () => {
      own.row = dataset.numbers[shownRow()];
      own.changes = [...moved().set(feature, input.valueAsNumber)].flatMap(([at, step]) => [at + 1, step]);
      move();
    });
    return { label, feature, low, span: high - low, input };
  }

  const extraSlider = memoize((/** @type {number} */ feature) => {
    const label = document.importNode(listed[0].label, true);
    label.dataset.feature = String(feature);
    find(label, "span").textContent = label.title = dataset.names[feature];
    return slider(label);
  });

  if (listed.length < dataset.names.length) addFeatureFinder(figure);
  figure.on(["chosen"], () => {
    if (!own.changes.length || dataset.numbers[shownRow()] !== own.row) forget();
  });
  figure.on(["examined", "chosen"], () => {
    const usual = listed.map(({ feature }) => feature);
    // One that the reader has moved stays, or its change would act unseen.
    const wanted = new Set([extraFeature(store, usual), ...moved().keys()]);
    const extra = [...wanted].filter((feature) => feature >= 0 && !usual.includes(feature));
    sliders = [...extra.map(extraSlider), ...listed];
    holder.replaceChildren(...sliders.map(({ label }) => label));
  });
  figure.onAction("restore", () => {
    forget();
    move();
  });
  figure.on(["model", "chosen", "examined"], show);
  figure.on(["model", "lit", "examined", "chosen"], lightElements(holder, store));
  addProbe(figure);
});
