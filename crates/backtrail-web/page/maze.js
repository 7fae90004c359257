// A maze, drawn with a pointer or the keyboard.

import { element } from "../../backtrail-view/page/dom.js";
import { gridText, matrix, newGrid } from "./grid.js";

/** Beyond so many rows or columns, a square is too small to hit. */
const LONGEST_SIDE = 30;

/** @type {Record<string, string>} */
const SQUARES = { "#": "wall", ".": "open", S: "start", E: "goal" };

export class MazeEditor {
  /** @param {(text: string) => void} edited */
  constructor(edited) {
    this.edited = edited;
    /** @type {string[][]} */
    this.symbols = [];
    /** @type {HTMLElement[][]} */
    this.buttons = [];
    /** What the pointer draws while it is down, and where it last was. */
    this.stroke = /** @type {{symbol: string, x: number, y: number} | null} */ (null);
    this.board = document.createElement("div");
    this.element = document.createElement("div");
    this.element.className = "editor maze";
    this.element.append(this.board, element("maze-tools", HTMLTemplateElement).content.cloneNode(true));
    this.sides = [this.#control("#rows"), this.#control("#columns")];
    for (const side of this.sides) {
      side.max = String(LONGEST_SIDE);
      side.addEventListener("change", () => this.#resize());
    }
    this.#control("#clear-walls").addEventListener("click", () =>
      edited(gridText(this.symbols).replaceAll("#", ".")),
    );
    this.board.addEventListener("pointerdown", (event) => {
      const square = this.#squareAt(event.clientX, event.clientY);
      if (event.button !== 0 || !square) return;
      this.stroke = { symbol: this.#symbolFor(...square), x: event.clientX, y: event.clientY };
      this.board.setPointerCapture(event.pointerId);
      this.#drag(event);
    });
    this.board.addEventListener("pointermove", (event) => this.#drag(event));
    this.board.addEventListener("lostpointercapture", () => {
      this.stroke = null;
    });
  }

  /** @param {string} text */
  show(text) {
    const lines = text.trimEnd().split("\n");
    const [rows, columns] = [lines.length, lines[0].length];
    if (Math.min(rows, columns) < 2 || Math.max(rows, columns) > LONGEST_SIDE) return false;
    if (lines.some((line) => line.length !== columns)) return false;
    if (!/^(SE|ES)$/.test(lines.join("").replace(/[#.]/g, ""))) return false;
    if (rows !== this.symbols.length || columns !== this.symbols[0].length) {
      this.buttons = matrix(rows, columns, (row, column) => this.#newSquare(row, column));
      this.board.replaceChildren(newGrid("The maze", this.buttons));
      this.board.style.setProperty("--shape", String(columns / rows));
    }
    [this.sides[0].valueAsNumber, this.sides[1].valueAsNumber] = [rows, columns];
    this.symbols = lines.map((line) => [...line]);
    for (const [row, line] of this.buttons.entries()) {
      for (const [column, button] of line.entries()) {
        button.className = SQUARES[this.symbols[row][column]];
        button.ariaLabel = `Row ${row + 1}, column ${column + 1}: ${button.className}`;
      }
    }
    return true;
  }

  /** @param {string} selector */
  #control(selector) {
    return /** @type {HTMLInputElement} */ (this.element.querySelector(selector));
  }

  /**
   * @param {number} row
   * @param {number} column
   */
  #newSquare(row, column) {
    const button = document.createElement("button");
    /** @param {string} symbol */
    const draw = (symbol) => this.#put(row, column, symbol) && this.edited(gridText(this.symbols));
    // A click with no count comes from a key or a screen reader. A pointer has drawn already.
    button.addEventListener("click", (event) => event.detail === 0 && draw(this.#symbolFor(row, column)));
    button.addEventListener("keydown", ({ key, ctrlKey, metaKey, altKey }) => {
      if (/^[se]$/i.test(key) && !(ctrlKey || metaKey || altKey)) draw(key.toUpperCase());
    });
    return button;
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {[row: number, column: number] | null}
   */
  #squareAt(x, y) {
    const { left, top, width, height } = this.board.getBoundingClientRect();
    const row = Math.floor(((y - top) / height) * this.symbols.length);
    const column = Math.floor(((x - left) / width) * this.symbols[0].length);
    return this.symbols[row]?.[column] ? [row, column] : null;
  }

  /**
   * A stroke that begins on a wall erases, and one that begins on an end moves it.
   * @param {number} row
   * @param {number} column
   */
  #symbolFor(row, column) {
    const [symbol, tool] = [this.symbols[row][column], this.#control(":checked").value];
    if (symbol === "S" || symbol === "E") return symbol;
    return symbol === "#" && tool === "#" ? "." : tool;
  }

  /** @param {PointerEvent} event */
  #drag({ type, clientX, clientY }) {
    if (!this.stroke) return;
    const { symbol, x, y } = this.stroke;
    const isEnd = symbol === "S" || symbol === "E";
    // A quick pointer skips squares, which would leave gaps in a wall.
    const steps = isEnd ? 1 : Math.ceil(Math.hypot(clientX - x, clientY - y) / 4) + 1;
    let isChanged = false;
    for (let step = 1; step <= steps; step++) {
      const square = this.#squareAt(x + ((clientX - x) * step) / steps, y + ((clientY - y) * step) / steps);
      // An end that is dragged across a wall leaves it standing.
      const isBlocked =
        isEnd && type === "pointermove" && square && this.symbols[square[0]][square[1]] === "#";
      if (square && !isBlocked && this.#put(...square, symbol)) isChanged = true;
    }
    this.stroke = { symbol, x: clientX, y: clientY };
    if (isChanged) this.edited(gridText(this.symbols));
  }

  /**
   * Returns whether anything changed. The start and the goal are moved, and never drawn over.
   * @param {number} row
   * @param {number} column
   * @param {string} symbol
   */
  #put(row, column, symbol) {
    if (["S", "E", symbol].includes(this.symbols[row][column])) return false;
    if (symbol === "S" || symbol === "E")
      this.symbols = this.symbols.map((line) => line.map((old) => (old === symbol ? "." : old)));
    this.symbols[row][column] = symbol;
    return true;
  }

  #resize() {
    if (!this.sides.every((side) => side.reportValidity())) return;
    const [rows, columns] = this.sides.map((side) => side.valueAsNumber);
    const symbols = matrix(rows, columns, (row, column) => this.symbols[row]?.[column] ?? ".");
    // An end that is cut off goes to the last square, or the one before it if the other end is there.
    for (const end of ["E", "S"]) {
      const last = symbols[rows - 1];
      if (!symbols.flat().includes(end)) last[columns - (/[SE]/.test(last[columns - 1]) ? 2 : 1)] = end;
    }
    this.edited(gridText(symbols));
  }
}
