// One Vega view. It is embedded once; after that its data sets and parameters are swapped.

import { htmlElement, setAttributes, svgElement } from "#static/core/dom.js";
import { loadRuntime } from "#static/core/packs.js";
import { memoize, required } from "#static/core/values.js";
import { Glide } from "../gliding/glide.js";
import { forgetOldRows } from "./vega-sweep.js";

/** @import { Snapshot } from "../gliding/glide.js" */

const SWAPS_PER_SWEEP = 20;

/** Vega compiles expressions unless a content security policy forbids it; its interpreter takes twice as long. */
const mustInterpret = memoize(() => {
  try {
    return !new Function("return true")();
  } catch {
    return true;
  }
});

/** @returns {object} options for vegaEmbed. Its actions menu would send the data to another site. */
export function embedOptions() {
  const tooltip = { disableDefaultStyle: true };
  return { actions: false, defaultStyle: false, hover: false, ast: mustInterpret(), tooltip };
}

/** @typedef {Record<string, any>} Params */
/** @typedef {Record<string, any[]>} Datasets */

/**
 * @param {Vega.View} view
 * @param {string} name
 * @param {any[]} rows
 */
function swap(view, name, rows) {
  if (name !== "scores") return view.data(name, rows);
  // The same rows only move, which spares Vega from making thousands of marks anew.
  const moves = view.changeset();
  for (const axis of ["x", "y"])
    moves.modify(Boolean, axis, (/** @type {Py.datasets.Score} */ { row }) => rows[row][axis]);
  return view.change(name, moves);
}

export class Chart {
  /**
   * @param {HTMLElement} element
   * @param {Py.specs.ChartSpecs} specs
   * @param {string} title
   * @param {string} kind its figure's name and its own, which another slide's copy of it shares
   */
  constructor(element, { lite, vega }, title, kind) {
    this.element = element;
    // For the tests, and for a developer at the console.
    Object.assign(element, { chart: this });
    this.lite = lite;
    this.vega = vega;
    this.title = title;
    this.kind = kind;
    /** @type {{top: number, right: number, bottom: number, left: number}} */
    this.padding = vega.padding;
    /** @type {{name: string}[]} */
    this.signals = vega.signals;
    /** @type {{name: string}[]} */
    this.sources = vega.data;
    this.paramNames = new Set(["width", "height", ...this.signals.map(({ name }) => name)]);
    this.datasetNames = new Set(this.sources.map(({ name }) => name));
    /** @type {Params} the current values */
    this.params = {};
    /** @type {Datasets} */
    this.datasets = {};
    /** @type {Params} what only a downloaded copy gets, to draw what the page draws on the overlay */
    this.savedParams = {};
    /** @type {{params: Params, datasets: Datasets, origin?: (chart: Chart) => ?Snapshot}} */
    this.pending = { params: {}, datasets: {} };
    /** @type {?Vega.View} null until it is first drawn */
    this.view = null;
    /** @type {(() => void)[]} called after each draw, when the scales are current */
    this.afterDraw = [];
    this.plot = htmlElement("div", { className: "plot" }, element);
    /** Ours to draw on, without redrawing the chart. Its origin is the plot's top left corner. */
    this.overlay = svgElement("svg", { class: "overlay" }, element);
    this.overlay.style.left = `${this.padding.left}px`;
    this.overlay.style.top = `${this.padding.top}px`;
    this.glide = new Glide(this);
    this.drawn = Promise.resolve();
    this.swaps = 0;
  }

  /**
   * Queue values for the next draw. Names that the chart does not use are ignored.
   * @param {object} params
   * @param {object} [datasets] Vega marks these objects, so no two charts may share them
   */
  set(params, datasets = {}) {
    for (const [name, value] of Object.entries(params)) {
      if (this.paramNames.has(name) && this.params[name] !== value)
        this.params[name] = this.pending.params[name] = value;
    }
    for (const [name, rows] of Object.entries(datasets)) {
      if (this.datasetNames.has(name)) this.datasets[name] = this.pending.datasets[name] = rows;
    }
  }

  /** Magnified for a presenter, a canvas would blur, and Vega would misplace the pointer on it. */
  get renderer() {
    return this.element.closest(".presenting") ? "svg" : this.vega.usermeta.renderer;
  }

  fit() {
    const { top, right, bottom, left } = this.padding;
    const width = Math.max(40, this.element.clientWidth - left - right);
    const height = Math.max(40, this.element.clientHeight - top - bottom);
    this.set({ width, height });
    setAttributes(this.overlay, { width, height });
  }

  /**
   * @param {(chart: Chart) => ?Snapshot} [origin] what to glide from, if anything
   * @returns {Promise<void>} settled when everything queued so far is drawn, which a glide does not delay
   */
  draw(origin) {
    this.pending.origin ??= origin;
    this.drawn = this.drawn.then(async () => {
      const { params, datasets, origin: ofGlide } = this.pending;
      this.pending = { params: {}, datasets: {} };
      if (!Object.keys({ ...params, ...datasets }).length) return;
      const from = ofGlide?.(this);
      if (from) this.glide.leave(from);
      if (this.view) {
        for (const [name, value] of Object.entries(params)) this.view.signal(name, value);
        for (const [name, rows] of Object.entries(datasets)) swap(this.view, name, rows);
        await this.view.renderer(this.renderer).runAsync();
        if (Object.keys(datasets).length && ++this.swaps % SWAPS_PER_SWEEP === 0)
          forgetOldRows(this.view, this.vega.usermeta.vegaVersion);
      } else {
        await this.embed(params, datasets);
      }
      for (const callback of this.afterDraw) callback();
      this.glide.arrive();
    });
    return this.drawn;
  }

  /**
   * @param {Params} params
   * @param {Datasets} datasets
   */
  async embed(params, datasets) {
    const spec = {
      ...this.vega,
      width: params.width,
      height: params.height,
      signals: this.signals.map((each) => (each.name in params ? { ...each, value: params[each.name] } : each)),
      data: this.sources.map((each) => (each.name in datasets ? { ...each, values: datasets[each.name] } : each)),
    };
    const vegaEmbed = await loadRuntime();
    const options = { ...embedOptions(), mode: "vega", renderer: this.renderer };
    this.view = (await vegaEmbed(this.plot, spec, options)).view;
    this.plot.removeAttribute("aria-roledescription");
    setAttributes(this.plot, { role: "img", "aria-label": this.title });
    this.plot.querySelector("svg")?.setAttribute("aria-hidden", "true"); // its marks have roles but no names
  }

  /**
   * @param {{clientX: number, clientY: number}} event
   * @returns {number[]} pixels from the plot's top left corner
   */
  pixelOf({ clientX, clientY }) {
    const { left, top, width } = this.overlay.getBoundingClientRect();
    const zoom = width / this.params.width;
    return [(clientX - left) / zoom, (clientY - top) / zoom];
  }

  /**
   * @param {string} layer its name in the Vega-Lite spec
   * @returns {Vega.Item[]} its marks as drawn; none before the first draw
   */
  marks(layer) {
    return this.view?.scenegraph().root.items[0].items.find((mark) => mark.name === `${layer}_marks`)?.items ?? [];
  }

  /** @param {string} name */
  scale(name) {
    return required(this.view, "a drawn chart").scale(name);
  }

  /** @param {number[]} point */
  toPixel([x, y]) {
    return [this.scale("x")(x), this.scale("y")(y)];
  }

  /** @param {number[]} pixel */
  toPoint([x, y]) {
    return [this.scale("x").invert(x), this.scale("y").invert(y)];
  }
}
