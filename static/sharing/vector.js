// What an element shows, as SVG that any program can open: plain shapes and text, with no style sheet and no HTML.

import { findAll } from "../core/dom.js";
import { memoize, required } from "../core/values.js";

/** @typedef {Record<string, string | number | false | undefined>} Attributes */

const CANVAS_SCALE = 6; // a canvas's pixels for each of the page's, where it is magnified
const PAINTS = ["fill", "stroke"];
const NUMBERS = ["fill-opacity", "stroke-opacity", "opacity"];
const STROKE = ["stroke-width", "stroke-dasharray", "stroke-linecap", "stroke-linejoin"];
const TYPE = ["font-size", "font-weight", "font-style", "text-anchor", "dominant-baseline", "paint-order"];
const pen = memoize(() => required(new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true }), "a canvas"));

/** @type {(text: string) => string} */
const escaped = (text) => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** @type {(name: string, attributes: Attributes, inside?: string) => string} `inside` is markup */
export function tag(name, attributes, inside = "") {
  const written = Object.entries(attributes).map(([key, value]) => {
    if (value === false || value === undefined) return "";
    return ` ${key}="${typeof value === "number" ? Number(value.toFixed(2)) : escaped(value)}"`;
  });
  return `<${name}${written.join("")}>${inside}</${name}>`;
}

/** @type {(color: string) => {color: string, alpha: number}} drawing programs know only the oldest notation */
const plainColor = memoize((color) => {
  pen().clearRect(0, 0, 1, 1);
  pen().fillStyle = color;
  pen().fillRect(0, 0, 1, 1);
  const [red, green, blue, alpha] = pen().getImageData(0, 0, 1, 1).data;
  const digits = [red, green, blue].map((part) => part.toString(16).padStart(2, "0"));
  return { color: `#${digits.join("")}`, alpha: alpha / 255 };
});

/** @type {(kind: string, css: string) => Attributes} a "fill" or a "stroke" */
export function paint(kind, css) {
  const { color, alpha } = css === "none" ? { color: css, alpha: 0 } : plainColor(css);
  return { [kind]: alpha ? color : "none", [`${kind}-opacity`]: alpha > 0 && alpha < 1 && alpha };
}

/** @type {(box: Attributes, image: string) => string} a box under a gradient, if that runs evenly from left to right */
function ramp(box, image) {
  const colors = /^linear-gradient\((90deg|to right),/.test(image) ? (image.match(/\w+\([^()]*\)/g) ?? []) : [];
  if (colors.length < 2) return "";
  const id = `ramp-${colors.map((color) => plainColor(color).color.slice(1)).join("")}`;
  const stops = colors.map((color, at) =>
    tag("stop", { offset: at / (colors.length - 1), "stop-color": plainColor(color).color }),
  );
  return tag("linearGradient", { id }, stops.join("")) + tag("rect", { ...box, fill: `url(#${id})` });
}

/** @type {(box: DOMRect, style: CSSStyleDeclaration) => string} its background and borders */
function frame({ x, y, width, height }, style) {
  const radius = style.borderTopLeftRadius;
  const rx = Math.min(width / 2, height / 2, parseFloat(radius) * (radius.endsWith("%") ? width / 100 : 1)) || false;
  const shapes = [];
  if (plainColor(style.backgroundColor).alpha && width && height)
    shapes.push(tag("rect", { x, y, width, height, rx, ...paint("fill", style.backgroundColor) }));
  shapes.push(ramp({ x, y, width, height, rx }, style.backgroundImage));
  const borders = ["top", "right", "bottom", "left"].map((side) => {
    const [size, kind, color] = ["width", "style", "color"].map((key) => style.getPropertyValue(`border-${side}-${key}`));
    const thick = plainColor(color).alpha && parseFloat(size);
    const dashes = { dashed: `${3 * thick} ${2 * thick}`, dotted: `${thick} ${1.5 * thick}` }[kind];
    return { thick, look: { ...paint("stroke", color), "stroke-width": thick, "stroke-dasharray": dashes } };
  });
  const [top, right, bottom, left] = borders.map(({ thick }) => thick / 2);
  if (top && right && bottom && left) {
    const inner = { x: x + left, y: y + top, width: width - left - right, height: height - top - bottom };
    return shapes.join("") + tag("rect", { ...inner, rx, fill: "none", ...borders[0].look });
  }
  const sides = [
    { x1: x, x2: x + width, y1: y + top, y2: y + top },
    { x1: x + width - right, x2: x + width - right, y1: y, y2: y + height },
    { x1: x, x2: x + width, y1: y + height - bottom, y2: y + height - bottom },
    { x1: x + left, x2: x + left, y1: y, y2: y + height },
  ];
  borders.forEach(({ thick, look }, side) => thick && shapes.push(tag("line", { ...sides[side], ...look })));
  return shapes.join("");
}

/** @type {(node: Text) => {text: string, box: DOMRect, spaced: boolean}[]} its lines, and whether a space follows each */
function linesOf(node) {
  const range = document.createRange();
  /** @type {(start: number, end: number) => DOMRect} */
  const boxOf = (start, end) => (range.setStart(node, start), range.setEnd(node, end), range.getBoundingClientRect());
  /** @type {{start: number, end: number, bottom: number}[]} */
  const lines = [];
  for (const { 0: letter, index } of node.data.matchAll(/\S/gu)) {
    const [end, line] = [index + letter.length, lines.at(-1)];
    const { top, bottom } = boxOf(index, end);
    if (line && (top + bottom) / 2 < line.bottom) line.end = end;
    else lines.push({ start: index, end, bottom });
  }
  return lines.map(({ start, end }) => ({
    text: node.data.slice(start, end).replace(/[ \t\n]+/g, " "),
    box: boxOf(start, end),
    spaced: /\s/.test(node.data.charAt(end)),
  }));
}

/** @type {(node: Text, style: CSSStyleDeclaration) => string} */
function writing(node, style) {
  if (!node.data.trim()) return "";
  const { fontStyle, fontWeight, fontSize, fontFamily, textDecorationLine } = style;
  pen().font = `${fontStyle} ${fontWeight} ${fontSize} ${fontFamily}`;
  const ascent = pen().measureText("").fontBoundingBoxAscent;
  // Anchored as it is aligned, so that a column stays in line in another program's font.
  const isRight = /right|end/.test(style.textAlign) && !node.nextSibling && !node.previousSibling;
  const look = {
    "font-size": parseFloat(fontSize),
    "font-weight": Number(fontWeight) > 500 && "bold",
    "font-style": fontStyle !== "normal" && fontStyle,
    "text-decoration": textDecorationLine !== "none" && textDecorationLine,
    "text-anchor": isRight && "end",
    ...paint("fill", style.color),
  };
  const lines = linesOf(node);
  /** @param {DOMRect} box */
  const place = (box) => ({ x: isRight ? box.right : box.x, y: box.y + ascent });
  if (lines.length === 1) return tag("text", { ...place(lines[0].box), ...look }, escaped(lines[0].text));
  // One text, so that it can be searched and edited. The space at a break goes where it moves nothing.
  const spans = lines.map(({ text, box, spaced }, at) => {
    const [before, after] = isRight ? [lines[at - 1]?.spaced, false] : [false, spaced];
    return tag("tspan", place(box), escaped(`${before ? " " : ""}${text}${after ? " " : ""}`));
  });
  return tag("text", look, spans.join(""));
}

/** @type {(shape: Element) => boolean} Safari before 17.4 has no `checkVisibility` */
const isShown = (shape) => shape.getClientRects().length > 0 && getComputedStyle(shape).visibility === "visible";

/** @type {(picture: SVGSVGElement) => string} its shapes, each with the look that the style sheets gave it */
function shapesOf(picture) {
  return findAll(picture, "path, line, polyline, polygon, rect, circle, ellipse, text", SVGGraphicsElement)
    .filter((shape) => isShown(shape) && !shape.closest("defs, clipPath"))
    .map((shape) => {
      const style = getComputedStyle(shape);
      /** @type {Attributes} */
      const look = {};
      for (const { name, value } of shape.attributes) if (!/^(class|style|id|on.*|.*:.*)$/.test(name)) look[name] = value;
      for (const name of [...NUMBERS, ...STROKE, ...(shape.tagName === "text" ? TYPE : [])])
        look[name] = style.getPropertyValue(name).replaceAll("px", "");
      for (const kind of PAINTS) {
        const painted = paint(kind, style.getPropertyValue(kind));
        look[kind] = painted[kind];
        look[`${kind}-opacity`] = Number(look[`${kind}-opacity`]) * Number(painted[`${kind}-opacity`] || 1);
      }
      const { a, b, c, d, e, f } = required(shape.getScreenCTM(), "a shape's place");
      // Such a stroke would keep its width in a printer's pixels, so a line of straight steps is moved point by point.
      if (style.vectorEffect === "non-scaling-stroke" && /^[MLz\d\s.-]+$/.test(String(look.d))) {
        /** @type {(pair: string, x: number, y: number) => string} */
        const moved = (_, x, y) => `${(a * x + c * y + e).toFixed(2)} ${(b * x + d * y + f).toFixed(2)}`;
        look.d = String(look.d).replace(/([\d.-]+) ([\d.-]+)/g, moved);
        look.transform = false;
      } else {
        look["vector-effect"] = style.vectorEffect !== "none" && style.vectorEffect;
        look.transform = `matrix(${[a, b, c, d, e, f].map((part) => Number(part.toPrecision(6)))})`;
      }
      return tag(shape.tagName, look, shape.tagName === "text" ? escaped(shape.textContent) : "");
    })
    .join("");
}

/** @type {(canvas: HTMLCanvasElement, box: DOMRect) => string} */
function bitmap(canvas, { x, y, width, height }) {
  if (!canvas.width || !canvas.height) return "";
  // An image of a few pixels is magnified here, since other programs would blur it.
  const times = Math.max(1, Math.floor((CANVAS_SCALE * width) / canvas.width));
  const copy = Object.assign(document.createElement("canvas"), {
    width: times * canvas.width,
    height: times * canvas.height,
  });
  const context = Object.assign(required(copy.getContext("2d"), "a canvas"), { imageSmoothingEnabled: false });
  context.drawImage(canvas, 0, 0, copy.width, copy.height);
  return tag("image", { x, y, width, height, "xlink:href": copy.toDataURL() });
}

/** @type {(input: HTMLInputElement, box: DOMRect, style: CSSStyleDeclaration) => string} a slider, or a choice */
function control(input, { x, y, width, height }, style) {
  const [cy, color] = [y + height / 2, style.accentColor === "auto" ? style.color : style.accentColor];
  const look = { cy, r: 4.5, ...paint("stroke", color), ...paint("fill", color) };
  if (input.type !== "range") return tag("circle", { ...look, cx: x + width / 2, ...(!input.checked && { fill: "none" }) });
  const along = (input.valueAsNumber - Number(input.min)) / (Number(input.max || 100) - Number(input.min) || 1);
  const track = tag("line", { x1: x + 5, x2: x + width - 5, y1: cy, y2: cy, ...paint("stroke", color) });
  return track + tag("circle", { ...look, cx: x + 5 + along * (width - 10) });
}

/**
 * @param {Element} element
 * @param {Map<Element, string>} drawings SVG documents that stand in for some of the elements inside it
 * @returns {string} markup, in the window's own pixels
 */
export function toVectors(element, drawings) {
  const [style, box] = [getComputedStyle(element), element.getBoundingClientRect()];
  if (style.display === "none" || style.visibility === "hidden") return "";
  const drawing = drawings.get(element)?.replace(/^<svg[^>]*>|<\/svg>$/g, "");
  if (drawing !== undefined) return tag("g", { transform: `translate(${box.x} ${box.y})` }, drawing);
  if (element instanceof SVGSVGElement) return shapesOf(element);
  if (element instanceof HTMLInputElement) return control(element, box, style);
  const inside = [...element.childNodes].map((node) =>
    node instanceof Text ? writing(node, style) : node instanceof Element ? toVectors(node, drawings) : "",
  );
  const all = frame(box, style) + (element instanceof HTMLCanvasElement ? bitmap(element, box) : inside.join(""));
  return style.opacity === "1" ? all : tag("g", { opacity: style.opacity }, all);
}
