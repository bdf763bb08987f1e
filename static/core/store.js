// The one state that all of a table's figures and text follow, and the PCA that it selects.

import { Dataset } from "./dataset.js";
import { Family } from "./family.js";
import { Model } from "./model.js";
import { Outside } from "./outside.js";
import { loadShardPack, loadTablePack } from "./packs.js";
import { Shard } from "./shard.js";
import { keysOf, memoize, required } from "./values.js";

/**
 * What decides the model.
 * @typedef {object} Choice
 * @property {number} subset
 * @property {number} scaling an index into the pack's scalings
 * @property {number[]} axes the components asked for, from 0; `model.axes` are the ones shown
 * @property {number[]} flips
 */

/**
 * @typedef {object} Pointing
 * @property {boolean} ellipses
 * @property {number} color an outside column; past the last of them, a feature; or -1
 * @property {number} shape an outside column of groups, or -1 for shapes that follow the colors
 * @property {boolean} centers
 * @property {number[]} probe
 * @property {number} hovered the row under the pointer, or -1
 * @property {number} chosen the row that was clicked, or -1
 * @property {number} lit the feature under the pointer, or -1
 * @property {number} examined the feature that was clicked, or -1
 * @property {?number[]} brushed 0 or 1 for each row
 * @property {Map<number, Map<string, string>>} settings by view, those that the reader has changed; see settings.js
 * @property {number} visit goes up with each address that is opened, and with Reset. The figures then start afresh
 */

/** @typedef {Choice & Pointing} State */
/** @typedef {keyof State | "model" | "looks"} Change the last two come with any change of CHOICE or LOOKS */

/** @type {(keyof Choice)[]} */
const CHOICE = ["subset", "scaling", "axes", "flips"];
/** @type {(keyof State)[]} */
const LOOKS = ["color", "shape", "centers"];
const MOST_SHARDS = 24;

/** @type {(a: unknown, b: unknown) => boolean} */
const same = (a, b) =>
  a === b || (Array.isArray(a) && Array.isArray(b) && a.length === b.length && a.every((x, at) => x === b[at]));

export class Store {
  /** @type {?Model} */
  #model = null;
  /** @type {Map<number, Shard>} */
  #shards = new Map();

  /**
   * @param {number} index of the table in the lesson
   * @param {Py.contracts.TablePack} pack
   */
  constructor(index, pack) {
    this.index = index;
    this.pack = pack;
    this.dataset = new Dataset(pack.dataset);
    this.outside = new Outside(pack.outside);
    this.family = new Family(pack.family, pack.dataset.features);
    /** @type {State} */
    this.opening = {
      ...{ subset: 0, scaling: pack.openingScaling, axes: [0, 1], flips: [], ellipses: false },
      ...{ color: pack.dataset.label ? 0 : -1, shape: -1, centers: false },
      ...{ probe: [0, 0], hovered: -1, chosen: -1, lit: -1, examined: -1, brushed: null },
      ...{ settings: new Map(), visit: 0 },
    };
    /** `state` is what is shown, and `wanted` runs ahead of it while a shard loads. */
    this.state = this.opening;
    this.wanted = this.opening;
    /** @type {Set<(changed: Set<Change>) => unknown>} */
    this.listeners = new Set();
  }

  /** @returns {Model} that of `state`, once the first `set` has settled */
  get model() {
    return required(this.#model, "a selection");
  }

  /**
   * @param {Choice} choice
   * @returns {number} the build's index of its selection
   */
  selectionOf({ subset, scaling }) {
    return scaling * this.family.keys.length + subset;
  }

  /**
   * @param {string} name
   * @returns {number | undefined} the index of that scaling, if it was built
   */
  scalingNamed(name) {
    const index = this.pack.scalings.findIndex((scaling) => scaling.name === name);
    return index < 0 ? undefined : index;
  }

  /**
   * @param {Choice} choice
   * @returns {Promise<Model>} its model, whatever the reader has selected
   */
  async modelOf(choice) {
    return this.#modelIn(this.#shards.get(this.#shardOf(choice)) ?? (await this.#load(this.#shardOf(choice))), choice);
  }

  /**
   * @param {Partial<State>} patch
   * @returns {Promise<unknown>} settled when the visible figures show it
   */
  async set(patch) {
    this.wanted = { ...this.wanted, ...patch };
    let shard;
    while (!(shard = this.#shards.get(this.#shardOf(this.wanted)))) await this.#load(this.#shardOf(this.wanted));

    /** @param {keyof State} key */
    const differs = (key) => !same(this.wanted[key], this.state[key]);
    const newModel = !this.#model || CHOICE.some(differs);
    // A point of the old plane means nothing in the new one.
    if (newModel) this.wanted = { ...this.wanted, probe: [0, 0], hovered: -1 };
    /** @type {Set<Change>} */
    const changed = new Set(keysOf(this.wanted).filter(differs));
    if (LOOKS.some(differs)) changed.add("looks");
    this.state = this.wanted;
    if (newModel) {
      this.#model = this.#modelIn(shard, this.state);
      changed.add("model");
    }
    return Promise.all([...this.listeners].map((listener) => listener(changed)));
  }

  /** @param {Choice} choice */
  #shardOf(choice) {
    return Math.floor(this.selectionOf(choice) / this.pack.perShard);
  }

  /**
   * @param {Shard} shard
   * @param {Choice} choice
   */
  #modelIn(shard, choice) {
    const selection = this.selectionOf(choice);
    return new Model(this, choice, selection, (width) => shard.fitAt(selection % this.pack.perShard, width));
  }

  /** @param {number} number */
  async #load(number) {
    const shard = new Shard(await loadShardPack(this.index, number));
    const [oldest] = this.#shards.keys();
    if (this.#shards.size >= MOST_SHARDS) this.#shards.delete(oldest);
    this.#shards.set(number, shard);
    return shard;
  }
}

/** @type {(table: number) => Promise<Store>} */
export const loadStore = memoize(async (table) => new Store(table, await loadTablePack(table)));
