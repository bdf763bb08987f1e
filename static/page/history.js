// Keeping the browser's address current. Browsers refuse a page that rewrites it too often, as a drag would.

// Safari allows 100 writes in 30 seconds.
const [FREE_WRITES, PERIOD_MS, SLOW_MS] = [30, 30_000, 500];

/** @type {number[]} */
const times = [];
/** @type {?{timer: number, write: () => void}} */
let waiting = null;

/**
 * @param {string} hash
 * @param {boolean} asNewEntry
 */
export function writeAddress(hash, asNewEntry) {
  if (hash === location.hash) return;
  times.unshift(performance.now());
  times.splice(FREE_WRITES);
  try {
    // Inside a frame, a new entry would take over the host's Back button.
    history[asNewEntry && window.parent === window ? "pushState" : "replaceState"](null, "", hash);
  } catch {
    // A sandboxed frame may have no history. The lesson works without it.
  }
}

/** Write now what `writeSoon` has put off. */
export function flushAddress() {
  const { timer, write } = waiting ?? {};
  waiting = null;
  clearTimeout(timer);
  write?.();
}

/** @param {() => string} address called after the figures are drawn, and once for a burst of changes */
export function writeSoon(address) {
  const { hash } = location;
  const isBusy = performance.now() - times[FREE_WRITES - 1] < PERIOD_MS;
  waiting ??= {
    timer: setTimeout(flushAddress, isBusy ? SLOW_MS : 0),
    // After Back or Forward, the address is another entry's.
    write: () => location.hash === hash && writeAddress(address(), false),
  };
}

window.addEventListener("blur", flushAddress); // the reader may be about to copy it
