// The numbers that site_builder/charts/contracts.py packs.

/** @typedef {Float32Array | Int16Array | Uint8Array | Uint16Array | Uint32Array} Numbers */

const ARRAYS = { f4: Float32Array, i2: Int16Array, u1: Uint8Array, u2: Uint16Array, u4: Uint32Array };

/** @type {(packed: Py.contracts.Packed) => Numbers} */
export function unpack({ kind, base64 }) {
  const characters = atob(base64);
  const bytes = new Uint8Array(characters.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = characters.charCodeAt(index);
  return new ARRAYS[kind](bytes.buffer);
}

/** @type {(ragged: Py.contracts.Ragged) => Numbers[]} */
export function unpackRagged({ values, lengths }) {
  const numbers = unpack(values);
  let end = 0;
  return lengths.map((length) => numbers.subarray(end, (end += length)));
}

/** @type {(matrix: Numbers, width: number, row: number) => Numbers} of numbers that are stored row after row */
export const rowOf = (matrix, width, row) => matrix.subarray(row * width, (row + 1) * width);
