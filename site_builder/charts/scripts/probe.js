// The probe: a point of the plane that follows a mouse, a finger or the arrow keys. It is drawn over the chart.

import { htmlElement, setAttributes, setText } from "#static/core/dom.js";
import { gettext } from "#static/core/language.js";
import { clamp } from "#static/core/values.js";
import { addBrush } from "./brush.js";
import { coloringOf } from "./coloring.js";
import { addRowNames } from "./row-names.js";
import { addRowSearch } from "./row-search.js";
import { watchTouches } from "./touch.js";

/** @import { Figure } from "./figure.js" */

const REACH = 9; // pixels within which a row counts as pointed at
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @param {Figure} figure whose first chart draws `scores` on the scales x and y
 * @param {boolean} [isPlane] false for a chart of other numbers about the rows, where only a row is a point of the plane
 */
export function addProbe(figure, isPlane = true) {
  const { chart, dataset, store } = figure;
  const { element } = chart;
  // HTML, not SVG: a browser moves these without laying anything out.
  const marks = htmlElement("div", { className: "probe-marks" }, element);
  const [chosen, hovered, cross, tip] = ["chosen-ring", "hovered-ring", "probe", "row-tip"].map((className) =>
    htmlElement("div", { className }, marks),
  );
  const { left, top } = chart.padding;
  const keys = gettext("Arrow keys move the probe, N and P step through the rows, and Enter chooses one.");
  setAttributes(element, { tabindex: 0, role: "application", "aria-label": `${figure.title}. ${keys}` });
  element.dataset.keys = keys;
  tip.setAttribute("role", "status");
  element.classList.add("probed");

  /** @type {?number[][]} each row's [row, x, y] as drawn, found when first needed */
  let pixels = null;
  const rowPixels = () =>
    (pixels ??= chart
      .marks("points")
      .map(({ datum, x, y }) => [datum.row, x, y])
      .sort((a, b) => a[0] - b[0]));
  const brush = addBrush(figure, rowPixels);
  /** @type {?number[]} */
  let lastPixel = null;
  /** @type {Vega.Item | undefined} the supplementary row or center at the probe */
  let pointed;
  const probePixel = () => (isPlane ? chart.toPixel(store.state.probe) : lastPixel);

  /** @param {number[]} pixel */
  function moveTo([px, py]) {
    const x = clamp(px, 0, chart.params.width);
    const y = clamp(py, 0, chart.params.height);
    let nearest = -1;
    pointed = chart.marks("landmarks").find((mark) => Math.hypot(mark.x - x, mark.y - y) < REACH);
    let least = pointed ? (pointed.x - x) ** 2 + (pointed.y - y) ** 2 : REACH ** 2;
    for (const pixel of rowPixels()) {
      const distance = (pixel[1] - x) ** 2 + (pixel[2] - y) ** 2;
      if (distance < least) [nearest, least] = [pixel[0], distance];
    }
    lastPixel = [x, y];
    if (!isPlane) place(cross, lastPixel);
    const point = isPlane ? chart.toPoint(lastPixel) : nearest < 0 ? store.state.probe : store.model.pointOf(nearest);
    store.set({ probe: [point[0], store.model.axes[1] < 0 ? 0 : point[1]], hovered: nearest });
  }

  /** @type {(mark: HTMLElement, pixel: ?number[]) => void} */
  function place(mark, pixel) {
    mark.style.transform = pixel ? `translate(${left + pixel[0]}px, ${top + pixel[1]}px)` : "scale(0)";
  }

  function paint() {
    if (!chart.view) return;
    const { state } = store;
    /** @param {number} row */
    const pixelOfRow = (row) => (row < 0 ? null : rowPixels()[row].slice(1));
    const landmark = state.hovered < 0 && state.probe.some(Boolean) && pointed;
    const at = landmark ? [landmark.x, landmark.y] : pixelOfRow(state.hovered);
    place(cross, probePixel());
    place(chosen, pixelOfRow(state.chosen));
    place(hovered, at);
    tip.hidden = !at;
    if (!at) return;
    setText(tip, landmark ? landmark.datum.name : coloringOf(store).captionOf(state.hovered));
    // It slides along its own width as the point crosses the plot, so it never leaves it.
    const slide = (100 * at[0]) / chart.params.width;
    tip.style.transform = `translate(calc(${left + at[0]}px - ${slide}%), ${top + at[1] + (at[1] < 40 ? 18 : -40)}px)`;
  }

  const isMeant = watchTouches(element, (event) => {
    const [at, [x, y]] = [chart.view && cross.offsetWidth ? probePixel() : null, chart.pixelOf(event)];
    return at ? Math.hypot(at[0] - x, at[1] - y) : Infinity;
  });
  for (const name of /** @type {const} */ (["pointerdown", "pointermove", "pointerup"])) {
    element.addEventListener(name, (event) => chart.view && isMeant(event) && moveTo(chart.pixelOf(event)));
  }
  element.addEventListener("click", () => brush.dragged() || store.set({ chosen: store.state.hovered }));

  /** @type {?number[]} */
  let corner = null;
  element.addEventListener("keydown", (event) => {
    if (!chart.view || event.ctrlKey || event.metaKey || event.altKey) return;
    const step = { n: 1, p: -1 }[event.key.toLowerCase()];
    if (event.key in ARROWS) {
      const from = probePixel() ?? [0, chart.params.height];
      const to = from.map((pixel, axis) => pixel + ARROWS[event.key][axis] * 10);
      corner = event.shiftKey ? (corner ?? from) : null;
      moveTo(to);
      if (corner) brush.stretch(corner, to);
    } else if (step && dataset.drawnCount) {
      const row = (Math.max(store.state.hovered, step < 0 ? 0 : -1) + step + dataset.drawnCount) % dataset.drawnCount;
      store.set({ hovered: row, probe: store.model.pointOf(row) });
    } else if (event.key === "Enter") store.set({ chosen: store.state.hovered });
    else if (event.key === "Escape") store.set({ probe: [0, 0], hovered: -1, chosen: -1, brushed: null });
    else return;
    event.preventDefault();
  });

  chart.afterDraw.push(() => {
    [pixels, pointed] = [null, undefined];
    paint();
  });
  figure.on(["probe", "hovered", "chosen"], paint);
  addRowNames(figure);
  addRowSearch(figure);
}
