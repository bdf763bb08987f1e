// A figure's own choices, such as a sort order, as the text that an address holds.

/**
 * @template Value
 * @typedef {(text: string) => Value | undefined} Reader gives undefined for text that the figure cannot show
 */

const DIGITS = 6;

/** @type {(value: unknown) => string} */
function textOf(value) {
  if (Array.isArray(value)) return value.map(textOf).join();
  return String(typeof value === "number" && value % 1 ? Number(value.toPrecision(DIGITS)) : value);
}

/** @type {(low: number, high: number) => Reader<number>} */
export const numberIn = (low, high) => (text) =>
  text.trim() && Number(text) >= low && Number(text) <= high ? Number(text) : undefined;

/** @type {(low: number, high?: number) => Reader<number>} */
export const wholeIn = (low, high) => (text) =>
  numberIn(low, high ?? Number.MAX_SAFE_INTEGER)(text.trim() && String(Math.round(Number(text))));

/** @type {<Value>(values: Value[]) => Reader<Value>} */
export const oneOf = (values) => (text) => values.find((value) => String(value) === text);

export const yesOrNot = oneOf([true, false]);

/** @type {(read: Reader<number>, fits: (list: number[]) => boolean) => Reader<number[]>} */
export const listOf = (read, fits) => (text) => {
  const list = text.split(",").map((part) => read(part) ?? NaN);
  return !list.includes(NaN) && fits(list) ? list : undefined;
};

/**
 * @param {HTMLInputElement[]} controls a slider, a select, or the buttons of a switch
 * @param {(text: string) => unknown} convert
 * @returns {Reader<unknown>} of what they can be set to
 */
export function offeredBy(controls, convert) {
  const [first] = controls;
  if (first.type === "range") return (Number(first.step) % 1 ? numberIn : wholeIn)(Number(first.min), Number(first.max));
  return oneOf([...(first instanceof HTMLSelectElement ? first.options : controls)].map(({ value }) => convert(value)));
}

export class Settings {
  /** @type {Map<string, {holder: Record<string, any>, opening: unknown, read: Reader<unknown>}>} */
  #kept = new Map();

  /**
   * Have the address hold some of an object's properties. What they are now is how the figure opens.
   * A script replaces a list and never changes it, and calls `figure.refresh("settings")` after any change.
   * @template {object} Holder
   * @param {Holder} holder
   * @param {{[Name in keyof Holder]?: Reader<Holder[Name]>}} readers
   * @returns {Holder}
   */
  keep(holder, readers) {
    for (const [name, read] of Object.entries(/** @type {Record<string, Reader<unknown>>} */ (readers))) {
      this.#kept.set(name, { holder, opening: Reflect.get(holder, name), read });
    }
    return holder;
  }

  /** @returns {Map<string, string>} those that are not as they opened */
  get texts() {
    const changed = [...this.#kept].filter(([name, { holder, opening }]) => textOf(holder[name]) !== textOf(opening));
    return new Map(changed.map(([name, { holder }]) => [name, textOf(holder[name])]));
  }

  /** @param {Map<string, string>} texts whatever they leave out, or get wrong, is as it opened */
  restore(texts) {
    for (const [name, { holder, opening, read }] of this.#kept) {
      const text = texts.get(name);
      holder[name] = (text === undefined ? text : read(text)) ?? opening;
    }
  }
}
