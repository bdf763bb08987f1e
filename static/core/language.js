// The page's language: the calls of site_builder/locales/, over the translations that the build sent.
// Write each message as one string literal with no escapes, which is how the build finds it.

const element = document.getElementById("pca-words");
/** @type {?Py.contracts.Words} null for English */
let words = element && JSON.parse(element.textContent);

/** @typedef {Record<string, string | number>} Slots a number is a count, and is formatted as one */

/**
 * For what must not depend on the language, such as a CSV.
 * @template T
 * @param {() => T} make
 * @returns {T}
 */
export function inEnglish(make) {
  const own = words;
  words = null;
  try {
    return make();
  } finally {
    words = own;
  }
}

/** @type {(text: string, english: string) => string} of what the build has worded both ways */
export const localOrEnglish = (text, english) => (words ? text : english);

/** @type {(written: string) => string} the one place where a number, as English writes it, becomes the reader's */
export const localNumber = (written) => written.replaceAll("-", "−");

/** @type {(count: number) => string} such as "5,000" */
export const formatCount = (count) => localNumber(String(count).replace(/\B(?=(\d{3})+$)/g, ","));

/** @type {(pattern: string, slots: Slots) => string} */
const fill = (pattern, slots) =>
  pattern.replace(/\{(\w+)\}/g, (_, name) =>
    typeof slots[name] === "number" ? formatCount(slots[name]) : slots[name],
  );

/** @type {(context: string, english: string) => string[] | undefined} */
const formsOf = (context, english) => words?.messages[context ? `${context}\x04${english}` : english];

/** @type {(context: string, text: string, slots?: Slots) => string} */
export const pgettext = (context, text, slots = {}) => fill(formsOf(context, text)?.[0] ?? text, slots);

/** @type {(text: string, slots?: Slots) => string} */
export const gettext = (text, slots) => pgettext("", text, slots);

/** @type {(context: string, singular: string, plural: string, count: number, slots?: Slots) => string} */
export function npgettext(context, singular, plural, count, slots = {}) {
  const form = Number(words?.pluralForms[count < 100 ? count : 100 + (count % 100)]);
  return fill(formsOf(context, singular)?.[form] ?? (count === 1 ? singular : plural), { count, ...slots });
}

/** @type {(singular: string, plural: string, count: number, slots?: Slots) => string} */
export const ngettext = (singular, plural, count, slots) => npgettext("", singular, plural, count, slots);

/** @type {(items: string[], conjunction?: boolean) => string} "a, b and c", or without the conjunction, "a, b, c" */
export function listing(items, conjunction = true) {
  const comma = pgettext("between the items of a list", ", ");
  if (items.length < 2 || !conjunction) return items.join(comma);
  const [others, last] = [items.slice(0, -1).join(comma), items[items.length - 1]];
  if (items.length === 2) return pgettext("a list of two", "{first} and {second}", { first: others, second: last });
  return pgettext("a longer list", "{others} and {last}", { others, last });
}
