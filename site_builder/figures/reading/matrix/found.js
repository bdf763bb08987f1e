// The matrix with a feature that the reader has found in place of its last one.
// __init__.py makes the same records for the others, and a browser test holds the two equal.

import { formatCoefficient } from "#static/core/format.js";
import { pgettext } from "#static/core/language.js";
import { rowOf, unpack } from "#static/core/packed.js";
import { formatValue } from "#static/core/units.js";
import { indices, required } from "#static/core/values.js";

/** @import { FigureOf } from "#charts/scripts/figure.js" */

const GOLDEN_RATIO = 0.618034;

/** @typedef {Py.matrix.Datasets & Pick<Py.matrix.Data, "features" | "low" | "span">} Matrix */

/**
 * @param {number[]} shares of the feature's range, for every drawn row
 * @param {number[]} groups
 * @param {number} column
 * @param {number} count of bins
 * @returns {Py.matrix.Bin[]}
 */
function histogram(shares, groups, column, count) {
  const stacks = indices(count).map(() => Array(Math.max(...groups) + 1).fill(0));
  shares.forEach((share, row) => stacks[Math.max(0, Math.min(count - 1, Math.floor(share * count)))][groups[row]]++);
  const tallest = Math.max(...stacks.map((stack) => stack.reduce((sum, rows) => sum + rows)));
  return stacks.flatMap((stack, bin) => {
    let high = 0;
    return stack.flatMap((rows, group) => (rows ? { column, bin, group, low: high, high: (high += rows / tallest) } : []));
  });
}

/** @type {(figure: FigureOf<"matrix">, feature: number) => Matrix} */
export function withFeature({ data, dataset, datasets, params, store }, feature) {
  const others = required(data.others, "the other features");
  const place = params.size - 1;
  const values = dataset.numbers.map((_, row) => required(dataset.valuesOf(row), "the rows' values")[feature]);
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const span = high - low || 1;
  const shares = values.map((value) => (value - low) / span);
  const reach = unpack(others.jitter)[feature];
  const hundredths = rowOf(unpack(others.correlations), params.size, feature);
  const checkbox = store.family.switches.findIndex(({ features }) => features.includes(feature));
  const ends = { low: formatValue(dataset, feature, low), high: formatValue(dataset, feature, high) };
  const range = `${pgettext("a range of numbers", "{low} to {high}", ends)} ${dataset.units[feature]}`.trim();

  /** @param {Py.matrix.Panel} panel */
  function replaced(panel) {
    const { column, line } = panel;
    if (column < place && line < place) return panel;
    const correlation = column === line ? 1 : hundredths[Math.min(column, line)] / 100;
    return {
      ...{ ...panel, correlation, r: formatCoefficient(correlation) },
      ...(column === place && { name: dataset.names[feature], columnFeature: feature, columnSwitch: checkbox, range }),
      ...(line === place && { rowFeature: feature, rowSwitch: checkbox }),
    };
  }
  return {
    features: data.features.with(place, feature),
    low: data.low.with(place, low),
    span: data.span.with(place, span),
    panels: datasets.panels.map(replaced),
    rows: datasets.rows.map(({ row, group, shares: own, filled }) => ({
      row,
      group,
      shares: own.with(place, shares[row] + reach * (2 * ((row * GOLDEN_RATIO) % 1) - 1)),
      filled: (filled & ~(1 << place)) | (Number(dataset.isFilled(row, feature)) << place),
    })),
    bins: [
      ...datasets.bins.filter(({ column }) => column < place),
      ...histogram(
        shares.map((share) => share + others.edge),
        dataset.groups,
        place,
        others.bins,
      ),
    ],
  };
}
