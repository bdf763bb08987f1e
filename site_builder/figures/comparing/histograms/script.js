import { dataTable } from "#charts/scripts/data-tables.js";
import { defineFigure } from "#charts/scripts/figure.js";
import { find, setText } from "#static/core/dom.js";

/** @import { Column, DataTable } from "#charts/scripts/data-tables.js" */
/** @import { FigureOf } from "#charts/scripts/figure.js" */

/** @type {(figure: FigureOf<"histograms">) => DataTable[]} */
function tables({ params: { shown, sideNames }, data: { whole } }) {
  const { title, labels, domain, start, step, share, below, places } = shown;
  /** @type {(heading: string, shares: number[][]) => Column<number>[]} */
  const percents = (heading, shares) =>
    sideNames.map((name, side) => [`${name}: ${heading} (%)`, (at) => (100 * shares[side][at]) / whole]);
  /** @type {Column<number>[]} */
  const bin = labels
    ? [[title, (at) => labels[at]]]
    : ["from", "to"].map((word, end) => [`${title}, ${word}`, (at) => start + (at + end) * step]);
  /** @param {number} at */
  const place = (at) => domain[0] + (domain[1] - domain[0]) * places[at];
  // A feature with few values has a slot for each, and its curves step at the slots' middles.
  const steps = labels?.map((_, slot) => places.findIndex((_, at) => place(at) > slot + 0.25)) ?? [...places.keys()];
  return [
    dataTable("Histograms", [...share[0].keys()], [...bin, ...percents("in the bin", share)]),
    dataTable("Cumulative curves", steps, [
      [title, (at) => (labels ? labels[steps.indexOf(at)] : place(at))],
      ...percents("at or below", below),
    ]),
  ];
}

defineFigure("histograms", (figure) => {
  const { data, element, params, store } = figure;
  const select = find(element, "select", HTMLSelectElement);
  select.addEventListener("input", () => store.set({ examined: Number(select.value) }));
  if (data.pinned) figure.on(["shown"], () => store.set({ examined: data.opening }));
  figure.on(["examined"], () => {
    const feature = store.state.examined in data.distributions ? store.state.examined : data.opening;
    select.value = String(feature);
    params.shown = data.distributions[feature];
    setText(find(element, "output"), params.shown.reading);
  });
  figure.tables = () => tables(figure);
});
