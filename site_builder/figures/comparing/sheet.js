// A comparison as a spreadsheet, which ranking.py fills.

import { yesOrNo } from "#static/core/format.js";
import { saveCsv } from "#static/core/saving.js";
import { indices } from "#static/core/values.js";

/** @import { Figure } from "#charts/scripts/figure.js" */

/**
 * Save every ranked feature's measures and verdict, the critical ones first.
 * @param {Figure<any, any, {sheet: Py.ranking.Sheet}>} figure
 * @param {number[]} important 0 or 1, by rank
 * @param {Py.ranking.Verdicts} verdicts
 * @param {Record<string, string>} [choices] what the reader chose, as more columns
 */
export function saveComparison({ data, dataset }, important, verdicts, choices = {}) {
  const { features, header, rows, verdictNames } = data.sheet;
  const critical = important.map((isImportant, rank) => isImportant && verdicts.different[rank]);
  const ranks = indices(features.length).sort((a, b) => critical[b] - critical[a]);
  saveCsv("critical-features.csv", () => [
    ["feature", "critical", "important", "verdict", ...header, ...Object.keys(choices)],
    ranks.map((rank) => [
      dataset.fullNames[features[rank]],
      yesOrNo(critical[rank]),
      yesOrNo(important[rank]),
      verdictNames[verdicts.names[rank]],
      ...rows[rank],
      ...Object.values(choices),
    ]),
  ]);
}
