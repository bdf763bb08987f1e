// A canvas that is drawn in the data's own coordinates, in the theme's colors, as often as the pointer moves.

import { find, htmlElement } from "#static/core/dom.js";
import { clamp, required } from "#static/core/values.js";

/** @import { Figure } from "../scripts/figure.js" */

/**
 * @typedef {object} Pen
 * @property {string} [color] one of the theme's names, such as "accent", or any CSS color
 * @property {string} [fill]
 * @property {number} [width]
 * @property {number[]} [dash]
 * @property {number} [alpha]
 */

const THEME = ["ink", "muted", "grid", "line", "paper", "accent", "second"];

export class Sketch {
  /** @type {Record<string, string>} */
  colors = {};
  font = "";
  width = 0;
  height = 0;
  ratio = 1;
  /** Pixels for each unit across and up, and the pixel of (0, 0). `frame` and `stretch` set them. */
  unit = [1, 1];
  origin = [0, 0];

  /**
   * @param {Figure} figure
   * @param {string} name the `data-sketch` of the element that it fills
   * @param {(sketch: Sketch) => void} paint
   */
  constructor(figure, name, paint) {
    this.element = find(figure.element, `[data-sketch="${name}"]`);
    // For the tests, and for a developer at the console.
    Object.assign(this.element, { sketch: this });
    this.canvas = htmlElement("canvas", {}, this.element);
    this.context = required(this.canvas.getContext("2d"), "a canvas");
    this.paint = paint;
    figure.on(["theme"], () => this.measure());
    new ResizeObserver(() => this.measure()).observe(this.element);
    document.addEventListener("pca:magnified", () => this.measure());
  }

  measure() {
    const style = getComputedStyle(this.element);
    this.colors = Object.fromEntries(THEME.map((name) => [name, style.getPropertyValue(`--${name}`)]));
    this.font = style.fontFamily;
    [this.width, this.height] = [this.element.clientWidth, this.element.clientHeight];
    // Present magnifies the page, and the canvas keeps up so that it stays sharp.
    this.ratio = devicePixelRatio * Number(style.getPropertyValue("--magnified") || 1);
    this.canvas.width = Math.round(this.width * this.ratio);
    this.canvas.height = Math.round(this.height * this.ratio);
    this.draw();
  }

  draw() {
    if (!this.width || !this.height) return;
    this.context.setTransform(this.ratio, 0, 0, this.ratio, 0, 0);
    this.context.clearRect(0, 0, this.width, this.height);
    this.context.lineCap = this.context.lineJoin = "round";
    this.paint(this);
  }

  /**
   * Show these bounds, with different units on the two axes.
   * @param {number[]} bounds left, right, bottom and top
   * @param {number[]} margin top, right, bottom and left, in pixels
   */
  stretch([left, right, bottom, top], [above, after, below, before]) {
    this.unit = [(this.width - before - after) / (right - left), (this.height - above - below) / (top - bottom)];
    this.origin = [before - left * this.unit[0], above + top * this.unit[1]];
  }

  /**
   * Show at least these bounds, with equal units.
   * @param {number[]} bounds left, right, bottom and top
   * @param {number} widest margin in pixels, of which a small canvas keeps less
   */
  frame([left, right, bottom, top], widest) {
    const margin = Math.min(widest, this.width / 6, this.height / 8);
    const unit = Math.min((this.width - 2 * margin) / (right - left), (this.height - 2 * margin) / (top - bottom));
    this.unit = [unit, unit];
    this.origin = [(this.width - unit * (left + right)) / 2, (this.height + unit * (bottom + top)) / 2];
  }

  /**
   * @param {number[]} point
   * @returns {[number, number]}
   */
  toPixel([x, y]) {
    return [this.origin[0] + x * this.unit[0], this.origin[1] - y * this.unit[1]];
  }

  /** @param {number[]} pixel */
  toPoint([x, y]) {
    return [(x - this.origin[0]) / this.unit[0], (this.origin[1] - y) / this.unit[1]];
  }

  /** @param {{clientX: number, clientY: number}} event */
  pointOf({ clientX, clientY }) {
    const { left, top, width } = this.canvas.getBoundingClientRect();
    const zoom = width / this.width;
    return this.toPoint([(clientX - left) / zoom, (clientY - top) / zoom]);
  }

  /** @param {Pen} pen inks the current path */
  ink({ color, fill, width = 1, dash = [], alpha = 1 }) {
    const { context, colors } = this;
    context.globalAlpha = alpha;
    if (fill) {
      context.fillStyle = colors[fill] ?? fill;
      context.fill();
    }
    if (color) {
      context.strokeStyle = colors[color] ?? color;
      context.lineWidth = width;
      context.setLineDash(dash);
      context.stroke();
    }
  }

  /**
   * @param {number[][]} points
   * @param {Pen} pen
   */
  path(points, pen) {
    this.context.beginPath();
    for (const point of points) this.context.lineTo(...this.toPixel(point));
    this.ink(pen);
  }

  /**
   * @param {number[]} point
   * @param {number} radius in pixels
   * @param {Pen} pen
   */
  dot(point, radius, pen) {
    this.context.beginPath();
    this.context.arc(...this.toPixel(point), radius, 0, 2 * Math.PI);
    this.ink(pen);
  }

  /**
   * An arrow from the origin, with its name beyond the tip.
   * @param {number[]} tip
   * @param {string} name
   * @param {Pen} pen
   */
  arrow(tip, name, pen) {
    const angle = Math.atan2(tip[1], tip[0]);
    const head = 11 / this.unit[0];
    /** @param {number} side */
    const barb = (side) => [tip[0] - head * Math.cos(angle + side), tip[1] - head * Math.sin(angle + side)];
    // Seen end on, it has no direction to draw.
    if (Math.hypot(tip[0], tip[1]) < head) return;
    this.path([[0, 0], tip], { width: 2.5, ...pen });
    this.path([barb(0.4), tip, barb(-0.4), barb(0.4)], { fill: pen.color, ...pen });
    this.label(name, tip, { ...pen, bold: true, toward: [Math.cos(angle), Math.sin(angle)] });
  }

  /**
   * Text beside a point. It stays inside the canvas, and a halo keeps it readable over marks.
   * @param {string} text
   * @param {number[]} point
   * @param {Pen & {toward?: number[], bold?: boolean, size?: number}} style `toward` is the side that it goes on
   */
  label(text, point, { color = "muted", alpha = 1, toward = [0, 0], bold = false, size = bold ? 13 : 11 } = {}) {
    const { context, colors } = this;
    context.font = `${bold ? 650 : 400} ${size}px ${this.font}`;
    const half = Math.min(context.measureText(text).width, this.width - 4) / 2;
    const [x, y] = this.toPixel(point);
    const left = clamp(x + toward[0] * (half + 7), half + 2, this.width - half - 2) - half;
    const middle = clamp(y - toward[1] * (size / 2 + 7), size / 2 + 1, this.height - size / 2 - 1);
    Object.assign(context, { globalAlpha: alpha, textBaseline: "middle", lineWidth: 4 });
    Object.assign(context, { strokeStyle: colors.paper, fillStyle: colors[color] });
    context.setLineDash([]);
    context.strokeText(text, left, middle, 2 * half);
    context.fillText(text, left, middle, 2 * half);
  }
}
