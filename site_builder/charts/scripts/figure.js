// A figure once its data has loaded: its element, its charts, and what its own script has added.

import { find, findAll, setPressed } from "#static/core/dom.js";
import { Chart } from "./chart.js";
import { DATASET_CAUSES, SHARED_DATASETS, SHARED_PARAMS } from "./plane.js";

/** @import { Change, Store } from "#static/core/store.js" */
/** @import { DataTable } from "./data-tables.js" */

/** @typedef {Change | "size" | "theme" | "shown"} Cause what a figure can watch, besides its own parameters */

/**
 * @template {keyof Py.Figures} Name
 * @typedef {Figure<Py.Figures[Name]["params"], Py.Figures[Name]["datasets"], Py.Figures[Name]["data"]>} FigureOf
 */

/** @type {Map<string, (figure: Figure) => void>} */
const behaviors = new Map();
const darkness = matchMedia("(prefers-color-scheme: dark)");

/**
 * @template {keyof Py.Figures} Name
 * @param {Name} name of the figure's folder, whose Python declares its parameters, data sets and data
 * @param {(figure: FigureOf<Name>) => void} behavior runs once, before the figure is first drawn
 */
export function defineFigure(name, behavior) {
  behaviors.set(name, behavior);
}

/**
 * @template {object} [Params=any]
 * @template {object} [Datasets=any]
 * @template {object} [Data=any]
 */
export class Figure {
  /** @type {[string[], () => void][]} */
  #watchers = [];
  /** @param {Set<Change>} changed */
  #listener = (changed) => this.#update(changed);

  /**
   * @param {{name: string, title: string, element: HTMLElement}} card
   * @param {Store} store
   * @param {{params: Params, datasets: Datasets, data: Data}} content
   * @param {Record<string, Py.specs.ChartSpecs>} specs by chart
   */
  constructor({ name, title, element }, store, { params, datasets, data }, specs) {
    this.name = name;
    this.title = title;
    this.element = element;
    this.store = store;
    this.dataset = store.dataset;
    /** As the build set them. `params` are the current ones. */
    this.openingParams = params;
    /** @type {Params} */
    this.params = { ...params };
    this.datasets = datasets;
    this.data = data;
    /** @type {() => DataTable[]} its own data in a reader's words, for "Show the data" */
    this.tables = () => [];
    /** @type {Record<string, Chart>} */
    this.charts = {};

    const resizes = new ResizeObserver(() => this.refresh("size"));
    for (const [chartName, spec] of Object.entries(specs)) {
      const chart = new Chart(find(element, `[data-chart="${chartName}"]`), spec, title);
      chart.set({}, structuredClone(datasets));
      resizes.observe(chart.element);
      this.charts[chartName] = chart;
    }
    darkness.addEventListener("change", () => this.refresh("theme"));
    for (const input of findAll(element, "[data-param]")) this.#bind(/** @type {HTMLInputElement} */ (input));
    behaviors.get(name)?.(this);
    // Last, so that a chart measures the room that the behavior's notes leave it.
    for (const chart of Object.values(this.charts)) this.#feed(chart);
  }

  /** @returns {Chart} the first one */
  get chart() {
    return Object.values(this.charts)[0];
  }

  /**
   * Call back when the figure is shown, and whenever one of `keys` changes while it is.
   * @param {(Cause | (string extends keyof Params ? never : keyof Params & string))[]} keys
   * @param {() => void} callback the charts are drawn afterward
   */
  on(keys, callback) {
    this.#watchers.push([keys, callback]);
  }

  /**
   * @param {string} name a button's `data-action`; the figure may lack it
   * @param {() => void} act
   */
  onAction(name, act) {
    this.element.querySelector(`[data-action="${name}"]`)?.addEventListener("click", act);
  }

  /**
   * Set the figure's own parameters, in its charts and its `data-param` inputs.
   * @param {Partial<Params>} params
   * @returns {Promise<unknown>} settled when drawn
   */
  setParams(params) {
    Object.assign(this.params, params);
    return this.#update(new Set(Object.keys(params)));
  }

  /** @returns {Promise<unknown>} settled when drawn */
  show() {
    this.store.listeners.add(this.#listener);
    return this.#update({ has: () => true });
  }

  hide() {
    this.store.listeners.delete(this.#listener);
  }

  /** @param {Chart} chart gets the shared data sets and parameters that it names */
  #feed(chart) {
    for (const [name, [key, read]] of Object.entries(SHARED_PARAMS)) {
      if (chart.paramNames.has(name)) this.on([key], () => chart.set({ [name]: read(this.store) }));
    }
    for (const [name, read] of Object.entries(SHARED_DATASETS)) {
      const feed = () => chart.set({}, { [name]: read(this.store) });
      if (chart.datasetNames.has(name)) this.on(DATASET_CAUSES[name] ?? ["model"], feed);
    }
    this.on(["size"], () => chart.fit());
  }

  /** @param {HTMLInputElement} input a button, a slider or a select that sets the parameter it names */
  #bind(input) {
    const name = String(input.dataset.param);
    const params = /** @type {Record<string, unknown>} */ (this.params);
    const isButton = input.tagName === "BUTTON";
    const read = () => (typeof params[name] === "number" ? Number(input.value) : input.value);
    input.addEventListener(isButton ? "click" : "input", () => {
      params[name] = read();
      this.#update(new Set([name]));
    });
    const show = () => (isButton ? setPressed(input, read() === params[name]) : (input.value = String(params[name])));
    this.#watchers.push([[name], show]);
  }

  /** @param {...Cause} causes */
  async refresh(...causes) {
    if (this.store.listeners.has(this.#listener)) await this.#update(new Set(causes));
  }

  /** @param {{has(key: string): boolean}} changed */
  #update(changed) {
    for (const [keys, callback] of this.#watchers) if (keys.some((key) => changed.has(key))) callback();
    const charts = Object.values(this.charts);
    for (const chart of charts) chart.set(this.params);
    return Promise.all(charts.map((chart) => chart.draw()));
  }
}
