// A table as the page has it: what no selection changes. A lesson's own glyph gets one as its `table`.

import { gettext } from "./language.js";
import { rowOf, unpack } from "./packed.js";

export class Dataset {
  /** @param {Py.contracts.DatasetPack} pack */
  constructor(pack) {
    this.name = pack.name;
    this.label = pack.label;
    this.features = pack.features;
    this.names = pack.names ?? pack.features;
    this.fullNames = pack.fullNames ?? this.names;
    this.nameForms = pack.nameForms;
    this.units = pack.units ?? pack.features.map(() => "");
    this.mean = pack.mean;
    this.deviation = pack.deviation;
    this.minimum = pack.minimum;
    this.maximum = pack.maximum;
    this.positions = pack.positions;
    this.image = pack.image;
    this.rowCount = pack.rowCount;
    this.transform = pack.transform;
    this.logarithm = pack.logarithm;
    this.styles = pack.styles;
    this.unlabeled = pack.unlabeled;
    this.curveStep = pack.curveStep;
    /** For each drawn row. They are empty where no rows are published. */
    this.groups = pack.rows?.groups ?? [];
    this.numbers = pack.rows?.numbers ?? [];
    this.drawnCount = this.numbers.length;
    this.rowNames = pack.rows?.names ?? null;
    /** The drawn rows, standardized, row after row; null where the page has none. */
    this.values = pack.rows?.values ? unpack(pack.rows.values) : null;
    /** The places in `values` of the gaps that were filled in. */
    this.filled = new Set(pack.rows?.filled ? unpack(pack.rows.filled) : []);
  }

  /** @type {(row: number, feature: number) => boolean} */
  isFilled(row, feature) {
    return this.filled.has(row * this.features.length + feature);
  }

  /** @returns {number[]} the features that a curve along them all is drawn through */
  get curveFeatures() {
    return [...this.features.keys()].filter((feature) => feature % this.curveStep === 0);
  }

  /**
   * @param {number} row
   * @returns {?number[]} its values in the features' own units, where the page has them
   */
  valuesOf(row) {
    if (!this.values || row < 0) return null;
    const standardized = rowOf(this.values, this.mean.length, row);
    return this.mean.map((mean, feature) => mean + this.deviation[feature] * standardized[feature]);
  }

  /**
   * @param {number} row
   * @param {number} feature
   * @returns {number} one of those; NaN where the page has none
   */
  cellOf(row, feature) {
    return this.mean[feature] + this.deviation[feature] * (this.values?.[row * this.mean.length + feature] ?? NaN);
  }

  /**
   * @param {number} feature
   * @returns {number[]} its lowest and highest value; without rows, three deviations either side of the mean
   */
  rangeOf(feature) {
    if (this.minimum && this.maximum) return [this.minimum[feature], this.maximum[feature]];
    return [-3, 3].map((steps) => this.mean[feature] + steps * this.deviation[feature]);
  }

  /**
   * @param {number} row
   * @returns {string} its own name, or else such as "row 12"
   */
  nameOf(row) {
    return this.rowNames?.[row] || gettext("row {number}", { number: String(this.numbers[row]) });
  }

  /**
   * @param {number} row
   * @returns {string} its group's name
   */
  groupOf(row) {
    const isMissing = this.unlabeled && this.groups[row] === this.styles.names.length - 1;
    return isMissing ? gettext("(missing)") : this.styles.names[this.groups[row]]; // worded now, since a CSV is English
  }

  /**
   * @param {number} row
   * @returns {string} such as "row 12 · setosa"
   */
  captionOf(row) {
    return this.label ? `${this.nameOf(row)} · ${this.groupOf(row)}` : this.nameOf(row);
  }
}
