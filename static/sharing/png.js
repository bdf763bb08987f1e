// A picture as a PNG that says how large it prints.

import { gettext } from "../core/language.js";
import { required } from "../core/values.js";

/** @import { Picture } from "./paper.js" */

const DOTS_PER_MM = 600 / 25.4;
const MOST_PIXELS = 16e6; // of a canvas in Safari
const AFTER_HEADER = 33; // bytes: the signature, and the chunk that must come first

/** @type {(picture: Picture) => string} the documented content security policy allows this kind, and not a blob's */
export const addressOf = ({ svg }) => `data:image/svg+xml,${encodeURIComponent(svg)}`;

/** @type {(bytes: Uint8Array) => number} */
function crc32(bytes) {
  let sum = ~0;
  for (const byte of bytes) {
    sum ^= byte;
    for (let bit = 0; bit < 8; bit++) sum = (sum >>> 1) ^ (sum & 1 ? 0xedb88320 : 0);
  }
  return ~sum >>> 0;
}

/** @type {(dotsPerMeter: number) => ArrayBuffer} the chunk "pHYs", which a canvas does not write */
function resolutionChunk(dotsPerMeter) {
  const chunk = new DataView(new ArrayBuffer(21));
  [9, 0x70485973, dotsPerMeter, dotsPerMeter].forEach((word, at) => chunk.setUint32(4 * at, word));
  chunk.setUint8(16, 1);
  chunk.setUint32(17, crc32(new Uint8Array(chunk.buffer, 4, 13)));
  return chunk.buffer;
}

/** @type {(picture: Picture) => Promise<Blob>} */
export async function toPng(picture) {
  const dots = Math.min(DOTS_PER_MM, Math.sqrt(MOST_PIXELS / (picture.width * picture.height)));
  const [width, height] = [picture.width, picture.height].map((length) => Math.round(length * dots));
  const image = Object.assign(new Image(), { src: addressOf(picture) });
  await image.decode();
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  required(canvas.getContext("2d"), "a canvas").drawImage(image, 0, 0, width, height);
  /** @type {?Blob} */
  const blob = await new Promise((done) => canvas.toBlob(done));
  if (!blob) throw new Error(gettext("This page lacks the room for so large an image."));
  const parts = [blob.slice(0, AFTER_HEADER), resolutionChunk(Math.round(1000 * dots)), blob.slice(AFTER_HEADER)];
  return new Blob(parts, { type: "image/png" });
}
