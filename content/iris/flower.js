// An iris from above: three sepals and three petals, each as long and as wide as its measurements, in centimeters.

/**
 * @param {HTMLElement} container
 * @param {{features: string[]}} table
 * @returns {(shown: {values: number[], real: ?number[], used: ArrayLike<number>}) => void}
 */
function glyph(container, table) {
  const around = (name, angles) =>
    angles.map((angle) => `<path class="${name}" transform="rotate(${angle})"/>`).join("");
  const whorls = { sepal: [60, 180, 300], petal: [0, 120, 240] };
  container.innerHTML = `<svg viewBox="-8.6 -8.2 17.2 17.2">
    <g fill="var(--accent)" fill-opacity="0.25" stroke="var(--accent)" stroke-width="0.07">${around("sepal", whorls.sepal)}</g>
    <g fill="var(--accent)" fill-opacity="0.85" stroke="var(--accent)" stroke-width="0.07">${around("petal", whorls.petal)}</g>
    <g fill="none" stroke="var(--ink)" stroke-width="0.09" stroke-dasharray="0.3 0.2">
      ${around("real-sepal", whorls.sepal)}${around("real-petal", whorls.petal)}
    </g>
    <circle r="0.22" fill="#e69f00"/>
    <path d="M-8 7.9h2" stroke="var(--muted)" stroke-width="0.12"/>
    <text x="-7" y="7.4" font-size="0.85" text-anchor="middle" fill="var(--muted)">2 cm</text>
  </svg>`;

  /** A leaf that is widest at 60% of its length. */
  function leaf(length, width) {
    const side = (x) => `${x * 0.3} ${-0.2 * length} ${x} ${-0.35 * length} ${x} ${-0.6 * length}`;
    const half = (x) => `M0 0C${side(x)}S${x * 0.4} ${-0.93 * length} 0 ${-length}`;
    return half(width / 2) + half(-width / 2);
  }

  function draw(name, path, attributes = {}) {
    for (const shape of container.querySelectorAll(`.${name}`)) {
      for (const [key, value] of Object.entries({ d: path, ...attributes })) shape.setAttribute(key, value);
    }
  }

  return ({ values, real, used }) => {
    for (const part of Object.keys(whorls)) {
      const [length, width] = ["length", "width"].map((side) => table.features.indexOf(`${part} ${side}`));
      const impossible = values[length] < 0 || values[width] < 0;
      draw(part, leaf(Math.abs(values[length]), Math.abs(values[width])), {
        fill: impossible ? "none" : "inherit",
        stroke: impossible ? "var(--unused)" : "inherit",
        "stroke-dasharray": impossible ? "0.15 0.15" : "none",
        opacity: 0.3 + 0.35 * (used[length] + used[width]),
      });
      draw(`real-${part}`, real ? leaf(real[length], real[width]) : "");
    }
  };
}
