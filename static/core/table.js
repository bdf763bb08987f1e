// A table and the one state that all of its figures and text follow.

import { once } from "./dom.js";
import { Model } from "./model.js";
import { loadPack, unpack } from "./packs.js";

export const SCALINGS = ["standard", "center"];
const MODEL_KEYS = ["subset", "scaling", "axes", "flips"];
const MOST_SHARDS = 24;

/**
 * @typedef {object} State
 * @property {number} subset an index into `keys`
 * @property {number} scaling an index into SCALINGS
 * @property {number[]} axes the components asked for, from 0; `model.axes` are the ones shown
 * @property {number[]} flips
 * @property {boolean} ellipses
 * @property {number[]} probe
 * @property {number} hovered the row under the pointer, or -1
 * @property {number} chosen the row that was clicked, or -1
 * @property {number} lit the feature under the pointer, or -1
 * @property {?number[]} brushed 0 or 1 for each row
 */

const same = (a, b) => a === b || (Array.isArray(a) && a.length === b?.length && a.every((x, at) => x === b[at]));

export class Table {
  /**
   * @param {number} index
   * @param {object} pack its fields become the table's; see site_builder/publish/packs.py
   */
  constructor(index, pack) {
    Object.assign(this, pack, { index });
    this.names ??= this.features;
    this.units ??= this.features.map(() => "");
    this.drawnCount = this.rows?.numbers.length ?? 0;
    /** The drawn rows, standardized, row after row; null where the page has none. */
    this.values = this.rows?.values ? unpack(this.rows.values, Float32Array) : null;
    const everything = 2 ** this.switches.length - 1;
    this.keys ??= Array.from({ length: everything }, (_, subset) => everything - subset);
    this.subsetByKey = new Map(this.keys.map((key, subset) => [key, subset]));
    /** @type {State} */
    this.opening = {
      ...{ subset: 0, scaling: this.scaling, axes: [0, 1], flips: [], ellipses: false },
      ...{ probe: [0, 0], hovered: -1, chosen: -1, lit: -1, brushed: null },
    };
    /** `state` is what is shown, and `wanted` runs ahead of it while a shard loads. */
    this.wanted = this.opening;
    this.state = {};
    this.shards = new Map();
    /** @type {Set<(changed: Set<string>) => unknown>} `changed` has "model" when the PCA or its axes changed */
    this.listeners = new Set();
  }

  /** @param {State} state */
  selectionOf({ subset, scaling }) {
    return scaling * this.keys.length + subset;
  }

  /**
   * @param {number} subset
   * @returns {number[]} 0 or 1 for each checkbox
   */
  switchesOf(subset) {
    return this.switches.map((_, index) => Math.floor(this.keys[subset] / 2 ** index) % 2);
  }

  /**
   * @param {(number | boolean)[]} switchesOn
   * @returns {number | undefined} undefined where that subset was not built
   */
  subsetOf(switchesOn) {
    return this.subsetByKey.get(switchesOn.reduce((key, on, index) => key + on * 2 ** index, 0));
  }

  /**
   * @param {string[]} names of features, or of groups of features
   * @returns {number | undefined}
   */
  subsetNamed(names) {
    const wanted = new Set(names);
    const matched = new Set();
    const switchesOn = this.switches.map((each) => {
      const members = each.features.map((feature) => this.features[feature]);
      if (!wanted.has(each.name) && !members.every((name) => wanted.has(name))) return false;
      for (const name of [each.name, ...members]) matched.add(name);
      return true;
    });
    return names.every((name) => matched.has(name)) ? this.subsetOf(switchesOn) : undefined;
  }

  /**
   * @param {number} row
   * @returns {?number[]} its values in the features' own units, where the page has them
   */
  valuesOf(row) {
    if (!this.values || row < 0) return null;
    return this.mean.map(
      (mean, feature) => mean + this.deviation[feature] * this.values[row * this.mean.length + feature],
    );
  }

  /**
   * @param {number} feature
   * @returns {number[]} its lowest and highest value; without rows, three deviations either side of the mean
   */
  rangeOf(feature) {
    if (this.minimum) return [this.minimum[feature], this.maximum[feature]];
    return [-3, 3].map((steps) => this.mean[feature] + steps * this.deviation[feature]);
  }

  /**
   * @param {number} row
   * @returns {string} such as "row 12 · setosa"
   */
  nameOf(row) {
    const name = this.rows.names?.[row] || `row ${this.rows.numbers[row]}`;
    return this.label ? `${name} · ${this.styles.groupNames[this.rows.groups[row]]}` : name;
  }

  /**
   * @param {Partial<State>} patch
   * @returns {Promise<unknown>} settled when the visible figures show it
   */
  async set(patch) {
    this.wanted = { ...this.wanted, ...patch };
    const shardOf = (state) => Math.floor(this.selectionOf(state) / this.perShard);
    while (!this.shards.has(shardOf(this.wanted))) await this.loadShard(shardOf(this.wanted));

    const differs = (key) => !same(this.wanted[key], this.state[key]);
    const newModel = MODEL_KEYS.some(differs);
    // A point of the old plane means nothing in the new one.
    if (newModel) this.wanted = { ...this.wanted, probe: [0, 0], hovered: -1 };
    const changed = new Set(Object.keys(this.wanted).filter(differs));
    this.state = this.wanted;
    if (newModel) {
      this.model = new Model(this, this.shards.get(shardOf(this.state)));
      changed.add("model");
    }
    return Promise.all([...this.listeners].map((listener) => listener(changed)));
  }

  /** @param {number} number */
  async loadShard(number) {
    const { starts, floats, text, embedded } = await loadPack(`table${this.index}-${number}`);
    if (this.shards.size >= MOST_SHARDS) this.shards.delete(this.shards.keys().next().value);
    const Indices = this.text.bytes === 2 ? Uint16Array : Uint32Array;
    this.shards.set(number, { starts, embedded, floats: unpack(floats, Float32Array), text: unpack(text, Indices) });
  }
}

/** @type {(index: number) => Promise<Table>} */
export const loadTable = once(async (index) => new Table(index, await loadPack(`table${index}`)));
