// A 9×9 Sudoku, typed cell by cell or pasted.

import { withText } from "../../backtrail-view/page/dom.js";
import { gridText, matrix, newGrid } from "./grid.js";

export class SudokuEditor {
  /** @param {(text: string) => void} edited */
  constructor(edited) {
    this.edited = edited;
    this.rows = matrix(9, 9, (row, column) => this.#newCell(row, column));
    this.cells = this.rows.flat();
    const clear = withText("button", "Clear the grid");
    clear.addEventListener("click", () => edited(gridText(matrix(9, 9, () => "."))));
    const help = withText("p", "Type digits, with 0 or Space for a blank. Or paste a whole puzzle.");
    help.className = "note";
    this.element = document.createElement("div");
    this.element.className = "editor sudoku";
    this.element.append(newGrid("The puzzle", this.rows), help, clear);
  }

  /** @param {string} text */
  show(text) {
    const symbols = text.replace(/[\s|+,[\]-]/g, "");
    if (!/^[\d.]{81}$/.test(symbols)) return false;
    for (const [at, cell] of this.cells.entries()) cell.value = symbols[at].replace(/[0.]/, "");
    return true;
  }

  /**
   * @param {number} row
   * @param {number} column
   */
  #newCell(row, column) {
    const [cell, at] = [document.createElement("input"), 9 * row + column];
    cell.inputMode = "numeric";
    cell.autocomplete = "off";
    cell.ariaLabel = `Row ${row + 1}, column ${column + 1}`;
    cell.addEventListener("input", (event) => {
      const typed = ((event instanceof InputEvent && event.data) || cell.value).normalize("NFKC");
      // A key that is no digit leaves the cell as it was.
      const digits = /^[\d. ]$/.test(typed) ? typed : cell.value;
      cell.value = digits.match(/[1-9]/)?.[0] ?? "";
      if (digits === typed && typed) this.cells[at + 1]?.focus();
      this.#report();
    });
    cell.addEventListener("keydown", (event) => {
      if (event.key !== "Backspace" && event.key !== "Delete") return;
      event.preventDefault();
      const cleared = event.key === "Backspace" && !cell.value ? (this.cells[at - 1] ?? cell) : cell;
      cleared.value = "";
      cleared.focus();
      this.#report();
    });
    cell.addEventListener("paste", (event) => {
      const text = event.clipboardData?.getData("text") ?? "";
      if (text.trim().length < 2) return;
      event.preventDefault();
      const symbols = text.replace(/\s/g, "");
      // A row or less goes in from this cell on. Anything longer is a puzzle.
      if (!/^[\d.]{2,9}$/.test(symbols)) return this.edited(text);
      for (const [offset, target] of this.cells.slice(at, at + symbols.length).entries())
        target.value = symbols[offset].replace(/[0.]/, "");
      this.#report();
    });
    return cell;
  }

  #report() {
    this.edited(gridText(this.rows.map((row) => row.map((cell) => cell.value || "."))));
  }
}
