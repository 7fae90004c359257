// Where the tree's nodes go: each leaf in a column of its own, and a parent amid its children.

export const COLUMN = 30;
export const LEVEL = 56;

export class Layout {
  /** @param {import("./trace.js").Trace} trace */
  constructor(trace) {
    this.trace = trace;
    this.foldsDead = true;
    /** @type {Map<number, boolean>} The nodes that the user has opened or folded. */
    this.overrides = new Map();
    this.isFolded = new Uint8Array(trace.length);
    /** The place of each node that shows. It is negative until its last child has one. */
    this.xs = new Float64Array(trace.length);
    /** @type {number[]} */
    this.shown = [];
    this.width = 0;
    this.height = 0;
  }

  /** @param {number[]} inView Nodes that must show, however their ancestors are set. */
  arrange(inView) {
    const { sizes, solutions, isUnfinished, parents, depths, length } = this.trace;
    this.shown = [];
    this.width = this.height = 0;
    for (let node = 0; node < length; ) {
      const isDead = node > 0 && solutions[node] === 0 && !isUnfinished[node];
      const isFolded =
        sizes[node] > 1 &&
        (this.overrides.get(node) ?? (this.foldsDead && isDead)) &&
        !inView.some((other) => other !== node && this.trace.holds(node, other));
      this.isFolded[node] = Number(isFolded);
      this.shown.push(node);
      this.xs[node] = -1;
      this.height = Math.max(this.height, depths[node] * LEVEL);
      if (isFolded || sizes[node] === 1) {
        this.xs[node] = this.width;
        this.width += COLUMN;
      }
      node += isFolded ? sizes[node] : 1;
    }
    // Going backwards, a node's last child comes first, and its first child just before itself.
    for (let at = this.shown.length - 1; at > 0; at--) {
      const node = this.shown[at];
      const parent = parents[node];
      if (this.xs[parent] < 0) this.xs[parent] = this.xs[node];
      if (node === parent + 1) this.xs[parent] = (this.xs[parent] + this.xs[node]) / 2;
    }
    this.width -= COLUMN;
  }

  /** @param {number} node Gives the node itself if it shows, or else the folded one that hides it. */
  showing(node) {
    let shown = node;
    for (let at = node; at >= 0; at = this.trace.parents[at]) if (this.isFolded[at]) shown = at;
    return shown;
  }

  /** @param {number} node */
  y(node) {
    return this.trace.depths[node] * LEVEL;
  }
}
