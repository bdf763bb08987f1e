// Hands the reader a file that the page has made.

import { gettext, inEnglish } from "./language.js";
import { showNotice } from "./notice.js";

/** @typedef {string | number | null} Cell */

/**
 * @param {string} fileName
 * @param {Blob} blob
 */
export function saveFile(fileName, blob) {
  const link = Object.assign(document.createElement("a"), { download: fileName, href: URL.createObjectURL(blob) });
  link.click();
  // A frame cannot tell whether its host lets it download.
  if (window.parent !== window) {
    showNotice(
      gettext("If {file} does not arrive, this site blocks downloads. Open the lesson in a tab of its own.", {
        file: fileName,
      }),
    );
  }
  // Some browsers start reading only after the click has returned.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/**
 * Save a table that is safe to open in a spreadsheet. Pass numbers as numbers: text that starts with "-" is escaped.
 * @param {string} fileName
 * @param {() => [header: string[], rows: Cell[][]]} make runs in English, so that the file is the same in any language
 */
export function saveCsv(fileName, make) {
  const [header, rows] = inEnglish(make);
  const lines = [header, ...rows].map((cells) => `${cells.map(csvCell).join(",")}\r\n`);
  // The byte order mark tells Excel that the file is UTF-8.
  saveFile(fileName, new Blob(["\uFEFF", ...lines], { type: "text/csv" }));
}

/**
 * A leading apostrophe stops a spreadsheet from running the text as a formula.
 * @param {string} text
 * @returns {string} as `saveCsv` writes it
 */
export function spreadsheetText(text) {
  return text.replace(/^(?=\s*[=+\-@]|[\t\r])/, "'");
}

/** @param {Cell} cell */
function csvCell(cell) {
  if (typeof cell === "number") return Number.isFinite(cell) ? String(cell) : "";
  const text = spreadsheetText(String(cell ?? ""));
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
