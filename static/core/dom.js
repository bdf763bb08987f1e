// Small helpers for the page's own elements.

/**
 * A new SVG element.
 * @param {string} tag
 * @param {Record<string, string | number>} [attributes]
 * @param {Element} [parent]
 * @returns {SVGElement}
 */
export function svgElement(tag, attributes = {}, parent) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  setAttributes(element, attributes);
  parent?.append(element);
  return element;
}

/**
 * A new HTML element. Text goes in `textContent`, so it stays text.
 * @param {string} tag
 * @param {object} [properties]
 * @param {Element} [parent]
 * @returns {HTMLElement}
 */
export function htmlElement(tag, properties = {}, parent) {
  const element = Object.assign(document.createElement(tag), properties);
  parent?.append(element);
  return element;
}

/**
 * @param {Element} element
 * @param {Record<string, string | number | boolean>} attributes
 */
export function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
}

/**
 * Setting the same text again would cost a layout, and replacing the text's node would restyle its surroundings.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  const { firstChild } = element;
  if (!(firstChild instanceof Text) || firstChild.nextSibling) element.textContent = text;
  else if (firstChild.data !== text) firstChild.data = text;
}

/**
 * @param {string} id
 * @returns {HTMLElement} a copy of that template's element
 */
export function fromTemplate(id) {
  return document.importNode(document.getElementById(id).content.firstElementChild, true);
}

/**
 * Make a function that builds each key's result once.
 * @template K, V
 * @param {(key: K) => V} make
 * @returns {(key: K) => V}
 */
export function once(make) {
  const made = new Map();
  return (key) => {
    if (!made.has(key)) made.set(key, make(key));
    return made.get(key);
  };
}
