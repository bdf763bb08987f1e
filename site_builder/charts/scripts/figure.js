// A figure once its data has loaded: its element, its charts, and what its own script has added.

import { find, findAll, setPressed } from "#static/core/dom.js";
import { finishGlides } from "../gliding/pace.js";
import { Chart } from "./chart.js";
import { DATASET_CAUSES, SHARED_DATASETS, SHARED_PARAMS } from "./plane.js";
import { offeredBy, Settings } from "./settings.js";

/** @import { Change, Store } from "#static/core/store.js" */
/** @import { Snapshot } from "../gliding/glide.js" */
/** @import { DataTable } from "./data-tables.js" */

/**
 * What a figure can watch, besides its own parameters. "settings" are its own, and "restart" comes with "shown" when
 * they were set by an address or by Reset: the figure then drops whatever else the reader has left in it.
 * @typedef {Change | "size" | "theme" | "shown" | "restart"} Cause
 */
/** @typedef {{has(key: string): boolean}} Changed */

/**
 * @template {keyof Py.Figures} Name
 * @typedef {Figure<Py.Figures[Name]["params"], Py.Figures[Name]["datasets"], Py.Figures[Name]["data"]>} FigureOf
 */

/** @type {Map<string, (figure: Figure) => void>} */
const behaviors = new Map();
/** @type {(chart: Chart) => ?Snapshot} */
const asItLooks = (chart) => chart.glide.snapshot();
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
  /** @type {[string[], (changed: Changed) => void][]} */
  #watchers = [];
  /** @param {Set<Change>} changed */
  #listener = (changed) =>
    this.#update(new Set([...changed].filter((key) => key !== "settings")), changed.has("model") ? asItLooks : undefined);
  /** The store's, when the settings were last restored. */
  #visit = -1;
  #view;
  /** The reader's choices in this figure, which the address holds. A `data-param` control's is kept unasked. */
  settings = new Settings();

  /**
   * @param {{view: number, name: string, title: string, element: HTMLElement}} card
   * @param {Store} store
   * @param {{params: Params, datasets: Datasets, data: Data}} content
   * @param {Record<string, Py.specs.ChartSpecs>} specs by chart
   */
  constructor({ view, name, title, element }, store, { params, datasets, data }, specs) {
    this.#view = view;
    this.name = name;
    this.title = title;
    this.element = element;
    this.store = store;
    this.dataset = store.dataset;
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
      const chart = new Chart(find(element, `[data-chart="${chartName}"]`), spec, title, `${name}.${chartName}`);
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
   * @param {(changed: Changed) => void} callback the charts are drawn afterward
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

  /**
   * @param {Snapshot[]} [gone] the table's charts that were just on the page, whose marks glide into this figure's
   * @returns {Promise<unknown>} settled when drawn
   */
  show(gone = []) {
    this.store.listeners.add(this.#listener);
    const { visit, settings } = this.store.state;
    const isRestart = visit !== this.#visit;
    this.#visit = visit;
    if (isRestart) this.settings.restore(settings.get(this.#view) ?? new Map());
    return this.#update(
      { has: (key) => key !== "restart" || isRestart },
      (chart) =>
        gone.find((old) => old.chart === chart) ??
        gone.find((old) => old.chart.kind === chart.kind) ??
        gone.find((old) => old.scene.has("points_marks")) ??
        null,
    );
  }

  /** @returns {Snapshot[]} how its charts looked */
  hide() {
    const wasShown = this.store.listeners.delete(this.#listener);
    return Object.values(this.charts).flatMap((chart) => (wasShown && asItLooks(chart)) || []);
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
    /** @param {string} text */
    const convert = (text) => (typeof params[name] === "number" ? Number(text) : text);
    const read = () => convert(input.value);
    this.settings.keep(params, { [name]: offeredBy(findAll(this.element, `[data-param="${name}"]`), convert) });
    input.addEventListener(isButton ? "click" : "input", () => {
      params[name] = read();
      // A slider is followed as it moves.
      this.#update(new Set([name]), input.type === "range" ? undefined : asItLooks);
    });
    const show = () => (isButton ? setPressed(input, read() === params[name]) : (input.value = String(params[name])));
    this.#watchers.push([[name], show]);
  }

  /** @param {...Cause} causes */
  async refresh(...causes) {
    // A saved image starts with this, and must not catch a name on its way.
    if (causes.includes("theme")) finishGlides();
    if (this.store.listeners.has(this.#listener)) await this.#update(new Set(causes));
  }

  /** Tell the store of any change in the settings, unless an address has overruled them since this was shown. */
  #record() {
    const [{ visit, settings }, { texts }] = [this.store.wanted, this.settings];
    if (visit !== this.#visit || String([...texts]) === String([...(settings.get(this.#view) ?? [])])) return;
    this.store.set({ settings: new Map(settings).set(this.#view, texts) });
  }

  /**
   * @param {Changed} changed
   * @param {(chart: Chart) => ?Snapshot} [origin] what each chart glides from
   */
  #update(changed, origin) {
    for (const [keys, callback] of this.#watchers) if (keys.some((key) => changed.has(key))) callback(changed);
    const charts = Object.values(this.charts);
    for (const chart of charts) chart.set(this.params);
    this.#record();
    return Promise.all(charts.map((chart) => chart.draw(origin)));
  }
}
