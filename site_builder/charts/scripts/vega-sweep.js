// Vega keeps an emptied entry for every row that it has ever copied or drawn, and has no public way to drop them.
// This is the only file that touches its private fields, and only in a version that it is known to suit. In any other,
// a page works as ever, and grows a little with each change of selection. A browser test then fails, to say so.

const KNOWN_VERSIONS = ["6.2.0"];

/**
 * @typedef {{_argval?: {derive?: boolean}, value?: any}} Operator
 * @typedef {{nodes: Record<string, Operator>, subcontext?: Context[]}} Context
 */

/** @param {Context} context */
function sweep({ nodes, subcontext = [] }) {
  for (const node of Object.values(nodes)) {
    if (node._argval?.derive && node.value) {
      node.value = Object.fromEntries(Object.entries(node.value).filter(([, row]) => row));
    } else if (node.value?.empty) node.value.clean();
  }
  subcontext.forEach(sweep);
}

/**
 * @param {Vega.View} view
 * @param {string} version of Vega
 */
export function forgetOldRows(view, version) {
  if (KNOWN_VERSIONS.includes(version)) sweep(/** @type {any} */ (view)._runtime);
}
