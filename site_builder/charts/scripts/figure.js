// A figure on the page: its element, its charts, and the script of the same name that adds its behavior.

import { Chart } from "./chart.js";
import { fromTemplate } from "#static/core/dom.js";
import { loadPack, plan } from "#static/core/packs.js";
import { SHARED_DATASETS, SHARED_PARAMS } from "./plane.js";

const behaviors = new Map();
const darkness = matchMedia("(prefers-color-scheme: dark)");

/**
 * @param {string} name
 * @param {(figure: Figure) => void} behavior runs once, before the figure is first drawn
 */
export function defineFigure(name, behavior) {
  behaviors.set(name, behavior);
}

export class Figure {
  /** @param {number} index into the plan's views */
  constructor(index) {
    this.index = index;
    this.name = plan.views[index].name;
    this.element = fromTemplate(`pca-figure${index}`);
    this.title = this.element.querySelector(".figure-title").textContent;
    /** @type {Record<string, Chart>} */
    this.charts = {};
    this.watchers = [];
    this.listener = (changed) => this.update(changed);
  }

  /** @returns {Chart} the first one */
  get chart() {
    return Object.values(this.charts)[0];
  }

  /**
   * Call back when the figure is shown, and whenever one of `keys` changes while it is.
   * @param {string[]} keys of the table's state or the figure's parameters, or "model", "size" or "theme"
   * @param {() => void} callback the charts are drawn afterward
   */
  on(keys, callback) {
    this.watchers.push([keys, callback]);
  }

  /**
   * Set the figure's own parameters, in its charts and its `data-param` inputs.
   * @param {Record<string, unknown>} params
   * @returns {Promise<unknown>} settled when drawn
   */
  setParams(params) {
    Object.assign(this.params, params);
    return this.update(new Set(Object.keys(params)));
  }

  /** @param {import("#static/core/table.js").Table} table */
  async show(table) {
    this.table = table;
    await (this.started ??= this.start());
    if (!this.element.isConnected) return;
    table.listeners.add(this.listener);
    await this.update({ has: () => true });
  }

  hide() {
    this.table?.listeners.delete(this.listener);
  }

  async start() {
    const { charts } = plan.views[this.index];
    const packs = [`view${this.index}`, ...charts.map((chart) => `${this.name}-${chart}`)];
    const [content, ...specs] = await Promise.all(packs.map(loadPack));
    this.content = content;
    this.params = { ...content.params };
    const resizes = new ResizeObserver(() => this.refresh("size"));
    charts.forEach((name, index) => {
      const chart = new Chart(this.element.querySelector(`[data-chart="${name}"]`), specs[index], this.title);
      chart.set({}, structuredClone(content.datasets));
      resizes.observe(chart.element);
      this.charts[name] = chart;
    });
    darkness.addEventListener("change", () => this.refresh("theme"));
    for (const input of this.element.querySelectorAll("[data-param]")) this.bind(input);
    behaviors.get(this.name)?.(this);
    // Last, so that a chart measures the room that the behavior's notes leave it.
    for (const chart of Object.values(this.charts)) this.feed(chart);
  }

  /** @param {Chart} chart gets the shared data sets and parameters that it names */
  feed(chart) {
    for (const [name, [key, read]] of Object.entries(SHARED_PARAMS)) {
      if (chart.paramNames.has(name)) this.on([key], () => chart.set({ [name]: read(this.table) }));
    }
    for (const [name, read] of Object.entries(SHARED_DATASETS)) {
      if (chart.datasetNames.has(name)) this.on(["model"], () => chart.set({}, { [name]: read(this.table) }));
    }
    this.on(["size"], () => chart.fit());
  }

  /** @param {HTMLInputElement} input a button, a slider or a select that sets the parameter it names */
  bind(input) {
    const name = input.dataset.param;
    const isButton = input.tagName === "BUTTON";
    const read = () => (typeof this.params[name] === "number" ? Number(input.value) : input.value);
    input.addEventListener(isButton ? "click" : "input", () => this.setParams({ [name]: read() }));
    this.on([name], () => {
      if (isButton) input.setAttribute("aria-pressed", read() === this.params[name]);
      else input.value = this.params[name];
    });
  }

  /** @param {string} key */
  refresh(key) {
    if (this.table.listeners.has(this.listener)) this.update(new Set([key]));
  }

  /** @param {{has: (key: string) => boolean}} changed */
  update(changed) {
    for (const [keys, callback] of this.watchers) if (keys.some((key) => changed.has(key))) callback();
    const charts = Object.values(this.charts);
    for (const chart of charts) chart.set(this.params);
    return Promise.all(charts.map((chart) => chart.draw()));
  }
}
