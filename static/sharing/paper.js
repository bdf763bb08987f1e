// A figure as it would stand on paper. The figure itself is laid out at that size, copied, and put back before the
// browser paints, so the copy has all that its script, its overlay and its legend show.

import { find, findAll, fromTemplate, htmlElement } from "../core/dom.js";
import { gettext, ngettext } from "../core/language.js";
import { plan } from "../core/packs.js";
import { required } from "../core/values.js";
import { mapLegend } from "../page/legend.js";
import { paint, tag, toVectors } from "./vector.js";

/** @import { Chart } from "#charts/scripts/chart.js" */
/** @import { Figure } from "#charts/scripts/figure.js" */
/** @import { Sketch } from "#charts/sketch/sketch.js" */

/**
 * @typedef {object} Layout
 * @property {number} width in millimeters
 * @property {number} height likewise; 0 for what suits the content
 * @property {string} title
 * @property {boolean} note whether the figure's note is kept
 */

/** @typedef {{svg: string, width: number, height: number, smallestType: number}} Picture millimeters, and points */

// The page's small type, of 11 pixels, then prints at just over the 7 points that journals ask for.
const PIXELS_PER_MM = 4.35;
const POINTS_PER_MM = 72 / 25.4;
const SKETCH_SCALE = 5;
const MOST_LINES = 80;
const LOWEST_CHART = 90;
const NOT_XML = /[\p{Cc}\p{Cs}]/gu; // control characters, and half of a letter that a chart has cut in two

/** @type {(figure: Figure) => HTMLElement[]} copies of the page's keys to the colors and shapes that it draws */
export function legendsOf({ name, store }) {
  const kind = plan.views.find((view) => view.name === name)?.legend;
  if (kind === "label") return [fromTemplate(`pca-legend${store.index}`)].filter((list) => list.querySelector("li"));
  if (!kind || !(store.dataset.drawnCount || store.state.centers)) return [];
  return findAll(mapLegend(store), ":scope > div:has(li)").map((part) => {
    const list = document.importNode(find(part, ".legend"), true);
    const textContent = find(part, "select", HTMLSelectElement).selectedOptions[0]?.textContent;
    list.prepend(htmlElement("li", { className: "legend-title", textContent }));
    return list;
  });
}

/** @type {(chart: Chart) => number} of the plot at its present width, as its spec works out from its content */
const idealHeight = ({ view }) => Math.round(required(view, "a drawn chart").signal("idealHeight"));

/** @type {(figure: Figure) => Element[]} the figure's keys, and in words what its controls are set to */
function settings({ element }) {
  const tools = findAll(element, '.figure-tools :is(.key, select, .segmented [aria-pressed="true"])');
  return tools.flatMap((tool) => {
    if (!tool.getClientRects().length || !tool.textContent.trim()) return [];
    if (tool.matches(".key")) return document.importNode(tool, true);
    const value = (tool instanceof HTMLSelectElement ? tool.selectedOptions[0] : tool)?.textContent ?? "";
    const name = tool.closest("label")?.firstChild?.textContent?.trim();
    const textContent = name ? gettext("{name}: {value}", { name, value }) : value;
    return htmlElement("span", { className: "key", textContent });
  });
}

/** @type {(figure: Figure, layout: Layout) => HTMLElement} with all but the figure on it */
function blankSheet(figure, { width, title, note }) {
  const sheet = fromTemplate("pca-sheet");
  sheet.style.width = `${Math.round(width * PIXELS_PER_MM)}px`;
  sheet.classList.toggle("without-note", !note);
  Object.assign(find(sheet, ".figure-title"), { textContent: title, hidden: !title });
  find(sheet, "header").append(...settings(figure));
  sheet.append(...legendsOf(figure));
  return sheet;
}

/**
 * Make the sheet hold what the page would scroll: all of a wide table, and the start of a long one.
 * @param {HTMLElement} sheet
 * @returns {HTMLElement[]} the lines that it has hidden
 */
function unscroll(sheet) {
  const cut = findAll(sheet, `figure :is(tr, li):nth-child(n + ${MOST_LINES + 1}):not([hidden])`);
  for (const line of cut) line.hidden = true;
  const textContent = ngettext("{count} more line is left out.", "{count} more lines are left out.", cut.length);
  if (cut.length) htmlElement("p", { className: "note", textContent }, sheet);
  for (let tries = 0; tries < 4; tries++) {
    const boxes = findAll(sheet, "table").map((table) => required(table.parentElement, "a table's box"));
    const excess = Math.max(0, ...boxes.map((box) => box.scrollWidth - box.clientWidth));
    if (excess > 1) sheet.style.width = `${sheet.offsetWidth + excess}px`;
  }
  return cut;
}

/**
 * @param {HTMLElement} sheet
 * @param {Chart[]} charts
 * @param {number} height of the sheet, in pixels; 0 for what suits the charts
 */
function shapeCharts(sheet, charts, height) {
  const ideals = charts.map(idealHeight);
  /** @param {number} stretch */
  const heightWith = (stretch) => {
    charts.forEach(({ element: { style }, padding: { top, bottom } }, at) => {
      const plot = Math.max(stretch * ideals[at], Math.min(LOWEST_CHART, ideals[at]));
      style.minHeight = style.maxHeight = `${Math.round(plot + top + bottom)}px`;
    });
    return sheet.offsetHeight;
  };
  const [doubled, usual] = [2, 1].map(heightWith);
  if (height && doubled > usual) heightWith(1 + (height - usual) / (doubled - usual));
}

/** @type {(figure: Figure) => Chart[]} */
const drawnCharts = ({ charts }) => Object.values(charts).filter(({ view }) => view);

/** @type {(sheet: HTMLElement, charts: Chart[], layout: Layout) => Promise<Picture>} */
async function copied(sheet, charts, layout) {
  /** @type {Map<Element, string>} */
  const drawings = new Map();
  for (const { plot, view } of charts) drawings.set(plot, await required(view, "a drawn chart").toSVG());
  for (const element of findAll(sheet, "[data-sketch]")) {
    const { sketch } = /** @type {{sketch?: Sketch}} */ (element);
    if (!sketch) continue;
    sketch.ratio = SKETCH_SCALE;
    Object.assign(sketch.canvas, { width: SKETCH_SCALE * sketch.width, height: SKETCH_SCALE * sketch.height });
    sketch.draw();
  }
  const [{ x, y, ...box }, style] = [sheet.getBoundingClientRect().toJSON(), getComputedStyle(sheet)];
  const scale = layout.width / box.width;
  // Within a millimeter, the height that was asked for is kept to the letter.
  const height = Math.abs(box.height * scale - layout.height) < 1 ? layout.height : Math.ceil(box.height * scale);
  const size = { width: box.width, height: height / scale };
  const marks = toVectors(sheet, drawings);
  const root = {
    ...{ xmlns: "http://www.w3.org/2000/svg", "xmlns:xlink": "http://www.w3.org/1999/xlink" },
    ...{ width: `${layout.width}mm`, height: `${height}mm`, viewBox: `0 0 ${size.width} ${size.height.toFixed(2)}` },
    "font-family": style.fontFamily,
  };
  const ground = tag("rect", { ...size, ...paint("fill", style.backgroundColor) });
  const sizes = [...marks.matchAll(/<text [^>]*font-size="([\d.]+)[^>]*>(?!<\/text>)/g)].map((found) => Number(found[1]));
  return {
    svg: tag("svg", root, ground + tag("g", { transform: `translate(${-x} ${-y})` }, marks.replace(NOT_XML, " "))),
    width: layout.width,
    height,
    smallestType: Math.min(...sizes) * scale * POINTS_PER_MM,
  };
}

/** @type {<T>(figure: Figure, layout: Layout, copy: (sheet: HTMLElement) => T | Promise<T>) => Promise<T>} */
async function borrow(figure, layout, copy) {
  const { element } = figure;
  const [focused, root] = [document.activeElement, document.documentElement];
  const scrolled = [root, ...findAll(document, ".stage, .stage *:not(svg *)")].flatMap((each) =>
    each.scrollTop || each.scrollLeft ? { each, left: each.scrollLeft, top: each.scrollTop } : [],
  );
  const [sheet, place] = [blankSheet(figure, layout), document.createComment("")];
  const charts = drawnCharts(figure);
  element.replaceWith(place);
  sheet.append(element);
  document.body.append(sheet);
  root.classList.add("paper");
  const cut = unscroll(sheet);
  try {
    for (const chart of charts) chart.set({ onPaper: true });
    // Once to learn what height suits this width, and once at that height.
    await figure.refresh("size", "theme");
    shapeCharts(sheet, charts, (layout.height * sheet.offsetWidth) / layout.width);
    await figure.refresh("size", "theme");
    return await copy(sheet);
  } finally {
    for (const line of cut) line.hidden = false;
    for (const chart of charts) {
      Object.assign(chart.element.style, { minHeight: "", maxHeight: "" });
      chart.set({ onPaper: false });
    }
    root.classList.remove("paper");
    place.replaceWith(element);
    sheet.remove();
    await figure.refresh("size", "theme");
    for (const { each, left, top } of scrolled) each.scrollTo({ left, top, behavior: "instant" });
    if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  }
}

/** @type {Promise<unknown>} */
let borrowed = Promise.resolve();

/** @type {typeof borrow} makes a copy while the figure is laid out on paper, once any earlier copy is done */
export function onPaper(figure, layout, copy) {
  const made = borrowed.then(() => borrow(figure, layout, copy));
  borrowed = Promise.allSettled([made]);
  return made;
}

/** @type {(figure: Figure, layout: Layout) => Promise<Picture>} */
export const pictureOf = (figure, layout) => onPaper(figure, layout, (sheet) => copied(sheet, drawnCharts(figure), layout));
