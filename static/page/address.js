// The slide and the selection in the URL: #slide?features=a,b&scaling=center&axes=1,3&flip=2&color=a

import { coloringFeatures } from "#charts/scripts/coloring.js";
import { keysOf } from "../core/values.js";

/** @import { Store } from "../core/store.js" */

/** @typedef {Required<Py.contracts.SlideState>} Addressed */

/** @type {(text: string) => number[]} */
const components = (text) =>
  decode(text)
    .split(",")
    .filter((part) => /^[1-9]\d*$/.test(part))
    .map((part) => Number(part) - 1);
/** @type {(components: number[]) => string} */
const counted = (components) => components.map((index) => index + 1).join(",");

/**
 * Each part of the state: its name in the URL, how to write it, and how to read it (undefined if it is invalid).
 * @type {{[Key in keyof Addressed]: [string, (store: Store) => string, (text: string, store: Store) => Addressed[Key] | undefined]}}
 */
const PARTS = {
  subset: [
    "features",
    ({ family, state }) =>
      family
        .membersOf(state.subset)
        .map(({ name }) => encodeURIComponent(name))
        .join(","),
    (text, { family }) =>
      family.subsetNamed(text.split(",").map(decode)) ?? family.subsetNamed(decode(text).split(",")),
  ],
  scaling: ["scaling", ({ model }) => model.scaling.name, (text, store) => store.scalingNamed(text)],
  axes: [
    "axes",
    ({ state }) => counted(state.axes),
    (text) => (new Set(components(text)).size === 2 ? components(text) : undefined),
  ],
  flips: ["flip", ({ state }) => counted(state.flips), components],
  ellipses: ["ellipses", ({ state }) => String(state.ellipses), (text) => text === "true"],
  color: ["color", (store) => columnName(store, store.state.color), (text, store) => colors(store).get(decode(text))],
  shape: ["shape", (store) => columnName(store, store.state.shape), (text, store) => shapes(store).get(decode(text))],
  centers: ["centers", ({ state }) => String(state.centers), (text) => text === "true"],
};

/** @type {(store: Store, index: number) => string} of an outside column, or past the last of them, a feature */
function columnName({ dataset, outside: { columns } }, index) {
  return index < 0 ? "" : encodeURIComponent(columns[index]?.name ?? dataset.features[index - columns.length]);
}

/** @type {(store: Store) => Map<string, number>} */
function shapes({ outside: { columns } }) {
  /** @type {[string, number][]} */
  const groupings = columns.flatMap(({ name, grouping }, at) => (grouping ? [[name, at]] : []));
  return new Map([["", -1], ...groupings]);
}

/** @type {(store: Store) => Map<string, number>} */
function colors(store) {
  const { dataset, outside } = store;
  const named = new Map(coloringFeatures(store).map((at) => [dataset.features[at], outside.columns.length + at]));
  outside.columns.forEach(({ name }, at) => named.set(name, at));
  return named.set("", -1);
}

export const ADDRESSED = keysOf(PARTS);

/** @param {string} text as a form would encode it; a stray percent sign stays as it is */
function decode(text) {
  return new URLSearchParams(`text=${text}`).get("text") ?? "";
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
        .map((pair) => pair.split("="))
        .map(([name, value = ""]) => [name, value]),
    ),
  };
}

/**
 * @param {Map<string, string>} query
 * @param {Store} store
 * @returns {Partial<Addressed>} the state that it names
 */
export function stateFromQuery(query, store) {
  const read = Object.entries(PARTS).map(([key, [name, , parse]]) => [
    key,
    query.has(name) ? parse(query.get(name) ?? "", store) : undefined,
  ]);
  return Object.fromEntries(read.filter(([, value]) => value !== undefined));
}

/**
 * @param {Py.contracts.SlidePlan} slide
 * @param {Store} store
 * @returns {string} a hash with whatever differs from the slide's own state
 */
export function addressOf(slide, store) {
  const usual = { ...store.opening, ...slide.state };
  const differing = ADDRESSED.filter((key) => String(store.state[key]) !== String(usual[key]));
  const pairs = differing.map((key) => PARTS[key]).map(([name, write]) => `${name}=${write(store)}`);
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
