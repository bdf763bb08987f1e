// The names beside a chart's points, groups and arrows. The page draws them on the overlay, and a copy gets them as a
// parameter. publish/formats/placing.py chooses the same ones for print.

import { svgElement } from "#static/core/dom.js";
import { gettext } from "#static/core/language.js";
import { memoize } from "#static/core/values.js";
import { coloringOf } from "./coloring.js";
import { groupHomes, placeNames, rowsToName } from "./placing.js";

/** @import { Store } from "#static/core/store.js" */
/** @import { Chart } from "./chart.js" */
/** @import { Figure } from "./figure.js" */
/** @import { Name, Scene } from "./placing.js" */

const MOST_MARKED = 30; // that are named for it
const SHORTEST_ARROW = 4; // pixels
const NARROW_PLOT = 400;
const PROBE = 10; // the length of its arms
const LONGEST = 28;
// As in annotations.py.
const WEIGHTS = { note: 400, row: 400, supplementary: 400, axis: 700, feature: 600, group: 700, center: 700 };

const ruler = memoize(() => document.createElement("canvas").getContext("2d"));

/** @type {(name: {kind: Name["kind"], index: number}) => string} */
const slantOf = ({ kind, index }) =>
  kind === "supplementary" || (kind === "feature" && index < 0) ? "italic" : "normal";

/**
 * @param {Name["kind"]} kind
 * @param {string} text
 * @param {{x: number, y: number}} point
 * @param {Partial<Omit<Name, "forms">> & {forms?: {lines: string[]}[]}} [rest] without `forms`, a long text is cut
 * @returns {Name}
 */
export function measured(kind, text, { x, y }, { forms = [], ...rest } = {}) {
  const isBold = kind === "center" || kind === "group";
  const name = { kind, x, y, toward: 0, index: -1, size: isBold ? 13 : 11, color: isBold ? "ink" : "muted", ...rest };
  const cut = kind !== "note" && [...text].length > LONGEST ? `${[...text].slice(0, LONGEST - 1).join("")}…` : text;
  const context = ruler();
  if (context)
    context.font = `${slantOf(name)} ${WEIGHTS[kind]} ${name.size}px ${getComputedStyle(document.body).fontFamily}`;
  /** @param {string} line */
  const widthOf = (line) => context?.measureText(line).width ?? 0;
  const settings = forms.length ? forms.map(({ lines }) => lines) : [[cut]];
  return { ...name, forms: settings.map((lines) => ({ lines, width: Math.max(...lines.map(widthOf)) })) };
}

/** @type {(store: Store, chart: Chart) => Name[]} the longest arrows first */
function arrowNames({ dataset, state }, chart) {
  /** @type {(arrow: {tipX: number, tipY: number, originX: number, originY: number}) => number} */
  const lengthOf = (arrow) => Math.hypot(arrow.tipX - arrow.originX, arrow.tipY - arrow.originY);
  return chart
    .marks("shafts")
    .map(({ datum }) => datum)
    .filter((arrow) => lengthOf(arrow) >= SHORTEST_ARROW || (arrow.feature >= 0 && arrow.feature === state.examined))
    .sort((a, b) => lengthOf(b) - lengthOf(a))
    .map(({ feature, name, cos2, tipX: x, tipY: y, originX, originY }) => {
      const color = feature < 0 ? "second" : cos2 < 0.5 ? "muted" : "ink";
      const [size, toward] = [chart.params.width < NARROW_PLOT ? 11 : 12, Math.atan2(y - originY, x - originX)];
      const forms = dataset.nameForms[feature];
      return measured("feature", name, { x, y }, { index: feature, color, size, toward, forms });
    });
}

/** @type {(store: Store, chart: Chart) => [Name[], Scene]} of a chart as drawn */
function namesIn(store, chart) {
  const { dataset, state } = store;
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
  const { groups, styles } = coloringOf(store);
  const scene = {
    width: chart.params.width,
    height: chart.params.height,
    points: [...points, ...landmarks].map(({ x, y, datum }) => [x, y, groups[datum.row] ?? -1]),
    arrows: chart.marks("shafts").map(({ datum }) => [datum.originX, datum.originY, datum.tipX, datum.tipY]),
  };
  const isMap = chart.datasetNames.has("scores");
  const homes = isMap && !state.centers ? groupHomes(scene.points) : [];
  // The probe rests at the origin.
  if (isMap) {
    const [x, y] = chart.toPixel([0, 0]);
    scene.points.push(...[-PROBE, PROBE].map((arm) => [x, y + arm, -1]), [x, y, -1]);
  }
  const lacking = gettext("Some names lack room.");
  const names = [
    ...arrowNames(store, chart),
    ...[scene.height, 0].flatMap((y) => [0, scene.width].map((x) => measured("note", lacking, { x, y }))),
    ...ofLandmarks(true),
    ...homes.map(([index, x, y]) => measured("group", styles.names[index], { x, y }, { index, toward: -Math.PI / 2 })),
    ...ofLandmarks(false),
    ...[...rows].map((mark) => measured("row", dataset.nameOf(mark.datum.row), mark)),
  ];
  return [names, scene];
}

/** @type {(store: Store, name: {kind: string, index: number}) => boolean} */
const isLit = ({ state }, { kind, index }) =>
  kind === "feature" && index >= 0 && (index === state.lit || index === state.examined);

/** @type {(store: Store, name: Py.datasets.PlacedName, layer: Element) => void} */
function write(store, name, layer) {
  const { lines, kind, index, size, color, leader } = name;
  const [left, top, right, bottom] = name.box;
  if (leader) {
    const { style } = svgElement("path", { d: `M${leader.join(" ")}` }, layer);
    if (kind === "feature") Object.assign(style, { strokeDasharray: "2 2", strokeWidth: 1 });
  }
  const font = { fontSize: `${size}px`, fontWeight: WEIGHTS[kind], fontStyle: slantOf(name) };
  lines.forEach((line, at) => {
    const place = { x: (left + right) / 2, y: top + size - 1 + at * (size + 1), "text-anchor": "middle" };
    const text = svgElement("text", { ...place, class: kind }, layer);
    Object.assign(text.style, font, { fill: `var(--${isLit(store, name) ? "accent" : color})` });
    text.textContent = line;
  });
  if (kind === "group") {
    const { style } = svgElement("path", { d: `M${left} ${bottom + 1}H${right}` }, layer);
    Object.assign(style, { stroke: coloringOf(store).styles.colors[index], strokeWidth: 2.5 });
  }
}

/** @type {(chart: Chart) => Py.datasets.PlacedName[]} */
export const placedOn = (chart) => chart.savedParams.placedNames ?? [];

/** @param {Figure} figure whose first chart has any of the layers "points", "landmarks" and "shafts" */
export function addRowNames(figure) {
  const { chart, store } = figure;
  const layer = svgElement("g", { class: "row-names", "aria-hidden": true }, chart.overlay);
  let placedFor = "";
  function paint() {
    if (!chart.view) return;
    const [names, scene] = namesIn(store, chart);
    // Most draws only light a feature or move a slider's point, and placing takes far longer than this comparison.
    const sum = scene.points.reduce((total, [x, y, group], at) => total + (at + 1) * (x + Math.PI * y + group), 0);
    const key = JSON.stringify([names, { ...scene, points: sum }]);
    if (key !== placedFor) chart.savedParams.placedNames = placeNames(names, scene);
    placedFor = key;
    layer.replaceChildren();
    for (const name of placedOn(chart)) write(store, name, layer);
    const named = placedOn(chart).flatMap(({ kind, index }) => (kind === "feature" ? index : []));
    // An arrow that found no room for its name shows it over the others, while it is lit.
    /** @param {{kind: string, index: number}} name */
    const isWanted = (name) => isLit(store, name) && !named.includes(name.index);
    const bare = { ...scene, points: [], arrows: [] };
    for (const name of placeNames(names.filter(isWanted), bare)) write(store, name, layer);
  }
  chart.afterDraw.push(paint);
  figure.on(["chosen"], paint);
}
