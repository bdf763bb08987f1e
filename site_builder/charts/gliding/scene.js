// Copies of a chart's marks, and the frames between two such copies. The chart's own marks are never touched.

import { blend } from "../sketch/motion.js";
import { EVERYWHERE } from "./painter.js";

/** @typedef {Record<string, any>} Item a mark's properties, as Vega draws them */
/** @typedef {{type: string, origin: number[], clip: boolean, items: Map<string, Item>}} Layer */
/** @typedef {Map<string, Layer>} Scene in the order of drawing */

/** The fields of a datum that say which thing it is, whatever the selection. */
const IDENTITY = ["row", "subset", "feature", "name", "center", "pc", "panel", "level", "key", "grouped", "position"];
const NUMBERS = ["x", "y", "x2", "y2", "width", "height", "size", "angle", "opacity"];
/** @type {Record<string, number>} */
const ANCHORS = { left: 0, center: 0.5, right: 1 };
const UNSEEN = 0.01; // a change of less is none

/** @type {(item: Item) => string} */
function identityOf({ datum, mark }) {
  if (mark.role.startsWith("axis")) return String(datum.value);
  let identity = "";
  for (const field of IDENTITY) if (datum[field] !== undefined) identity += `${datum[field]}|`;
  return identity;
}

/**
 * @param {Item} group
 * @param {Scene} [scene]
 * @param {string} [path]
 * @param {number[]} [origin]
 * @returns {Scene}
 */
export function copyScene(group, scene = new Map(), path = "", origin = [0, 0]) {
  /** @type {Item[]} */ (group.items).forEach((mark, at) => {
    const name = path + (mark.name ?? at);
    /** @type {Map<string, Item>} */
    const items = new Map();
    /** @type {Map<string, number>} */
    const seen = new Map();
    for (const item of mark.items) {
      const identity = identityOf(item);
      const repeats = seen.get(identity) ?? 0;
      seen.set(identity, repeats + 1);
      const key = identity + repeats;
      if (mark.marktype === "group") {
        copyScene(item, scene, `${name}/${key}/`, [origin[0] + (item.x ?? 0), origin[1] + (item.y ?? 0)]);
      } else items.set(key, { opacity: 1, ...item, span: item.bounds.width(), bounds: EVERYWHERE });
    }
    if (mark.marktype !== "group") scene.set(name, { type: mark.marktype, origin, clip: Boolean(mark.clip), items });
  });
  return scene;
}

/**
 * @param {string} type
 * @param {Item} from
 * @param {Item} to
 * @returns {Item} `from`, put so that the straight way to `to` is the one that the eye expects
 */
function startOf(type, from, to) {
  if (type === "text" && from.align !== to.align) {
    // A bar's number would cross the bar.
    if (from.text !== to.text) return { ...to, opacity: 0 };
    return { ...from, x: from.x + ((ANCHORS[to.align] ?? 0) - (ANCHORS[from.align] ?? 0)) * from.span };
  }
  // A bar that changes sign shrinks to its axis, and grows on the other side.
  const isAcross = Math.min(Math.abs(from.x - to.x - to.width), Math.abs(to.x - from.x - from.width)) < UNSEEN;
  if (type === "rect" && isAcross && from.fill !== to.fill) return { ...from, x: from.x + from.width, width: -from.width };
  if (from.angle !== to.angle) return { ...from, angle: to.angle + ((((from.angle - to.angle) % 360) + 540) % 360) - 180 };
  return from;
}

/** The way from one scene to another. What only one of them has fades. */
export class Passage {
  /** @type {{item: Item, from: Item, to: Item, names: string[]}[]} */
  #changes = [];
  /** @type {Scene} as last shown */
  scene = new Map();
  /** Whether anything that both scenes have is in another place. */
  moves = false;

  /**
   * @param {Scene} before
   * @param {Scene} after
   */
  constructor(before, after) {
    for (const [name, layer] of after) {
      const [old, items] = [before.get(name), new Map()];
      // A line is one mark, whose items are its corners.
      const isLine = layer.type === "line" || layer.type === "area";
      for (const [key, from] of old && !isLine ? old.items : []) {
        if (!layer.items.has(key) && from.opacity) items.set(key, this.#add(from, { ...from, opacity: 0 }));
      }
      const [dx, dy] = [0, 1].map((axis) => (old ?? layer).origin[axis] - layer.origin[axis]);
      for (const [key, to] of layer.items) {
        const was = old?.items.get(key);
        const from = was && (dx || dy) ? { ...was, x: was.x + dx, y: was.y + dy, x2: was.x2 + dx, y2: was.y2 + dy } : was;
        const entering = isLine && old ? to : { ...to, opacity: 0 };
        items.set(key, this.#add(from ? startOf(layer.type, from, to) : entering, to));
      }
      this.scene.set(name, { ...layer, items });
    }
  }

  /** @type {(from: Item, to: Item) => Item} */
  #add(from, to) {
    const names = NUMBERS.filter((name) => Math.abs(from[name] - to[name]) > UNSEEN);
    if (!names.length) return to;
    const item = { ...to };
    this.#changes.push({ item, from, to, names });
    this.moves ||= names.some((name) => name !== "opacity");
    return item;
  }

  /** @param {number} part from 0 to 1 */
  advance(part) {
    for (const { item, from, to, names } of this.#changes) {
      for (const name of names) item[name] = blend(from[name], to[name], part);
      if (from.width < 0) item.fill = item.width < 0 ? from.fill : to.fill;
    }
  }
}
