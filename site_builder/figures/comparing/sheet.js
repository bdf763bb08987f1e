// What the figures of a comparison share. The feature that the reader examines is the table's state `examined`.

import { saveCsv } from "#static/core/saving.js";

/**
 * Save every ranked feature's measures and verdict, the critical ones first.
 * @param {import("#charts/scripts/figure.js").Figure} figure whose content has `measured`
 * @param {(number | boolean)[]} important by rank
 * @param {string[]} verdicts by rank
 * @param {Record<string, string>} [choices] what the reader chose, as more columns
 */
export function saveComparison({ content, table }, important, verdicts, choices = {}) {
  const { features, header, rows } = content.measured;
  const word = (truth) => (truth ? "yes" : "no");
  const isCritical = (rank) => Boolean(important[rank]) && isDifferent(verdicts[rank]);
  const ranks = [...features.keys()].sort((a, b) => isCritical(b) - isCritical(a));
  saveCsv(
    "critical-features.csv",
    ["feature", "critical", "important", "verdict", ...header, ...Object.keys(choices)],
    ranks.map((rank) => [
      ...[table.names[features[rank]], word(isCritical(rank)), word(important[rank]), verdicts[rank]],
      ...rows[rank],
      ...Object.values(choices),
    ]),
  );
}

/**
 * @param {string} verdict
 * @returns {boolean}
 */
export function isDifferent(verdict) {
  return verdict !== "no evidence";
}
