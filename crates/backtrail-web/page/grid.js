// What the editors of Sudokus and mazes share.

/**
 * An editor draws a field's text, and gives each edit back as text.
 * @typedef {object} Editor
 * @property {HTMLElement} element
 * @property {(text: string) => boolean} show Returns false if the text is not one that it can draw.
 */

/** @type {Record<string, [rows: number, columns: number]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * A table of controls that is one stop for Tab, and in which the arrow keys move.
 * @param {string} label
 * @param {HTMLElement[][]} cells
 */
export function newGrid(label, cells) {
  const table = document.createElement("table");
  table.role = "grid";
  table.ariaLabel = label;
  let stop = cells[0][0];
  for (const [row, line] of cells.entries()) {
    const tableRow = table.insertRow();
    for (const [column, cell] of line.entries()) {
      tableRow.insertCell().append(cell);
      cell.tabIndex = cell === stop ? 0 : -1;
      cell.addEventListener("focus", () => {
        stop.tabIndex = -1;
        stop = cell;
        stop.tabIndex = 0;
      });
      cell.addEventListener("keydown", (event) => {
        if (!ARROWS[event.key] || event.altKey || event.metaKey) return;
        const [down, right] = ARROWS[event.key];
        event.preventDefault();
        cells[row + down]?.[column + right]?.focus();
      });
    }
  }
  return table;
}

/**
 * @template T
 * @param {number} rows
 * @param {number} columns
 * @param {(row: number, column: number) => T} cell
 */
export function matrix(rows, columns, cell) {
  return Array.from({ length: rows }, (_, row) =>
    Array.from({ length: columns }, (_, column) => cell(row, column)),
  );
}

/** @param {string[][]} symbols */
export const gridText = (symbols) => symbols.map((row) => row.join("")).join("\n");
