// The marked rows in an address: their numbers in the file, as in 1-50,77, or a bit for each where that is shorter.

const LEGIBLE = 60; // characters up to which numbers are written, however few the bits

/**
 * @param {number[]} marked 0 or 1 for each drawn row
 * @param {number[]} numbers of those rows, rising
 * @returns {string}
 */
export function writeMarks(marked, numbers) {
  const runs = marked.flatMap((on, first) => {
    if (!on || marked[first - 1]) return [];
    let end = first;
    while (marked[end + 1]) end++;
    return end > first ? `${numbers[first]}-${numbers[end]}` : String(numbers[first]);
  });
  // The 1 keeps the leading zeros.
  const bits = `x${BigInt(`0b1${marked.join("")}`).toString(16)}`;
  return runs.join().length <= Math.max(LEGIBLE, bits.length) ? runs.join() : bits;
}

/**
 * @param {string} text
 * @param {number[]} numbers
 * @returns {?number[]} null where it names no drawn row, or holds the bits of another table
 */
export function readMarks(text, numbers) {
  const runs = text.split(",").flatMap((run) => (/^\d+(-\d+)?$/.test(run) ? [run.split("-").map(Number)] : []));
  const marked = /^x[\da-f]+$/.test(text)
    ? [...BigInt(`0${text}`).toString(2).slice(1)].map(Number)
    : numbers.map((number) => Number(runs.some(([first, end = first]) => first <= number && number <= end)));
  return marked.length === numbers.length && marked.includes(1) ? marked : null;
}
