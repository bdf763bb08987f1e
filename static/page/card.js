// A figure's place on the page. It is laid out at once, and gets its Figure when the data has arrived.

import { Figure } from "#charts/scripts/figure.js";
import { find, fromTemplate } from "../core/dom.js";
import { loadChartPack, loadViewPack, plan } from "../core/packs.js";

/** @import { Snapshot } from "#charts/gliding/glide.js" */
/** @import { Store } from "../core/store.js" */

export class Card {
  /** @type {?Promise<Figure>} */
  #loading = null;
  /** @type {?Figure} */
  figure = null;

  /** @param {number} view an index into the plan's views */
  constructor(view) {
    this.view = view;
    this.name = plan.views[view].name;
    this.element = fromTemplate(`pca-figure${view}`);
    // A content security policy may forbid a style in the markup, but not one that a script sets.
    const { height } = this.element.dataset;
    if (height) this.element.style.setProperty("--content-height", `${height}px`);
    this.title = find(this.element, ".figure-title").textContent;
  }

  /**
   * @param {Store} store
   * @param {Snapshot[]} gone see `Figure.show`
   * @returns {Promise<void>} settled when it is drawn, or has been taken off the page meanwhile
   */
  async show(store, gone) {
    this.figure = await (this.#loading ??= this.#load(store));
    if (this.element.isConnected) await this.figure.show(gone);
  }

  /** @param {Store} store */
  async #load(store) {
    const charts = plan.views[this.view].charts.map(async (chart) => [chart, await loadChartPack(this.name, chart)]);
    const [content, specs] = await Promise.all([loadViewPack(this.view), Promise.all(charts)]);
    return new Figure(this, store, content, Object.fromEntries(specs));
  }
}
