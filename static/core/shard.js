// A shard of selections, unpacked. site_builder/publish/contracts.py says what each field holds.

import { rowOf, unpack, unpackRagged } from "./packed.js";
import { memoize } from "./values.js";

/** @import { Numbers } from "./packed.js" */

/**
 * One selection's PCA, as the build computed it.
 * @typedef {object} Fit
 * @property {number[]} eigenvalues
 * @property {number} rank
 * @property {number} kept
 * @property {number[]} leaders
 * @property {?number} t2Limit
 * @property {?number} qLimit
 * @property {Numbers} text for each column of live text, the index of its string
 * @property {number} stored how many eigenvectors the page has
 * @property {(component: number) => ArrayLike<number>} eigenvector a weight for each selected feature
 * @property {?(component: number) => ArrayLike<number>} scores null where the page multiplies the rows itself
 * @property {?() => Numbers} lengths likewise
 * @property {?() => RowDistances} distances likewise
 */

/** @typedef {Record<keyof Py.contracts.RowDistances, Numbers>} RowDistances */

/** @type {(packed: Py.contracts.RowDistances) => RowDistances} */
const unpackDistances = (packed) =>
  /** @type {RowDistances} */ (Object.fromEntries(Object.entries(packed).map(([name, each]) => [name, unpack(each)])));

/** @type {(limit: number) => ?number} */
const orNull = (limit) => (Number.isNaN(limit) ? null : limit);

export class Shard {
  /** @param {Py.contracts.Shard} pack */
  constructor(pack) {
    this.ranks = pack.ranks;
    this.kept = pack.kept;
    this.eigenvalueRoots = unpackRagged(pack.eigenvalueRoots);
    this.leaders = unpackRagged(pack.leaders);
    this.t2Limits = unpack(pack.t2Limits);
    this.qLimitRoots = unpack(pack.qLimitRoots);
    this.text = unpack(pack.text);
    this.weights = pack.weights && unpackRagged(pack.weights);
    this.rowResults = pack.rowResults;
    /** @type {Record<string, any[]>} a small table's data sets; see site_builder/publish/embedded.py */
    this.embedded = pack.embedded?.datasets ?? {};
  }

  /**
   * @param {number} place among this shard's selections
   * @param {number} width how many features it selects
   * @returns {Fit}
   */
  fitAt(place, width) {
    return {
      eigenvalues: Array.from(this.eigenvalueRoots[place], (root) => root * root),
      rank: this.ranks[place],
      kept: this.kept[place],
      leaders: [...this.leaders[place]],
      t2Limit: orNull(this.t2Limits[place]),
      qLimit: orNull(this.qLimitRoots[place] ** 2),
      text: rowOf(this.text, this.text.length / this.ranks.length, place),
      ...(this.weights ? this.packedVectors(this.weights[place], width, place) : this.embeddedVectors(place)),
    };
  }

  /**
   * @param {Numbers} weights
   * @param {number} width
   * @param {number} place
   * @returns {Pick<Fit, "stored" | "eigenvector" | "scores" | "lengths" | "distances">}
   */
  packedVectors(weights, width, place) {
    const stored = weights.length / width;
    /** @type {Fit["eigenvector"]} */
    const eigenvector = (component) => rowOf(weights, width, component);
    const rows = this.rowResults?.[place];
    if (!rows) return { stored, eigenvector, scores: null, lengths: null, distances: null };
    const scores = memoize(() => unpack(rows.scores));
    return {
      stored,
      eigenvector,
      scores: (component) => rowOf(scores(), scores().length / stored, component),
      lengths: () => unpack(rows.lengths),
      distances: memoize(() => unpackDistances(rows.distances)),
    };
  }

  /**
   * @param {number} selection a small table has one shard
   * @returns {Pick<Fit, "stored" | "eigenvector" | "scores" | "lengths" | "distances">}
   */
  embeddedVectors(selection) {
    const eigenvectors = this.embedded[`eigenvectors_${selection}`];
    return {
      stored: eigenvectors.length,
      eigenvector: (component) => eigenvectors[component].weights,
      scores: (component) => this.embedded[`projection_${selection}`].map((row) => row[`PC${component + 1}`]),
      lengths: null,
      distances: null,
    };
  }
}
