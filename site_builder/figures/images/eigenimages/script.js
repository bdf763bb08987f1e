import { defineTables } from "#charts/scripts/data-tables.js";
import { defineFigure } from "#charts/scripts/figure.js";
import { inkShade, pixelRange, pixelTable, signShade, Tile } from "#charts/sketch/pixels.js";
import { shareText } from "#static/core/format.js";

defineFigure("eigenimages", (figure) => {
  const { table, content } = figure;
  const grid = figure.element.querySelector(".tiles");
  const [mean, ...tiles] = Array.from({ length: content.count + 1 }, () => new Tile(grid, table.image));
  grid.style.setProperty("--columns", Math.ceil(Math.sqrt(content.count + 1)));

  figure.on(["model", "theme"], () => {
    const { model } = table;
    mean.paint(table.mean, inkShade(pixelRange(table)), model.isUsed, "mean");
    tiles.forEach((tile, component) => {
      tile.element.hidden = component >= model.available;
      if (tile.element.hidden) return;
      const weights = model.weights(component);
      const largest = weights.reduce((most, weight) => Math.max(most, Math.abs(weight)), 0);
      tile.paint(
        weights,
        signShade(largest),
        model.isUsed,
        `PC${component + 1} ${shareText(model.explained[component])}`,
      );
    });
  });
});

defineTables("eigenimages", ({ content, table }) => {
  const length = Math.min(content.count, table.model.available);
  const components = Array.from({ length }, (_, pc) => [`PC${pc + 1} weight`, table.model.weights(pc)]);
  return [pixelTable(table, [["Mean", table.mean], ...components])];
});
