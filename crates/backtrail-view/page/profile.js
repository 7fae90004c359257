// Where the work went: by depth in a table, and by subtree in an icicle.

import { colour, freshPen, spelt, withText } from "./dom.js";
import { PRUNED, REJECTED, SOLUTION } from "./trace.js";

const MOST_ROWS = 100;
const TALLEST_BAR = 34;

/**
 * @param {HTMLElement} body
 * @param {import("./trace.js").Trace} trace
 */
export function fillDepths(body, trace) {
  const span = Math.ceil((trace.deepest + 1) / MOST_ROWS);
  const rows = Array.from({ length: Math.floor(trace.deepest / span) + 1 }, () => [0, 0, 0, 0, 0]);
  for (const [node, fate] of trace.fates.entries()) {
    const row = rows[Math.floor(trace.depths[node] / span)];
    row[0] += Number(trace.isMade(node));
    row[1] += Number(fate === REJECTED);
    row[2] += Number(trace.isDeadEnd(node));
    row[3] += Number(fate === PRUNED);
    row[4] += Number(fate === SOLUTION);
  }
  if (trace.pruned[0] === 0) for (const row of rows) row.splice(3, 1);
  const most = rows[0].map((_, column) => Math.max(1, ...rows.map((row) => row[column])));
  for (const [number, counts] of rows.entries()) {
    const line = body.appendChild(document.createElement("tr"));
    const [first, last] = [number * span, Math.min(trace.deepest, (number + 1) * span - 1)];
    line.append(withText("th", first === last ? spelt(first) : `${spelt(first)}–${spelt(last)}`));
    for (const [column, count] of counts.entries()) {
      const cell = line.appendChild(withText("td", spelt(count)));
      cell.style.setProperty("--share", `${(100 * count) / most[column]}%`);
    }
  }
}

export class Icicle {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {import("./trace.js").Trace} trace
   * @param {(node: number) => void} select
   */
  constructor(canvas, trace, select) {
    this.canvas = canvas;
    this.trace = trace;
    /** The node whose subtree fills the width. */
    this.top = 0;
    canvas.addEventListener("click", ({ offsetX, offsetY }) => {
      const depth = trace.depths[this.top] + Math.floor(offsetY / this.#barHeight());
      let node = this.top + Math.floor((offsetX / canvas.clientWidth) * trace.sizes[this.top]);
      while (trace.depths[node] > depth) node = trace.parents[node];
      if (trace.depths[node] !== depth) return;
      if (trace.sizes[node] > 1) this.top = node;
      select(node);
    });
  }

  widen() {
    this.top = Math.max(0, this.trace.parents[this.top]);
  }

  #barHeight() {
    const levels = this.trace.deepest - this.trace.depths[this.top] + 1;
    return Math.min(TALLEST_BAR, this.canvas.clientHeight / levels);
  }

  /** @param {number} current The node to point at. */
  draw(current) {
    const { trace, top } = this;
    const pen = freshPen(this.canvas);
    const [unit, height] = [this.canvas.clientWidth / trace.sizes[top], this.#barHeight()];
    const [accent, faint, line, paper, ink] = ["accent", "faint", "line", "paper", "ink"].map(colour);
    const gap = height > 4 ? 1 : 0;
    pen.strokeStyle = line;
    for (let node = top; node < top + trace.sizes[top]; node++) {
      const [x, y] = [(node - top) * unit, (trace.depths[node] - trace.depths[top]) * height];
      const [width, isLive] = [trace.sizes[node] * unit, trace.solutions[node] > 0];
      // Of the bars within one pixel, one is enough.
      if (Math.floor(x) === Math.floor(x + width) || Math.floor(y) === Math.floor(y + height)) continue;
      const isPruned = trace.fates[node] === PRUNED;
      pen.fillStyle = isLive ? accent : isPruned ? faint : line;
      if (isLive || isPruned || width < 4 || gap === 0)
        pen.fillRect(x, y, Math.max(1, width - gap), Math.max(1, height - gap));
      else pen.strokeRect(x + 0.5, y + 0.5, width - 2, height - 2);
      if (height < 14 || width < 20) continue;
      const label = node === 0 ? "root" : trace.label(node);
      const fits = (/** @type {string} */ text) => pen.measureText(text).width < width - 8;
      pen.fillStyle = isLive || isPruned ? paper : ink;
      pen.fillText([`${label} · ${spelt(trace.sizes[node])}`, label].find(fits) ?? "", x + 4, y + height / 2);
    }
    pen.fillStyle = colour("bad");
    if (trace.holds(top, current)) pen.fillRect((current - top) * unit, 0, 2, this.canvas.clientHeight);
  }
}
