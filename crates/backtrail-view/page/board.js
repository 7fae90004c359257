// The board. It draws the changing parts as `board.rs` does, which supplies the rest.

import { shape } from "./dom.js";
import { States } from "./states.js";

export class Board {
  /**
   * @param {SVGSVGElement} svg
   * @param {import("./trace.js").BoardAnimation} animation
   * @param {number[]} fates
   */
  constructor(svg, animation, fates) {
    this.animation = animation;
    this.states = new States(animation, fates);

    const [width, height] = [animation.columns * animation.cellWidth, animation.rows * animation.cellHeight];
    svg.setAttribute("viewBox", `-3 -3 ${width + 6} ${height + 6}`);
    svg.style.maxWidth = `${2.5 * width}px`;
    svg.style.alignSelf = "center";
    // These two hold shapes alone, and none of the user's text.
    svg.innerHTML = `${animation.below}<g></g>${animation.above}<g></g>`;
    const [fills, marks] = svg.querySelectorAll("g:empty");
    this.fills = fills;
    this.marks = marks;
  }

  /**
   * Shows a node's state, and marks the cell that a step is about.
   * @param {number} node
   * @param {import("./trace.js").Mark[]} marks
   */
  show(node, marks) {
    this.states.moveTo(node);
    this.fills.replaceChildren(this.#fill("given"), this.#fill("blocked"));
    this.marks.replaceChildren();
    this.#drawPieces();
    this.#drawPath(this.states.paths[node]);
    this.#drawTexts();
    const { rows, columns } = this.animation;
    for (const [[row, column], look] of marks) {
      if (row < rows && column < columns) this.#mark(row * columns + column, look);
    }
  }

  /** @param {number} cell */
  #middle(cell) {
    const { columns, cellWidth, cellHeight } = this.animation;
    return { x: ((cell % columns) + 0.5) * cellWidth, y: (Math.floor(cell / columns) + 0.5) * cellHeight };
  }

  /**
   * @param {number} cell
   * @param {number} inset
   */
  #outline(cell, inset) {
    const { x, y } = this.#middle(cell);
    const [width, height] = [this.animation.cellWidth - 2 * inset, this.animation.cellHeight - 2 * inset];
    return `M${x - width / 2} ${y - height / 2}h${width}v${height}h${-width}z`;
  }

  /** @param {string} tone */
  #fill(tone) {
    let d = "";
    this.states.cells.forEach((_, cell) => {
      if (this.states.tone(cell) === tone) d += this.#outline(cell, 0);
    });
    return shape("path", { class: tone, d });
  }

  #drawPieces() {
    const { rows, columns, cellWidth, cellHeight, colours } = this.animation;
    let d = "";
    this.states.cells.forEach((_, cell) => {
      const piece = this.states.piece(cell);
      if (piece < 0) return;
      const look = { fill: colours[piece % colours.length], "shape-rendering": "crispEdges" };
      this.marks.append(shape("path", { d: this.#outline(cell, 0), ...look }));
      const [row, column] = [Math.floor(cell / columns), cell % columns];
      const [x, y] = [column * cellWidth, row * cellHeight];
      const differs = (/** @type {number} */ step) => this.states.piece(cell + step) !== piece;
      if (row === 0 || differs(-columns)) d += `M${x} ${y}h${cellWidth}`;
      if (row === rows - 1 || differs(columns)) d += `M${x} ${y + cellHeight}h${cellWidth}`;
      if (column === 0 || differs(-1)) d += `M${x} ${y}v${cellHeight}`;
      if (column === columns - 1 || differs(1)) d += `M${x + cellWidth} ${y}v${cellHeight}`;
    });
    if (d) this.marks.append(shape("path", { class: "pieces", d }));
  }

  #drawTexts() {
    this.states.cells.forEach((_, cell) => {
      const text = this.states.text(cell);
      if (text === "") return;
      const look = { class: this.states.tone(cell), "font-size": [...text].length === 1 ? 27 : 18 };
      this.marks.append(
        shape("text", { ...this.#middle(cell), ...look, dy: ".35em", "data-cell": cell }, text),
      );
    });
  }

  /** @param {import("./states.js").Link | null} end */
  #drawPath(end) {
    const links = [];
    for (let link = end; link; link = link.before) links.push({ ...this.#middle(link.cell), ...link });
    const points = links.map(({ x, y }) => `${x},${y}`).join(" ");
    const [width, opacity] = this.animation.isPathThin ? [2, 1] : [16, 0.5];
    this.marks.append(shape("polyline", { points, "stroke-width": width, "stroke-opacity": opacity }));
    for (const { x, y, length } of this.animation.isPathNumbered ? links : []) {
      const look = { x, y, dy: ".35em", "font-size": length < 100 ? 13 : 10 };
      this.marks.append(shape("circle", { cx: x, cy: y, r: 12 }), shape("text", look, String(length)));
    }
  }

  /**
   * @param {number} cell
   * @param {string} verb
   */
  #mark(cell, verb) {
    const { x, y } = this.#middle(cell);
    const cross = verb === "reject" ? `M${x - 9} ${y - 9}l18 18m0 -18l-18 18` : "";
    this.marks.append(
      shape("path", { class: `mark ${verb}`, d: this.#outline(cell, 2.5) + cross, "data-cell": cell }),
    );
  }
}
