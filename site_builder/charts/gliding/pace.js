// When things glide, and how fast. A glide is only a picture: the page is in its new state from the start.

export const GLIDE_MS = 300;

const calm = matchMedia("(prefers-reduced-motion: reduce)");
let scripts = 0;

/** @type {Set<{finish(): void}>} */
export const glides = new Set();

export const mayGlide = () => !calm.matches && !scripts && !document.hidden;

/** @type {(part: number) => number} slow at both ends */
export const eased = (part) => (1 - Math.cos(Math.PI * part)) / 2;
export const EASED_CSS = "cubic-bezier(0.37, 0, 0.63, 1)"; // the same curve

export function finishGlides() {
  for (const glide of glides) glide.finish();
}

/** @param {() => Promise<unknown>} change a script's, which is drawn at once */
export async function withoutGliding(change) {
  scripts++;
  finishGlides();
  try {
    await change();
  } finally {
    scripts--;
    finishGlides();
  }
}
