// Keeps the board's text large enough to read, however small the board is drawn.

/** In pixels on the screen. */
const SMALLEST_TEXT = 11.5;
const COORDINATES_MARGIN = 19;

export class Lettering {
  /**
   * @param {SVGSVGElement} svg A board that is already set up.
   * @param {import("./trace.js").BoardAnimation} animation
   */
  constructor(svg, animation) {
    this.svg = svg;
    this.animation = animation;
    const { x, y, width, height } = svg.viewBox.baseVal;
    this.box = { x, y, width, height };
    /** The files, and then the ranks. */
    this.coordinates = [...svg.querySelectorAll(".coordinates text")];
    this.scale = 1;
    /** @type {[number, number] | undefined} */
    this.marked = undefined;
    new ResizeObserver(() => this.#resize()).observe(svg);
  }

  /** @param {[number, number] | undefined} marked The cell that the step is about. */
  show(marked) {
    this.marked = marked;
    const { columns, cellWidth, cellHeight } = this.animation;
    const least = SMALLEST_TEXT / this.scale;
    this.svg.style.setProperty("--least", `${least}px`);
    for (const text of this.svg.querySelectorAll("text[font-size]")) {
      const size = Number(text.getAttribute("font-size"));
      const most = Math.min(cellHeight, cellWidth / (0.7 * [...(text.textContent ?? "")].length));
      if (text instanceof SVGElement) text.style.fontSize = `${Math.max(size, Math.min(least, most))}px`;
    }
    const isCrowded = Math.min(cellWidth, cellHeight) < least;
    for (const [at, text] of this.coordinates.entries()) {
      const isMarked = at < columns ? at === marked?.[1] : at - columns === marked?.[0];
      text.classList.toggle("marked", isMarked);
      text.toggleAttribute("hidden", isCrowded && !isMarked);
    }
  }

  /** A picture has its coordinates inside the outer squares. Here they get a margin of their own. */
  #resize() {
    const { rows, columns, cellWidth, cellHeight } = this.animation;
    const { x, y, width, height } = this.box;
    const room = this.svg.getBoundingClientRect();
    const pixels = this.coordinates.length > 0 ? COORDINATES_MARGIN : 0;
    this.scale = Math.max(1e-3, Math.min((room.width - pixels) / width, (room.height - pixels) / height));
    const margin = pixels / this.scale;
    this.svg.setAttribute("viewBox", `${x - margin} ${y} ${width + margin} ${height + margin}`);
    for (const [at, text] of this.coordinates.entries()) {
      const isFile = at < columns;
      text.setAttribute("x", String(isFile ? (at + 0.5) * cellWidth : -0.55 * margin));
      text.setAttribute(
        "y",
        String(isFile ? rows * cellHeight + margin / 2 : (at - columns + 0.5) * cellHeight),
      );
    }
    this.show(this.marked);
  }
}
