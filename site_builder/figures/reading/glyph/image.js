// The glyph for features that are an image's pixels: the rebuilt image, and the real row under the pointer.

import { inkShade, pixelRange, Tile } from "#charts/sketch/pixels.js";
import { htmlElement } from "#static/core/dom.js";
import { formatNumber } from "#static/core/format.js";
import { glyphs } from "#static/core/glyphs.js";
import { gettext, pgettext } from "#static/core/language.js";

glyphs.set("image", () => (container, dataset) => {
  const range = pixelRange(dataset);
  const shade = inkShade(range);
  container.classList.add("image");
  const tiles = htmlElement("div", { className: "tiles" }, container);
  const rebuilt = new Tile(tiles, dataset);
  const actual = dataset.values && new Tile(tiles, dataset);
  const key = htmlElement("div", { className: "key" }, container);
  const [low, high] = range.map((end) => formatNumber(end, 3 * (range[1] - range[0])));
  for (const [className, text] of [
    ["key-below", gettext("below {value}", { value: low })],
    ["key-above", gettext("above {value}", { value: high })],
  ]) {
    key.append(htmlElement("i", { className }), text);
  }
  return ({ values, real, used }) => {
    rebuilt.paint(values, shade, used, gettext("rebuilt"));
    actual?.paint(real, shade, used, real ? pgettext("not rebuilt", "real") : gettext("point at a row"));
  };
});
