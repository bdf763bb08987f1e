// A row of a table of pixels, drawn as an image in the theme's colors.

import { htmlElement, once, setText } from "#static/core/dom.js";
import { dataTable } from "../scripts/data-tables.js";

const TINT = 2.5; // so that a small overshoot shows
const UNUSED_ALPHA = 70; // of 255, over the hatching

/** @type {(color: string) => Uint8ClampedArray} red, green and blue of any CSS color */
const channels = once((color) => {
  const context = new OffscreenCanvas(1, 1).getContext("2d");
  context.fillStyle = color;
  context.fillRect(0, 0, 1, 1);
  return context.getImageData(0, 0, 1, 1).data;
});

/** @typedef {(value: number) => [string, string, number]} Shade two theme colors, and how far between them */

/**
 * @param {import("#static/core/table.js").Table} table
 * @returns {number[]} the lowest and highest value of any pixel
 */
export function pixelRange(table) {
  const ends = table.features.flatMap((_, feature) => table.rangeOf(feature));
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
   * @param {number[]} size height and width
   * @param {string} [tag]
   */
  constructor(parent, [height, width], tag = "div") {
    this.element = htmlElement(tag, { className: "tile" }, parent);
    this.element.style.setProperty("--shape", width / height);
    this.canvas = htmlElement(
      "canvas",
      { width, height },
      htmlElement("span", { className: "tile-room" }, this.element),
    );
    this.caption = htmlElement("span", { className: "tile-caption" }, this.element);
    this.context = this.canvas.getContext("2d");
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
    const color = once((name) => channels(style.getPropertyValue(`--${name}`)));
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
 * @param {import("#static/core/table.js").Table} table
 * @param {[string, ArrayLike<number>][]} images each one's heading and pixels
 * @returns {DataTable}
 */
export function pixelTable(table, images) {
  const columns = images.map(([heading, pixels]) => [heading, (pixel) => pixels[pixel]]);
  return dataTable("Pixels", [...table.names.keys()], [["Pixel", (pixel) => table.names[pixel]], ...columns]);
}
