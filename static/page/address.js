// The page's state as an address, #slide?features=a,b&tab=2&loadings.measure=correlations. See docs/links.md.

import { coloringFeatures } from "#charts/scripts/coloring.js";
import { plan } from "../core/packs.js";
import { keysOf } from "../core/values.js";
import { readMarks, writeMarks } from "./marks.js";

/** @import { State, Store } from "../core/store.js" */

/** @typedef {Required<Py.contracts.SlideState> & Pick<State, "chosen" | "brushed" | "examined">} Addressed */
/** @typedef {Map<string, string>} Query its values are still encoded */
/** @typedef {Py.contracts.SlidePlan} Slide */

/** @type {(text: string) => number[]} */
const components = (text) =>
  decode(text)
    .split(",")
    .filter((part) => /^[1-9]\d{0,5}$/.test(part))
    .map((part) => Number(part) - 1);
/** @type {(components: number[]) => string} */
const counted = (components) => components.map((index) => index + 1).join(",");

/**
 * Each part of the state: its name in the URL, how to write it, and how to read it (undefined if it is invalid).
 * @type {{[Key in keyof Addressed]: [string, (state: State, store: Store) => string, (text: string, store: Store) => Addressed[Key] | undefined]}}
 */
const PARTS = {
  subset: [
    "features",
    ({ subset }, { family }) =>
      family
        .membersOf(subset)
        .map(({ name }) => encodeURIComponent(name))
        .join(","),
    (text, { family }) =>
      family.subsetNamed(text.split(",").map(decode)) ?? family.subsetNamed(decode(text).split(",")),
  ],
  scaling: ["scaling", ({ scaling }, { pack }) => pack.scalings[scaling].name, (text, store) => store.scalingNamed(text)],
  axes: [
    "axes",
    ({ axes }) => counted(axes),
    (text) => [components(text)].find((axes) => axes.length === 2 && axes[0] !== axes[1]),
  ],
  flips: ["flip", ({ flips }) => counted(flips), (text) => [...new Set(components(text))].sort((a, b) => a - b)],
  ellipses: ["ellipses", ({ ellipses }) => String(ellipses), (text) => text === "true"],
  color: ["color", ({ color }, store) => columnName(store, color), (text, store) => colors(store).get(decode(text))],
  shape: ["shape", ({ shape }, store) => columnName(store, shape), (text, store) => shapes(store).get(decode(text))],
  centers: ["centers", ({ centers }) => String(centers), (text) => text === "true"],
  chosen: [
    "row",
    ({ chosen }, { dataset }) => String(dataset.numbers[chosen]),
    (text, { dataset }) => dataset.numbers.indexOf(Number(text)),
  ],
  brushed: [
    "marked",
    ({ brushed }, { dataset }) => writeMarks(brushed ?? [], dataset.numbers),
    (text, { dataset }) => readMarks(decode(text), dataset.numbers),
  ],
  examined: [
    "found",
    ({ examined }, { dataset }) => encodeURIComponent(dataset.features[examined]),
    (text, { dataset }) => dataset.features.indexOf(decode(text)),
  ],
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
 * @returns {{id: string, query: Query}}
 */
export function splitAddress(hash) {
  const [id, query = ""] = hash.replace(/^#/, "").split(/\?(.*)/);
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

/** @type {(slide: Slide, query: Query) => string} */
export function joinAddress({ id }, query) {
  return `#${encodeURIComponent(id)}${query.size ? "?" : ""}${[...query].map((pair) => pair.join("=")).join("&")}`;
}

/**
 * @param {Slide} slide
 * @param {Query} query
 * @param {Store} store
 * @returns {Partial<State>} all of `ADDRESSED`. What the query leaves out, or gets wrong, is as the slide opens
 */
export function stateFromQuery(slide, query, store) {
  const usual = { ...store.opening, ...slide.state };
  return Object.fromEntries(
    ADDRESSED.map((key) => {
      const [name, , read] = PARTS[key];
      return [key, (query.has(name) ? read(query.get(name) ?? "", store) : undefined) ?? usual[key]];
    }),
  );
}

/** @type {(slide: Slide) => [number, string][]} each of its views, and what its settings' names start with */
const viewsOf = ({ tabs }) => tabs.flat().map((view) => [view, `${plan.views[view].name}.`]);

/** @type {(slide: Slide, query: Query) => State["settings"]} unchecked, since only a figure knows what it can show */
export function settingsFromQuery(slide, query) {
  /** @type {(prefix: string) => [string, string][]} */
  const under = (prefix) =>
    [...query].flatMap(([name, text]) => (name.startsWith(prefix) ? [[name.slice(prefix.length), decode(text)]] : []));
  return new Map(viewsOf(slide).map(([view, prefix]) => [view, new Map(under(prefix))]));
}

/** @type {(slide: Slide, query: Query) => number} */
export function tabFromQuery({ tabs }, query) {
  const tab = Number(query.get("tab")) - 1;
  return tabs[tab] ? tab : 0;
}

/** @type {(query: Query, store: Store) => number[]} the probe follows the pointer, so only an embedded figure names it */
export function probeFromQuery(query, { model, state }) {
  const probe = decode(query.get("probe") ?? "")
    .split(",")
    .map(Number);
  if (probe.length === 2 && probe.every(Number.isFinite)) return probe;
  return state.chosen < 0 ? [0, 0] : model.pointOf(state.chosen);
}

/**
 * A part is set aside while the open slide is about another table, or sets that part itself.
 * @param {Slide} slide
 * @param {number} table
 * @param {keyof Addressed} key
 * @returns {string} the name under which that slide's address holds the reader's own choice
 */
function ownName(slide, table, key) {
  const [name] = PARTS[key];
  return table === slide.table && !(key in slide.state) ? name : `own${table ? table + 1 : ""}.${name}`;
}

/**
 * @param {Query} query
 * @param {Slide} from the slide that it belongs to
 * @param {Slide} to
 * @returns {Query} the reader's own choices in it, as the other slide's address holds them
 */
export function carryOver(query, from, to) {
  const carried = new Map();
  for (const table of new Set(plan.slides.map((slide) => slide.table))) {
    for (const key of ADDRESSED) {
      const text = query.get(ownName(from, table, key));
      if (text !== undefined) carried.set(ownName(to, table, key), text);
    }
  }
  return carried;
}

/**
 * @param {Slide} slide
 * @param {number} tab
 * @param {Store} store
 * @param {Query} opened the query that opened the slide, which holds what is set aside
 * @returns {Query} whatever differs from how the slide opens
 */
export function queryOf(slide, tab, store, opened) {
  const [usual, state] = [{ ...store.opening, ...slide.state }, store.wanted];
  const differing = ADDRESSED.filter((key) => String(state[key]) !== String(usual[key]));
  const query = new Map(differing.map((key) => [PARTS[key][0], PARTS[key][1](state, store)]));
  if (tab) query.set("tab", String(tab + 1));
  for (const [view, prefix] of viewsOf(slide)) {
    for (const [name, text] of state.settings.get(view) ?? []) {
      query.set(prefix + name, encodeURIComponent(text).replaceAll("%2C", ","));
    }
  }
  for (const [name, text] of carryOver(opened, slide, slide)) if (name.startsWith("own")) query.set(name, text);
  return query;
}
