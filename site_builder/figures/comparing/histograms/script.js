import { dataTable, defineTables } from "#charts/scripts/data-tables.js";
import { defineFigure } from "#charts/scripts/figure.js";
import { setText } from "#static/core/dom.js";

defineFigure("histograms", (figure) => {
  const { content, element, table } = figure;
  const select = element.querySelector("select");
  select.addEventListener("input", () => table.set({ examined: Number(select.value) }));
  // No state has this key, so it runs only when the figure is shown.
  if (content.pinned) figure.on(["entered"], () => table.set({ examined: content.opening }));
  figure.on(["examined"], () => {
    select.value = table.state.examined in content.shown ? table.state.examined : content.opening;
    const shown = (figure.params.shown = content.shown[select.value]);
    setText(element.querySelector("output"), shown.reading);
  });
});

defineTables("histograms", ({ params: { shown, sideNames } }) => {
  const { title, labels, domain, start, step, share, below, places } = shown;
  // The shares are in thousandths.
  const percents = (heading, shares) =>
    sideNames.map((name, side) => [`${name}: ${heading} (%)`, (at) => shares[side][at] / 10]);
  const edges = ["from", "to"].map((word, end) => [`${title}, ${word}`, (bin) => start + (bin + end) * step]);
  const place = (at) => domain[0] + (domain[1] - domain[0]) * places[at];
  // A feature with few values has a slot for each, and its curves step at the slots' middles.
  const slots = labels?.map((_, slot) => places.findIndex((_, at) => place(at) > slot + 0.25));
  return [
    dataTable(
      "Histograms",
      [...share[0].keys()],
      [...(labels ? [[title, (bin) => labels[bin]]] : edges), ...percents("in the bin", share)],
    ),
    dataTable("Cumulative curves", slots ?? [...places.keys()], [
      [title, (at) => (labels ? labels[slots.indexOf(at)] : place(at))],
      ...percents("at or below", below),
    ]),
  ];
});
