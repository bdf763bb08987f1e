import { weightHeading } from "#charts/scripts/data-tables.js";
import { defineFigure } from "#charts/scripts/figure.js";
import { inkShade, pixelRange, pixelTable, signShade, Tile } from "#charts/sketch/pixels.js";
import { find } from "#static/core/dom.js";
import { componentName, formatPercent } from "#static/core/format.js";
import { gettext } from "#static/core/language.js";
import { indices, largestSize } from "#static/core/values.js";

defineFigure("eigenimages", (figure) => {
  const { data, dataset, store } = figure;
  const grid = find(figure.element, ".tiles");
  const [mean, ...tiles] = Array.from({ length: data.count + 1 }, () => new Tile(grid, dataset));
  grid.style.setProperty("--columns", String(Math.ceil(Math.sqrt(data.count + 1))));

  figure.on(["model", "theme"], () => {
    const { model } = store;
    mean.paint(dataset.mean, inkShade(pixelRange(dataset)), model.isUsed, gettext("mean"));
    tiles.forEach((tile, component) => {
      tile.element.hidden = component >= model.available;
      if (tile.element.hidden) return;
      const weights = model.weights(component);
      const caption = `${componentName(component)} ${formatPercent(model.explained[component])}`;
      tile.paint(weights, signShade(largestSize(weights)), model.isUsed, caption);
    });
  });
  figure.tables = () => {
    const shown = indices(Math.min(data.count, store.model.available));
    /** @type {[string, ArrayLike<number>][]} */
    const components = shown.map((pc) => [weightHeading(pc), store.model.weights(pc)]);
    return [pixelTable(dataset, [[gettext("Mean"), dataset.mean], ...components])];
  };
});
