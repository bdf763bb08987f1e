// Small helpers for the page's own elements.

import { required } from "./values.js";

/** @typedef {Record<string, string | number | boolean>} Attributes */

/**
 * The first match, which the templates must have.
 * @template {Element} [E=HTMLElement]
 * @param {ParentNode} root
 * @param {string} selector
 * @param {new () => E} [Kind] its class, where more is needed than any HTML element has
 * @returns {E}
 */
export function find(root, selector, Kind) {
  return required(findAll(root, selector, Kind)[0], selector);
}

/**
 * @template {Element} [E=HTMLElement]
 * @param {ParentNode} root
 * @param {string} selector
 * @param {new () => E} [Kind] only matches of this class
 * @returns {E[]}
 */
export function findAll(root, selector, Kind) {
  const matches = /** @type {E[]} */ ([...root.querySelectorAll(selector)]);
  return Kind ? matches.filter((match) => match instanceof Kind) : matches;
}

/** @type {(event: Event, selector: string) => ?HTMLElement} the nearest match around the event's target */
export const closest = ({ target }, selector) => (target instanceof Element ? target.closest(selector) : null);

/**
 * A new SVG element.
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Element} [parent]
 * @returns {SVGElementTagNameMap[Tag]}
 */
export function svgElement(tag, attributes = {}, parent) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  setAttributes(element, attributes);
  parent?.append(element);
  return element;
}

/**
 * A new HTML element. Text goes in `textContent`, so it stays text.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 * @param {Element} [parent]
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function htmlElement(tag, properties = {}, parent) {
  const element = Object.assign(document.createElement(tag), properties);
  parent?.append(element);
  return element;
}

/** @type {(element: Element, attributes: Attributes) => void} */
export function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
}

/** @type {(button: Element, pressed: boolean) => void} */
export const setPressed = (button, pressed) => setAttributes(button, { "aria-pressed": pressed });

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
 * A copy of a template's element.
 * @template {Element} [E=HTMLElement]
 * @param {string} id
 * @param {new () => E} [Kind]
 * @returns {E}
 */
export function fromTemplate(id, Kind) {
  return find(document.importNode(find(document, `template#${id}`, HTMLTemplateElement).content, true), "*", Kind);
}
