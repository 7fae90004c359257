// The recording, as a tree and as a list of steps. A node is its number in the order of the search.

/**
 * @typedef {object} BoardAnimation The board at each node that was not rejected. See `animation.rs`.
 * @property {number} rows
 * @property {number} columns
 * @property {number} cellWidth
 * @property {number} cellHeight
 * @property {boolean} isPathThin
 * @property {boolean} isPathNumbered
 * @property {string} below
 * @property {string} above
 * @property {string[]} colours
 * @property {Scene | null} network
 * @property {string[]} texts
 * @property {number[]} frames
 *
 * @typedef {object} Scene The graph whose vertices the cells are. See `network.rs`.
 * @property {[number, number]} size
 * @property {[name: string, middle: [number, number]][]} vertices
 * @property {[from: number, to: number, outline: string][]} edges
 * @property {boolean} isDirected
 * @property {number} radius
 * @property {number} nameDrop
 * @property {string[]} colours
 *
 * @typedef {object} Recording See `record.rs`.
 * @property {string} title
 * @property {string[]} notes
 * @property {string | null} costName Only a search for the best has one.
 * @property {string | null} startingBound
 * @property {boolean} testsLast Whether invalid choices are made too.
 * @property {"complete" | "enough" | "cut" | "stopped"} ending
 * @property {number[]} depths
 * @property {number[]} fates
 * @property {number[]} labels
 * @property {([number, number] | null)[]} cells
 * @property {number[]} details
 * @property {([number, number] | null)[]} culprits
 * @property {number[][]} forced
 * @property {number[]} improvements
 * @property {number[]} cutOff
 * @property {string[]} texts
 * @property {BoardAnimation | null} animation
 *
 * @typedef {"start" | "try" | "reject" | "make" | "prune" | "solution" | "undo" | "end"} Verb
 * @typedef {[cell: [number, number], look: string]} Mark A cell that a step is about.
 */

const ENTERED = 0;
export const SOLUTION = 1;
export const REJECTED = 2;
export const PRUNED = 3;

/**
 * @param {string} packed
 * @returns {Promise<Recording>}
 */
export function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (byte) => byte.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

export class Trace {
  /** @param {Recording} recording */
  constructor(recording) {
    this.recording = recording;
    this.depths = recording.depths;
    this.fates = recording.fates;
    this.length = this.depths.length;
    this.parents = new Int32Array(this.length).fill(-1);
    /** The nodes in each subtree, which follow its root, and the solutions and pruned ones among them. */
    this.sizes = new Int32Array(this.length).fill(1);
    this.solutions = Int32Array.from(this.fates, (fate) => Number(fate === SOLUTION));
    this.pruned = Int32Array.from(this.fates, (fate) => Number(fate === PRUNED));
    this.hasValidChild = new Uint8Array(this.length);
    /** Whether the trace ends before the subtree does, so that it may hold more. */
    this.isUnfinished = new Uint8Array(this.length);
    this.firstSteps = new Int32Array(this.length);
    /** The pruned choices that were never made, because they ended their parent's choices. */
    this.cutOff = new Set(recording.cutOff);
    /** @type {Verb[]} */
    this.verbs = [];
    /** @type {number[]} */
    this.nodes = [];
    this.#listSteps();
    this.deepest = this.depths.reduce((most, depth) => Math.max(most, depth));
    for (let node = this.length - 1; node > 0; node--) {
      const parent = this.parents[node];
      this.sizes[parent] += this.sizes[node];
      this.solutions[parent] += this.solutions[node];
      this.pruned[parent] += this.pruned[node];
      if (this.fates[node] !== REJECTED) this.hasValidChild[parent] = 1;
    }
  }

  #listSteps() {
    const open = [0];
    const add = (/** @type {Verb} */ verb, /** @type {number} */ node) => {
      this.verbs.push(verb);
      this.nodes.push(node);
    };
    const retreatTo = (/** @type {number} */ depth) => {
      for (const node of open.splice(depth).reverse()) add("undo", node);
    };
    add("start", 0);
    for (const [node, fate] of this.fates.entries()) {
      if (node > 0) {
        retreatTo(this.depths[node]);
        this.parents[node] = open[open.length - 1];
        this.firstSteps[node] = this.verbs.length;
        add("try", node);
        if (fate === REJECTED) add("reject", node);
        if (this.isMade(node)) {
          add("make", node);
          open.push(node);
        }
      }
      if (fate === SOLUTION) add("solution", node);
      if (fate === PRUNED) add("prune", node);
    }
    if (this.recording.ending === "complete") {
      retreatTo(1);
      add("end", this.bestBefore(this.length) ?? 0);
    } else {
      for (const node of open) this.isUnfinished[node] = 1;
    }
  }

  /** @param {number} node */
  label(node) {
    return this.recording.texts[this.recording.labels[node]];
  }

  /**
   * @param {Verb | "node"} verb
   * @param {number} node
   * @returns {Mark[]}
   */
  marks(verb, node) {
    const [cell, culprit] = [this.recording.cells[node], this.recording.culprits[node]];
    const look = verb === "node" && this.fates[node] === REJECTED ? "reject" : verb;
    const fails = look === "reject" || (["make", "node"].includes(verb) && this.isDeadEnd(node));
    /** @type {Mark[]} */
    const marks = cell && !["solution", "end"].includes(verb) ? [[cell, look]] : [];
    return culprit && fails ? [...marks, [culprit, "culprit"]] : marks;
  }

  /** @param {number} node Gives a solution's cost, a pruned node's bound, or why another may fail. */
  detail(node) {
    return this.recording.texts[this.recording.details[node]];
  }

  /** @param {number} solution Gives its cost with the name, in a search for the best. */
  cost(solution) {
    return `${this.recording.costName} ${this.detail(solution)}`;
  }

  /** @param {number} node Gives the moves that its choice forced. */
  forced(node) {
    return this.recording.forced[node].map((text) => this.recording.texts[text]);
  }

  /** @param {number} node Gives the best solution that the search met before it, if there is one. */
  bestBefore(node) {
    return this.recording.improvements.findLast((solution) => solution < node);
  }

  /** @param {number} node Whether it is a solution that another beats or came before, in a search for the best. */
  isBeaten(node) {
    const { costName, improvements } = this.recording;
    return costName !== null && this.fates[node] === SOLUTION && node !== improvements.at(-1);
  }

  /** @param {number} node */
  isMade(node) {
    return this.fates[node] !== REJECTED && !this.cutOff.has(node);
  }

  /** @param {number} node Whether it was entered, and is no solution, not pruned, and no way on. */
  isDeadEnd(node) {
    return this.fates[node] === ENTERED && !this.hasValidChild[node] && !this.isUnfinished[node];
  }

  /**
   * @param {number} ancestor
   * @param {number} node
   */
  holds(ancestor, node) {
    return ancestor <= node && node < ancestor + this.sizes[ancestor];
  }

  /** @param {number} step Gives the node whose state the problem is in, or at the end the best. */
  stateAt(step) {
    const node = this.nodes[step];
    return ["try", "undo"].includes(this.verbs[step]) || !this.isMade(node) ? this.parents[node] : node;
  }
}
