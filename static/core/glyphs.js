// Glyphs draw one observation. docs/lessons.md describes how a lesson brings its own.

/** @import { Dataset } from "./dataset.js" */

/**
 * @typedef {object} Observation
 * @property {number[]} values rebuilt, one for each feature
 * @property {?number[]} real the row under the pointer, if any
 * @property {ArrayLike<number>} used 1 for each selected feature
 */

/** @typedef {(container: HTMLElement, table: Dataset) => (shown: Observation) => void} Glyph */

/** @type {Map<string, () => Glyph>} */
export const glyphs = new Map();
