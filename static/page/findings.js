// The sentences of site_builder/text/findings.py, for the reader's selection and axes. A browser test holds the two equal.

import { htmlElement } from "../core/dom.js";
import { componentName, formatCoefficient, formatPercent } from "../core/format.js";
import { gettext, listing, ngettext, pgettext } from "../core/language.js";
import { indices, largestSize, memoize } from "../core/values.js";

/** @import { Link } from "../core/outside.js" */
/** @import { Store } from "../core/store.js" */

const [HEADING, PHRASE, END] = ["\ue003", "\ue004", "\ue005"];
const MARKED = /([\ue003\ue004][^\ue005]*)\ue005/;

/** @type {(text: string) => string} */
const phrase = (text) => `${PHRASE}${text}${END}`;
/** @type {(sentences: string[]) => string} */
const joined = (sentences) => sentences.filter(Boolean).join(" ");
/** @type {(store: Store) => Map<string, string>} */
const quotations = memoize(({ pack }) => new Map(pack.findings.quoted));
/** @type {(store: Store, name: string) => string} */
const quoted = (store, name) => quotations(store).get(name) ?? name;
/** @type {(store: Store) => number[]} */
const shownComponents = ({ model }) => model.axes.filter((component) => component >= 0 && component < model.available);

/** @type {(store: Store) => string[]} */
function plane(store) {
  const shown = shownComponents(store);
  const share = shown.reduce((sum, component) => sum + store.model.explained[component], 0);
  const sentence = ngettext(
    "{components} keeps {share} of the variance.",
    "{components} keep {share} of the variance.",
    shown.length,
    { components: phrase(listing(shown.map(componentName))), share: phrase(formatPercent(share)) },
  );
  const hidesMost = store.dataset.drawnCount && share < store.pack.findings.half;
  return shown.length
    ? [joined([sentence, hidesMost ? gettext("Rows that look close may still differ widely.") : ""])]
    : [];
}

/** @type {(store: Store) => string[]} */
function findings(store) {
  const { fit, available } = store.model;
  const shown = shownComponents(store);
  const others = indices(Math.min(available, Math.max(fit.kept, store.pack.findings.tested)))
    .filter((component) => !shown.includes(component) && (component < fit.kept || isStrong(store, component)))
    .slice(0, store.pack.findings.most - shown.length);
  const rest = fit.kept - [...shown, ...others].filter((component) => component < fit.kept).length;
  return [
    ...shown.map((component) => finding(store, component)),
    ...others.map((component) => finding(store, component, true)),
    ...(rest ? [ngettext("{count} more component is kept.", "{count} more components are kept.", rest)] : []),
  ];
}

/** @typedef {(store: Store, component: number) => string} Wording */

/** @type {(store: Store, component: number, briefly?: boolean) => string} */
function finding(store, component, briefly = false) {
  const found = foundLinks(store, component);
  const unkept = component >= store.model.fit.kept ? gettext("It is not among the kept components.") : "";
  if (isStrong(store, component) && found[0].column.grouping) {
    const [columns, others] = linked(store, found);
    const slots = { component: heading(store, component), columns, others };
    const lead = others
      ? gettext("{component} follows {columns}, and partly {others}.", slots)
      : gettext("{component} follows {columns}.", slots);
    return joined([lead, contrast(store, component, pgettext("the component", "It")), unkept]);
  }
  const rows = briefly ? "" : ends(store, component);
  const hasLink = found.length || hintedLinks(store, component).length;
  return joined([contrast(store, component), rows, hasLink || !briefly ? follows(store, component) : "", unkept]);
}

/** @type {Wording} */
function heading({ model }, component) {
  const share = formatPercent(model.explained[component]);
  return HEADING + gettext("{component} ({share})", { component: componentName(component), share }) + END;
}

/** @type {(store: Store, component: number, subject?: string) => string} */
function contrast(store, component, subject = heading(store, component)) {
  const { model, pack } = store;
  const weights = model.weights(component);
  const least = pack.findings.notable * largestSize(weights);
  const notable = model.used
    .filter((feature) => Math.abs(weights[feature]) >= least)
    .sort((a, b) => Math.abs(weights[b]) - Math.abs(weights[a]));
  const [low, high] = [-1, 1].map((side) =>
    featurePhrase(
      store,
      notable.filter((feature) => side * weights[feature] > 0),
    ),
  );
  if (low && high)
    return gettext("{component} runs from high {low} to high {high}.", { component: subject, low, high });
  if (high) return gettext("{component} runs from low to high {features}.", { component: subject, features: high });
  return gettext("{component} runs from high to low {features}.", { component: subject, features: low });
}

/** @type {(store: Store, ranked: number[]) => string} */
function featurePhrase(store, ranked) {
  const { dataset, model } = store;
  const [count, most] = [ranked.length, store.pack.findings.mostNamed];
  const names = ranked.slice(0, most + 1).map((feature) => quoted(store, dataset.names[feature]));
  if (count > names.length && count === model.used.length)
    return phrase(ngettext("values of all {count} feature", "values of all {count} features", count));
  if (count > names.length && dataset.positions)
    return phrase(gettext("values around {feature}", { feature: dataset.names[ranked[0]] }));
  const fits = names.filter((_, at) => [...names.slice(0, at + 1).join("")].length <= store.pack.findings.nameLetters);
  const fitting = Math.max(1, fits.length);
  if (count <= Math.min(fitting + 1, names.length)) return count ? phrase(listing(names)) : "";
  const shown = Math.min(fitting, most);
  return phrase(listing([...names.slice(0, shown), ngettext("{count} more", "{count} more", count - shown)]));
}

/** @type {Wording} */
function ends(store, component) {
  const { dataset, model } = store;
  if (!dataset.rowNames) return "";
  const scores = model.scores(component);
  const guessed = new Set(store.pack.findings.guessed);
  const { endRows } = store.pack.findings;
  const [low, high] = [1, -1].map((side) => {
    const ranked = indices(scores.length)
      .filter((row) => !guessed.has(row))
      .sort((a, b) => side * (scores[a] - scores[b]));
    const rows = ranked.slice(0, ranked.length > 3 * endRows ? endRows : 1);
    return phrase(listing(rows.map((row) => quoted(store, dataset.nameOf(row)))));
  });
  if (dataset.drawnCount !== dataset.rowCount)
    return gettext("Among the drawn rows, its low end has {low}; its high end, {high}.", { low, high });
  return gettext("Its low end has {low}; its high end, {high}.", { low, high });
}

/** @type {(store: Store, component: number) => Link[]} from the closest down */
function testedLinks({ outside, model }, component) {
  const links = outside.columns.map((column) => column.link(model, component));
  return links.filter(({ tested }) => tested).sort((a, b) => b.share - a.share);
}

/** @type {typeof testedLinks} */
function foundLinks(store, component) {
  const { weak, mostNamed } = store.pack.findings;
  return testedLinks(store, component)
    .filter(({ real, share }) => real && share >= weak)
    .slice(0, mostNamed);
}

/** @type {(store: Store, found: Link[]) => string[]} the strong links as a list in words, and then the partial ones */
function linked(store, found) {
  const strong = found.filter(({ share }) => share >= store.pack.findings.strong);
  return [strong, found.slice(strong.length)].map((alike) => listing(alike.map((link) => linkPhrase(store, link))));
}

/** @type {(store: Store, component: number) => boolean} */
const isStrong = (store, component) =>
  foundLinks(store, component).some(({ share }) => share >= store.pack.findings.strong);

/** @type {typeof testedLinks} */
function hintedLinks(store, component) {
  const { strong, mostNamed } = store.pack.findings;
  const tested = component < store.model.fit.kept ? testedLinks(store, component) : [];
  return tested
    .filter(({ column, share, real }) => share >= column.expectedShare * (1 - strong) + strong && !real)
    .slice(0, mostNamed);
}

/** @type {Wording} */
function follows(store, component) {
  const [columns, others] = linked(store, foundLinks(store, component));
  if (columns && others) return gettext("It follows {columns}, and partly {others}.", { columns, others });
  if (columns) return gettext("It follows {columns}.", { columns });
  if (others) return gettext("It partly follows {columns}.", { columns: others });
  const hinted = listing(hintedLinks(store, component).map((link) => linkPhrase(store, link)));
  if (hinted) return gettext("It may follow {columns}, but so few rows cannot rule out chance.", { columns: hinted });
  const tested = testedLinks(store, component);
  const faint = tested.filter(({ real }) => real).slice(0, store.pack.findings.mostNamed);
  const names = (faint.length ? faint : tested).map(({ column }) => quoted(store, column.name));
  if (faint.length) return gettext("It follows {columns} only faintly.", { columns: listing(names) });
  if (tested.length === 1) return gettext("It has no clear link to {column}.", { column: names[0] });
  return tested.length ? gettext("It has no clear link to any outside column.") : "";
}

/** @type {(store: Store, link: Link) => string} */
function linkPhrase(store, { column: { name, grouping }, share, correlation, centers }) {
  const column = phrase(quoted(store, name));
  if (!grouping)
    return gettext("{column} (r = {correlation})", { column, correlation: formatCoefficient(correlation) });
  const places = grouping.ends.map((group) => centers[group]);
  const [low, high] = [Math.min, Math.max].map((end) =>
    quoted(store, grouping.styles.names[grouping.ends[places.indexOf(end(...places))]]),
  );
  return gettext("{column} (accounts for {share}, from {low} to {high})", {
    column,
    share: formatPercent(share, 0),
    low,
    high,
  });
}

/** @type {Record<string, (store: Store) => string[]>} */
const OF_THE_MAP = { plane, findings };
/** @type {Record<string, Wording>} */
const OF_A_COMPONENT = { finding, contrast, ends, follows };

/**
 * @param {HTMLElement} element with `data-sentence`, and in `data-component`, a number from 1 or an axis
 * @param {Store} store
 */
export function showSentence(element, store) {
  const { sentence = "", component: asked = "" } = element.dataset;
  const { axes, available } = store.model;
  const component = { across: axes[0], up: axes[1] }[asked] ?? Number(asked) - 1;
  const exists = component >= 0 && component < available;
  const lines = asked ? (exists ? [OF_A_COMPONENT[sentence](store, component)] : []) : OF_THE_MAP[sentence](store);
  element.replaceChildren(...lines.flatMap((line, at) => (at ? [" ", lineElement(line)] : lineElement(line))));
}

/** @type {(line: string) => HTMLElement} */
function lineElement(line) {
  const span = htmlElement("span");
  line.split(MARKED).forEach((part, at) => {
    const textContent = part.slice(1);
    if (at % 2 === 0) span.append(part);
    else if (part[0] === HEADING) htmlElement("b", { textContent }, span);
    else htmlElement("span", { className: "phrase", textContent }, span);
  });
  return span;
}
