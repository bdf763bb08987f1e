// A row of a table of pixels, drawn as an image in the theme's colors.

import { htmlElement, setText } from "#static/core/dom.js";
import { gettext } from "#static/core/language.js";
import { memoize, required } from "#static/core/values.js";
import { dataTable } from "../scripts/data-tables.js";

/** @import { Dataset } from "#static/core/dataset.js" */
/** @import { Column, DataTable } from "../scripts/data-tables.js" */

const TINT = 2.5; // so that a small overshoot shows
const UNUSED_ALPHA = 70; // of 255, over the hatching

/** @type {(color: string) => Uint8ClampedArray} red, green and blue of any CSS color */
const channels = memoize((color) => {
  const context = required(new OffscreenCanvas(1, 1).getContext("2d"), "a canvas");
  context.fillStyle = color;
  context.fillRect(0, 0, 1, 1);
  return context.getImageData(0, 0, 1, 1).data;
});

/** @typedef {(value: number) => [string, string, number]} Shade two theme colors, and how far between them */

/**
 * @param {Dataset} dataset
 * @returns {number[]} the lowest and highest value of any pixel
 */
export function pixelRange(dataset) {
  const ends = dataset.features.flatMap((_, feature) => dataset.rangeOf(feature));
  return [Math.min, Math.max].map((end) => ends.reduce((a, b) => end(a, b)));
}

/**
 * @param {number[]} range
 * @returns {Shade} paper to ink. A value past either end is tinted, not passed off as that end
 */
export function inkShade([low, high]) {
  return (value) => {
    const part = (value - low) / (high - low);
    return part < 0
      ? ["paper", "second", -TINT * part]
      : part > 1
        ? ["ink", "accent", TINT * (part - 1)]
        : ["paper", "ink", part];
  };
}

/**
 * @param {number} reach the size that gets full color
 * @returns {Shade}
 */
export function signShade(reach) {
  return (value) => ["paper", value < 0 ? "second" : "accent", Math.abs(value) / (reach || 1)];
}

export class Tile {
  /**
   * An image that keeps its shape in any box, with a caption.
   * @param {Element} parent
   * @param {Dataset} dataset whose features are pixels
   * @param {"div" | "button"} [tag]
   */
  constructor(parent, dataset, tag = "div") {
    const [height, width] = required(dataset.image, "the size of its images");
    this.element = htmlElement(tag, { className: "tile" }, parent);
    this.element.style.setProperty("--shape", String(width / height));
    this.canvas = htmlElement(
      "canvas",
      { width, height },
      htmlElement("span", { className: "tile-room" }, this.element),
    );
    this.caption = htmlElement("span", { className: "tile-caption" }, this.element);
    this.context = required(this.canvas.getContext("2d"), "a canvas");
    this.image = this.context.createImageData(width, height);
  }

  /**
   * @param {?ArrayLike<number>} values null for an empty frame
   * @param {Shade} shade
   * @param {ArrayLike<number>} used 1 for each pixel that is not dimmed
   * @param {string} caption
   */
  paint(values, shade, used, caption) {
    const style = getComputedStyle(document.documentElement);
    /** @type {(name: string) => Uint8ClampedArray} */
    const color = memoize((name) => channels(style.getPropertyValue(`--${name}`)));
    const { data } = this.image;
    for (let pixel = 0; pixel < used.length; pixel++) {
      const [from, to, part] = values ? shade(values[pixel]) : ["paper", "paper", 0];
      const [start, end] = [color(from), color(to)];
      for (let at = 0; at < 3; at++) data[4 * pixel + at] = start[at] + (end[at] - start[at]) * Math.min(1, part);
      data[4 * pixel + 3] = used[pixel] ? 255 : UNUSED_ALPHA;
    }
    this.context.putImageData(this.image, 0, 0);
    setText(this.caption, caption);
  }
}

/**
 * @param {Dataset} dataset
 * @param {[string, ArrayLike<number>][]} images each one's heading and pixels
 * @returns {DataTable}
 */
export function pixelTable(dataset, images) {
  /** @type {Column<number>[]} */
  const columns = images.map(([heading, pixels]) => [heading, (pixel) => pixels[pixel]]);
  return dataTable(
    gettext("Pixels"),
    [...dataset.names.keys()],
    [[gettext("Pixel"), (pixel) => dataset.names[pixel]], ...columns],
  );
}
