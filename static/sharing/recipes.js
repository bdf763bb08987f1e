// The offered code. The build wrote it (publish/recipes), and this file fills in the reader's selection.

import { gettext } from "../core/language.js";
import { showNotice } from "../core/notice.js";
import { loadRecipePack } from "../core/packs.js";
import { saveFile } from "../core/saving.js";
import { required } from "../core/values.js";
import { dataSheet } from "./sheets.js";

/** @import { Store } from "../core/store.js" */
/** @import { Action } from "../page/menu.js" */

/** @type {{key: "python" | "r", name: string, file: string}[]} */
const LANGUAGES = [
  { key: "python", name: "Python", file: "reproduce_pca.py" },
  { key: "r", name: "R", file: "reproduce_pca.R" },
];
const WIDTH = 88;
const DIGITS = 7; // of an eigenvalue, whose root is a float32
const TIED = 1e-6;

/** @param {(string | number)[]} items */
function listed(items) {
  const lines = [""];
  for (const item of items.map(String)) {
    const line = required(lines.pop(), "a line");
    lines.push(...(line && line.length + item.length > WIDTH ? [line, `${item}, `] : [`${line}${item}, `]));
  }
  return lines.map((line) => line.trimEnd()).join("\n    ").slice(0, -1);
}

/**
 * @param {Store} store
 * @param {"python" | "r"} language
 * @param {boolean} withData whether it carries the page's values, in place of reading the table
 * @returns {Promise<string>}
 */
export async function recipe({ dataset, index, model, pack }, language, withData) {
  const { escaped, [language]: own } = await loadRecipePack(index);
  const { features } = dataset;
  const flips = model.flips.filter((component) => component < model.available);
  const eigenvalues = [...model.eigenvalues].slice(0, model.available);
  /** @param {number[]} which */
  const names = (which) => listed(which.map((feature) => escaped[feature] ?? `"${features[feature]}"`));
  /** @type {Record<string, () => string>} */
  const slots = {
    features: () => names([...features.keys()]),
    selected: () => names(model.used),
    places: () => listed(model.used.map((feature) => feature + own.first)),
    count: () => String(model.available),
    flips: () => listed(flips.map((component) => component + own.first)),
    eigenvalues: () => listed(eigenvalues.map((value) => Number(value.toPrecision(DIGITS)))),
    data: () => dataSheet(dataset)[1].map((cells) => cells.slice(0, features.length).join(",")).join("\n"),
  };
  const subset = model.used.length < features.length;
  const holds = {
    always: true,
    subset,
    flipped: flips.length > 0,
    tied: eigenvalues.some((value, at) => model.eigenvalues[at + 1] > value * (1 - TIED)),
    standard: model.standardized && !subset,
  };
  return required(withData ? own.withData : own.fromFile, "the code")
    .filter(({ when }) => (typeof when === "number" ? pack.scalings[when] === model.scaling : holds[when]))
    .flatMap(({ pieces }) => pieces.map((piece, at) => (at % 2 ? slots[piece]() : piece)))
    .join("");
}

/** @type {(store: Store) => Action[]} */
export const codeActions = (store) =>
  [false, ...(store.pack.holdsData ? [true] : [])].flatMap((withData) =>
    LANGUAGES.map(({ key, name: language, file }) => ({
      label: withData ? gettext("Code and data ({language})", { language }) : gettext("Code ({language})", { language }),
      run: () =>
        recipe(store, key, withData).then(
          (code) => saveFile(file, new Blob([code], { type: "text/plain" })),
          (error) => showNotice(error.message),
        ),
    })),
  );
