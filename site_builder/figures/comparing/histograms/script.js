import { dataTable } from "#charts/scripts/data-tables.js";
import { defineFigure } from "#charts/scripts/figure.js";
import { oneOf } from "#charts/scripts/settings.js";
import { find, setText } from "#static/core/dom.js";
import { gettext } from "#static/core/language.js";
import { keysOf } from "#static/core/values.js";

/** @import { Column, DataTable } from "#charts/scripts/data-tables.js" */
/** @import { FigureOf } from "#charts/scripts/figure.js" */

/** @type {(figure: FigureOf<"histograms">) => DataTable[]} */
function tables({ params: { shown, sideNames }, data: { whole } }) {
  const { title, values, domain, start, step, share, below, places } = shown;
  /** @type {(heading: (group: string) => string, shares: number[][]) => Column<number>[]} */
  const percents = (heading, shares) =>
    sideNames.map((name, side) => [heading(name), (at) => (100 * shares[side][at]) / whole]);
  // Translators: Headings over the lower and the upper edges of a histogram's bins.
  const edges = [gettext("{feature}, from", { feature: title }), gettext("{feature}, to", { feature: title })];
  /** @type {Column<number>[]} */
  const bin = values
    ? [[title, (at) => values[at]]]
    : edges.map((heading, end) => [heading, (at) => start + (at + end) * step]);
  /** @param {number} at */
  const place = (at) => domain[0] + (domain[1] - domain[0]) * places[at];
  // A feature with few values has a slot for each, and its curves step at the slots' middles.
  const steps = values?.map((_, slot) => places.findIndex((_, at) => place(at) > slot + 0.25)) ?? [...places.keys()];
  return [
    dataTable(
      gettext("Histograms"),
      [...share[0].keys()],
      [...bin, ...percents((group) => gettext("{group}: in the bin (%)", { group }), share)],
    ),
    dataTable(gettext("Cumulative curves"), steps, [
      [title, (at) => (values ? values[steps.indexOf(at)] : place(at))],
      ...percents((group) => gettext("{group}: at or below (%)", { group }), below),
    ]),
  ];
}

defineFigure("histograms", (figure) => {
  const { data, element, params, store } = figure;
  const select = find(element, "select", HTMLSelectElement);
  /** A slide that names a feature opens on it, whichever the reader has found before. */
  const own = { feature: data.opening + 1 };
  if (data.pinned) figure.settings.keep(own, { feature: oneOf(keysOf(data.distributions).map((at) => Number(at) + 1)) });
  select.addEventListener("input", () => {
    own.feature = Number(select.value) + 1;
    if (data.pinned) figure.refresh("settings");
    store.set({ examined: Number(select.value) });
  });
  figure.on(["examined", "settings"], (changed) => {
    const { examined } = store.state;
    if (!data.pinned || (changed.has("examined") && !changed.has("shown")))
      own.feature = 1 + (examined in data.distributions ? examined : data.opening);
    const feature = own.feature - 1;
    select.value = String(feature);
    params.shown = data.distributions[feature];
    setText(find(element, "output"), params.shown.reading);
  });
  figure.tables = () => tables(figure);
});
