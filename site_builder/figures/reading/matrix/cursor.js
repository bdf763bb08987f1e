// The matrix by keyboard: a cursor that moves through the panels, says where it is, and marks rows as a mouse does.

import { htmlElement, setAttributes, setText, svgElement } from "#static/core/dom.js";
import { gettext, listing, ngettext } from "#static/core/language.js";
import { formatValue } from "#static/core/units.js";
import { clamp, indices } from "#static/core/values.js";

/** @import { FigureOf } from "#charts/scripts/figure.js" */
/** @import { Matrix } from "./found.js" */

const STEPS = 10; // across a panel
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @param {FigureOf<"matrix">} figure
 * @param {() => Matrix} shown
 * @param {(from: number[], to: number[]) => void} stretch the brush's
 */
export function addCursor(figure, shown, stretch) {
  const { chart, data, dataset, params, store } = figure;
  /** The column and line of each panel that has points. */
  const pairs = indices(params.size).flatMap((line) => indices(line).map((column) => [column, line]));
  if (!pairs.length) return;
  const keys = gettext("N and P step through the panels. Arrow keys move the cursor, and with Shift mark rows.");
  setAttributes(chart.element, { tabindex: 0, role: "application", "aria-label": `${figure.title}. ${keys}` });
  chart.element.dataset.keys = keys;
  const cross = svgElement("path", { class: "matrix-cursor on-screen" }, chart.overlay);
  const tip = htmlElement("div", { className: "row-tip", role: "status", hidden: true }, chart.element);
  Object.assign(tip.style, { inset: `${chart.padding.top}px 0 auto auto`, whiteSpace: "pre-line" });
  let pair = 0;
  /** In steps from the panel's top left corner. */
  let place = [STEPS / 2, STEPS / 2];
  /** @type {?number[]} */
  let corner = null;

  /** @param {number[]} steps */
  const pixelOf = (steps) =>
    [chart.params.width, chart.params.height].map((length, axis) => {
      // The ends lie outside the points, so that a box can hold them all.
      const inset = data.inset / 2;
      return ((pairs[pair][axis] + inset + ((1 - 2 * inset) * steps[axis]) / STEPS) * length) / params.size;
    });

  /** @returns {string} */
  function reading() {
    const { features, low, span, panels } = shown();
    const [column, line] = pairs[pair];
    const shares = pixelOf(place).map((pixel, axis) => {
      const within = (pixel * params.size) / chart.params[axis ? "height" : "width"] - pairs[pair][axis];
      const share = clamp((within - data.inset) / (1 - 2 * data.inset), 0, 1);
      return axis ? 1 - share : share;
    });
    const values = pairs[pair].map((at, axis) => {
      const value = formatValue(dataset, features[at], low[at] + shares[axis] * span[at]);
      return gettext("{name}: {value}", { name: dataset.names[features[at]], value });
    });
    const count = store.state.brushed?.filter(Boolean).length;
    const { r } = panels.find((panel) => panel.column === line && panel.line === column) ?? {};
    const marked = count ? [ngettext("{count} row marked", "{count} rows marked", count)] : [];
    return [...values, listing([`r = ${r}`, ...marked], false)].join("\n");
  }

  function show() {
    tip.hidden = !chart.element.matches(":focus-visible");
    setAttributes(cross, { d: tip.hidden ? "" : `M${pixelOf(place)}m-9 0h18m-9 -9v18` });
    if (!tip.hidden) setText(tip, reading());
  }

  chart.element.addEventListener("keydown", (event) => {
    if (!chart.view || event.ctrlKey || event.metaKey || event.altKey) return;
    const step = { n: 1, p: -1 }[event.key.toLowerCase()];
    if (event.key in ARROWS) {
      corner = event.shiftKey ? (corner ?? place) : null;
      const next = place.map((steps, axis) => steps + ARROWS[event.key][axis]);
      const over = next.map((steps) => (steps < 0 ? -1 : Number(steps > STEPS)));
      const beyond = pairs.findIndex((each) => each.every((at, axis) => at === pairs[pair][axis] + over[axis]));
      // A box stays in its panel.
      if (corner || beyond < 0) place = next.map((steps) => clamp(steps, 0, STEPS));
      else [pair, place] = [beyond, next.map((steps, axis) => steps - over[axis] * (STEPS + 1))];
      if (corner) stretch(pixelOf(corner), pixelOf(place));
    } else if (step) [pair, corner] = [(pair + step + pairs.length) % pairs.length, null];
    else if (event.key === "Escape") {
      corner = null;
      store.set({ brushed: null });
    } else return;
    event.preventDefault();
    show();
  });
  for (const name of ["focus", "blur"]) chart.element.addEventListener(name, show);
  chart.afterDraw.push(show);
}
