// What the cells hold, and where the path runs, at each node of the search.

import { REJECTED } from "./trace.js";

const TONES = ["faint", "given", "chosen", "blocked", ...Array(256).fill("piece")];

/** @typedef {{cell: number, length: number, before: Link | null}} Link The end of a path. */

export class States {
  /**
   * @param {import("./trace.js").BoardAnimation} animation
   * @param {number[]} fates
   */
  constructor(animation, fates) {
    this.animation = animation;
    /** Each cell's text and tone, as one number. */
    this.cells = new Int32Array(animation.rows * animation.columns);
    /** @type {number[]} A cell, and what to XOR it with, so that a change also undoes itself. */
    this.changes = [];
    /** @type {number[]} By node: how many of the changes lead to it. */
    this.changesUpTo = [];
    /** @type {(Link | null)[]} */
    this.paths = [];
    this.#read(fates);
    this.applied = this.changes.length;
  }

  /** @param {number[]} fates */
  #read(fates) {
    let at = 0;
    const next = () => this.animation.frames[at++];
    const nextCell = () => next() * this.animation.columns + next();
    /** @type {Link[]} */
    const path = [];
    for (const fate of fates) {
      if (fate !== REJECTED) {
        for (let left = next(); left > 0; left--) {
          const [cell, content] = [nextCell(), next() * TONES.length + next()];
          this.changes.push(cell, this.cells[cell] ^ content);
          this.cells[cell] = content;
        }
        path.length = next();
        for (let left = next(); left > 0; left--) {
          path.push({ cell: nextCell(), length: path.length + 1, before: path.at(-1) ?? null });
        }
      }
      this.changesUpTo.push(this.changes.length);
      this.paths.push(path.at(-1) ?? null);
    }
  }

  /** @param {number} node The node whose state the cells are to hold. */
  moveTo(node) {
    const wanted = this.changesUpTo[node];
    for (let next = Math.min(wanted, this.applied); next < Math.max(wanted, this.applied); next += 2) {
      this.cells[this.changes[next]] ^= this.changes[next + 1];
    }
    this.applied = wanted;
  }

  /** @param {number} cell */
  tone(cell) {
    return TONES[this.cells[cell] % TONES.length];
  }

  /** @param {number} cell Gives the number of its piece, which is negative if it has none. */
  piece(cell) {
    return (this.cells[cell] % TONES.length) - TONES.indexOf("piece");
  }

  /** @param {number} cell */
  text(cell) {
    return this.animation.texts[Math.floor(this.cells[cell] / TONES.length)];
  }
}
