// A chart's marks on their way to new places. Vega draws the end at once, unseen, and a canvas over it shows the frames
// between. So whatever reads the chart, from the probe to a saved image, finds it finished.

import { findAll, htmlElement } from "#static/core/dom.js";
import { required } from "#static/core/values.js";
import { eased, GLIDE_MS, glides, mayGlide } from "./pace.js";
import { paintScene } from "./painter.js";
import { copyScene, Passage } from "./scene.js";

/** @import { Chart } from "../scripts/chart.js" */
/** @import { Scene } from "./scene.js" */

/**
 * How a chart looked.
 * @typedef {object} Snapshot
 * @property {Chart} chart
 * @property {Scene} scene
 * @property {Map<string, number[]>} places of the names and rings over it
 * @property {DOMRect} box of its plot, on the screen
 */

const MOST_MARKS = 6000; // more would stutter
const SHARPEST = 2; // pixels to a pixel: more costs time, and nobody sees it in motion
/** What one map hands on to another that takes its place. */
const SHARED_LAYERS = ["points_marks", "landmarks_marks"];

/** @type {(element: Element) => string} */
const keyOf = (element) => `${element.getAttribute("class")}|${element.textContent}`;

/** @type {(scene: {items?: object[]}) => number} */
const countMarks = ({ items = [] }) => items.reduce((/** @type {number} */ sum, item) => sum + countMarks(item), 1);

export class Glide {
  /** @type {?Snapshot} */
  #from = null;
  /** @type {?Passage} */
  #passage = null;
  /** @type {[HTMLElement, ?number[]][]} what is over the chart, and the way back to where it was; null if it is new */
  #riders = [];
  /** @type {?HTMLCanvasElement} */
  #canvas = null;
  /** When the first frame was shown. */
  #began = 0;
  #part = 0;
  #request = 0;

  /** @param {Chart} chart */
  constructor(chart) {
    this.chart = chart;
  }

  /** @returns {?Snapshot} what the reader sees now, even halfway through a glide */
  snapshot() {
    const { chart } = this;
    const [root] = chart.view?.scenegraph().root.items ?? [];
    // A chart is SVG by choice where it has too many marks to draw often.
    if (!root || !mayGlide() || chart.vega.usermeta.renderer === "svg" || countMarks(root) > MOST_MARKS) return null;
    const places = new Map(this.#placed().map(([element, place]) => [keyOf(element), place]));
    return { chart, scene: this.#passage?.scene ?? copyScene(root), places, box: chart.overlay.getBoundingClientRect() };
  }

  /**
   * Have the next draw glide.
   * @param {Snapshot} from of this chart, or of one whose place it takes
   */
  leave(from) {
    if (!mayGlide()) return;
    const isOwn = from.chart.kind === this.chart.kind;
    const scene = new Map([...from.scene].filter(([name]) => isOwn || SHARED_LAYERS.includes(name)));
    const { left, top } = from.box;
    const shift = this.chart.pixelOf({ clientX: left, clientY: top });
    /** @param {number[]} place */
    const shifted = ([x, y]) => [x + shift[0], y + shift[1]];
    this.finish();
    this.#from = {
      ...from,
      scene: new Map([...scene].map(([name, layer]) => [name, { ...layer, origin: shifted(layer.origin) }])),
      places: new Map([...from.places].map(([key, place]) => [key, shifted(place)])),
    };
    glides.add(this);
  }

  /** After each draw. One that comes halfway, as when the pointer lights a feature, changes only the destination. */
  arrive() {
    const { chart } = this;
    const from = this.#from;
    if (!from) return;
    const passage = new Passage(from.scene, copyScene(required(chart.view, "a drawn chart").scenegraph().root.items[0]));
    if (!passage.moves || !chart.element.isConnected) return this.finish();
    this.#passage = passage;
    this.#dropRiders();
    this.#riders = this.#placed().map(([element, [x, y]]) => {
      const was = from.places.get(keyOf(element));
      return [element, was ? [was[0] - x, was[1] - y] : null];
    });
    for (const line of findAll(chart.overlay, "path, line")) this.#riders.push([line, null]);
    this.#fitCanvas();
    this.#show();
    this.#request ||= requestAnimationFrame(this.#frame);
  }

  finish() {
    cancelAnimationFrame(this.#request);
    this.#dropRiders();
    this.#canvas?.remove();
    this.chart.element.classList.remove("gliding");
    [this.#from, this.#passage, this.#canvas] = [null, null, null];
    this.#began = this.#part = this.#request = 0;
    glides.delete(this);
  }

  /** @param {number} now the clock starts with the first frame, so that a slow draw does not use up the time */
  #frame = (now) => {
    this.#began ||= now - 1000 / 60;
    if (now - this.#began >= GLIDE_MS) return this.finish();
    this.#part = eased((now - this.#began) / GLIDE_MS);
    this.#show();
    this.#request = requestAnimationFrame(this.#frame);
  };

  /** @returns {[HTMLElement, number[]][]} the names and rings over the chart, and the pixels of their middles */
  #placed() {
    return findAll(this.chart.element, ".overlay :is(text, circle), .chosen-ring").flatMap((element) => {
      const { left, top, width, height } = element.getBoundingClientRect();
      return width ? [[element, this.chart.pixelOf({ clientX: left + width / 2, clientY: top + height / 2 })]] : [];
    });
  }

  #dropRiders() {
    for (const [{ style }] of this.#riders.splice(0)) style.translate = style.opacity = "";
  }

  #fitCanvas() {
    const { element, plot, padding } = this.chart;
    const canvas = (this.#canvas ??= htmlElement("canvas", { className: "glide", ariaHidden: "true" }));
    // A presenter's view is magnified.
    const ratio = Math.min(SHARPEST, (devicePixelRatio * element.getBoundingClientRect().width) / element.offsetWidth);
    [canvas.width, canvas.height] = [element.clientWidth, element.clientHeight].map((size) => Math.round(size * ratio));
    canvas.getContext("2d")?.setTransform(ratio, 0, 0, ratio, ratio * padding.left, ratio * padding.top);
    plot.after(canvas);
    element.classList.add("gliding");
  }

  #show() {
    const [context, passage, part] = [this.#canvas?.getContext("2d"), this.#passage, this.#part];
    if (!context || !passage) return;
    const { width, height } = this.chart.params;
    passage.advance(part);
    paintScene(context, passage.scene, { width, height });
    for (const [{ style }, back] of this.#riders) {
      if (back) style.translate = `${back[0] * (1 - part)}px ${back[1] * (1 - part)}px`;
      else style.opacity = String(part ** 4);
    }
  }
}
