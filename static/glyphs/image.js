// The glyph for features that are an image's pixels.

import { htmlElement } from "../core/dom.js";
import { glyphs } from "../core/glyphs.js";

glyphs.set("image", () => (container, table) => {
  const [height, width] = table.image;
  const ranges = table.features.flatMap((_, feature) => table.rangeOf(feature));
  const [low, high] = [ranges.reduce((a, b) => Math.min(a, b)), ranges.reduce((a, b) => Math.max(a, b))];
  const context = htmlElement("canvas", { width, height }, container).getContext("2d");
  const image = context.createImageData(width, height);
  return ({ values }) => {
    values.forEach((value, pixel) => (image.data[4 * pixel + 3] = (255 * (value - low)) / (high - low)));
    context.putImageData(image, 0, 0);
  };
});
