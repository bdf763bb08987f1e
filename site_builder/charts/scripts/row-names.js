// The names beside a chart's points. The page draws them on the overlay, and a copy gets them as a parameter.

import { svgElement } from "#static/core/dom.js";
import { memoize } from "#static/core/values.js";
import { around, placeNames, rowsToName } from "./placing.js";

/** @import { Store } from "#static/core/store.js" */
/** @import { Chart } from "./chart.js" */
/** @import { Figure } from "./figure.js" */
/** @import { Box, Name } from "./placing.js" */

const MOST_MARKED = 30; // that are named for it
const SHAFT_STEP = 8;
const LONGEST = 28;
// As in annotations.py.
const FONTS = { row: "11px", supplementary: "italic 11px", center: "bold 13px" };

const ruler = memoize(() => document.createElement("canvas").getContext("2d"));

/** @type {(kind: Name["kind"], name: string, point: {x: number, y: number}) => Name} */
function measured(kind, name, { x, y }) {
  const text = [...name].length > LONGEST ? `${[...name].slice(0, LONGEST - 1).join("")}…` : name;
  const context = ruler();
  if (context) context.font = `${FONTS[kind]} ${getComputedStyle(document.body).fontFamily}`;
  return { text, kind, x, y, width: context?.measureText(text).width ?? 0 };
}

/** @type {(chart: Chart) => Box[]} a biplot's arrows and their names */
function arrowBoxes(chart) {
  const shafts = chart.marks("shafts").flatMap(({ datum: { originX, originY, tipX, tipY } }) => {
    const steps = Math.ceil(Math.hypot(tipX - originX, tipY - originY) / SHAFT_STEP);
    return Array.from({ length: steps + 1 }, (_, at) =>
      around({ x: originX + ((tipX - originX) * at) / steps, y: originY + ((tipY - originY) * at) / steps }),
    );
  });
  const names = chart.marks("names").map(({ bounds: { x1, y1, x2, y2 } }) => ({
    x: x1,
    y: y1,
    width: x2 - x1,
    height: y2 - y1,
  }));
  return [...shafts, ...names];
}

/**
 * @param {Store} store
 * @param {Chart} chart with the layer "points", as drawn
 * @returns {Py.datasets.PlacedName[]}
 */
function namesIn({ dataset, state }, chart) {
  const [points, landmarks] = ["points", "landmarks"].map((layer) => chart.marks(layer));
  const marked = points.filter(({ datum }) => state.brushed?.[datum.row]);
  const rows = new Set([
    ...points.filter(({ datum }) => datum.row === state.chosen),
    ...(dataset.rowNames && marked.length <= MOST_MARKED ? marked : []),
    ...(dataset.rowNames ? rowsToName(points).map((at) => points[at]) : []),
  ]);
  /** @param {boolean} center */
  const ofLandmarks = (center) =>
    landmarks
      .filter(({ datum }) => datum.center === center)
      .slice(0, MOST_MARKED)
      .map((mark) => measured(center ? "center" : "supplementary", mark.datum.name, mark));
  const names = [...rows].map((mark) => measured("row", dataset.nameOf(mark.datum.row), mark));
  return placeNames(
    [...ofLandmarks(true), ...ofLandmarks(false), ...names],
    [...[...points, ...landmarks].map(around), ...arrowBoxes(chart)],
    { width: chart.params.width, height: chart.params.height },
  );
}

/** @param {Figure} figure whose first chart has the layer "points" */
export function addRowNames(figure) {
  const { chart, store } = figure;
  const layer = svgElement("g", { class: "row-names", "aria-hidden": true }, chart.overlay);
  function paint() {
    if (!chart.view) return;
    const placed = (chart.savedParams.placedNames = namesIn(store, chart));
    layer.replaceChildren();
    for (const { text, kind, x, y, leader } of placed) {
      if (leader) svgElement("path", { d: `M${leader.join(" ")}` }, layer);
      svgElement("text", { x, y, class: kind }, layer).textContent = text;
    }
  }
  chart.afterDraw.push(paint);
  figure.on(["chosen"], paint);
}
