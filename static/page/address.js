// The slide and the selection in the URL: #slide?features=a,b&scaling=center&axes=1,3&flip=2

import { SCALINGS } from "../core/table.js";

/** @typedef {import("../core/table.js").Table} Table */

const components = (text) =>
  text
    .split(",")
    .filter((part) => /^[1-9]\d*$/.test(part))
    .map((part) => part - 1);
const counted = (indices) => indices.map((index) => index + 1).join(",");

/** Each part of the state: its name in the URL, how to write it, and how to read it (undefined if it is invalid). */
const PARTS = {
  subset: [
    "features",
    (subset, table) => {
      const on = table.switchesOf(subset);
      return table.switches.flatMap((each, index) => (on[index] ? encodeURIComponent(each.name) : [])).join(",");
    },
    (text, table) => table.subsetNamed(text.split(",").map(decode)) ?? table.subsetNamed(decode(text).split(",")),
  ],
  scaling: [
    "scaling",
    (index) => SCALINGS[index],
    (text) => (SCALINGS.includes(text) ? SCALINGS.indexOf(text) : undefined),
  ],
  axes: [
    "axes",
    counted,
    (text) => (new Set(components(decode(text))).size === 2 ? components(decode(text)) : undefined),
  ],
  flips: ["flip", counted, (text) => components(decode(text))],
  ellipses: ["ellipses", String, (text) => text === "true"],
};

export const ADDRESSED = Object.keys(PARTS);

/** @param {string} text as a form would encode it; a stray percent sign stays as it is */
function decode(text) {
  return new URLSearchParams(`text=${text}`).get("text");
}

/**
 * @param {string} hash
 * @returns {{id: string, query: Map<string, string>}} the query's values are still encoded
 */
export function splitAddress(hash) {
  const [id, query = ""] = hash.replace(/^#/, "").split("?");
  return {
    id: decode(id),
    query: new Map(
      query
        .split("&")
        .filter(Boolean)
        .map((pair) => pair.split("=")),
    ),
  };
}

/**
 * @param {Map<string, string>} query
 * @param {Table} table
 * @returns {object} the state that it names
 */
export function stateFromQuery(query, table) {
  const read = Object.entries(PARTS).map(([key, [name, , parse]]) => [
    key,
    query.has(name) ? parse(query.get(name) ?? "", table) : undefined,
  ]);
  return Object.fromEntries(read.filter(([, value]) => value !== undefined));
}

/**
 * @param {{id: string, state: object}} slide
 * @param {Table} table
 * @returns {string} a hash with whatever differs from the slide's own state
 */
export function addressOf(slide, table) {
  const usual = { ...table.opening, ...slide.state };
  const pairs = Object.entries(PARTS)
    .filter(([key]) => String(table.state[key]) !== String(usual[key]))
    .map(([key, [name, write]]) => `${name}=${write(table.state[key], table)}`);
  return `#${encodeURIComponent(slide.id)}${pairs.length ? "?" : ""}${pairs.join("&")}`;
}

/**
 * @param {string} hash
 * @param {boolean} asNewEntry
 */
export function writeAddress(hash, asNewEntry) {
  if (hash === location.hash) return;
  try {
    // Inside a frame, a new entry would take over the host's Back button.
    history[asNewEntry && window.parent === window ? "pushState" : "replaceState"](null, "", hash);
  } catch {
    // A sandboxed frame may have no history. The lesson works without it.
  }
}
