// The tree, on a canvas. What the search has yet to reach is faint.

import { Camera } from "./camera.js";
import { colour, freshPen } from "./dom.js";
import { Framing } from "./framing.js";
import { drawLabels, isShortLabel } from "./labels.js";
import { COLUMN, Layout, LEVEL } from "./layout.js";
import { PRUNED, REJECTED, SOLUTION } from "./trace.js";

/** The outline of each kind of node, as the corners of a polygon of radius 1, and its colour. */
const SHAPES = {
  choice: { ink: "accent", corners: [] },
  solution: { ink: "good", corners: [0, -1.5, 1.3, 0, 0, 1.5, -1.3, 0] },
  beaten: { ink: "good", corners: [0, -1.3, 1.1, 0, 0, 1.3, -1.1, 0, 0, -1.3] },
  rejected: { ink: "bad", corners: [] },
  deadEnd: { ink: "bad", corners: [-0.9, -0.9, 0.9, -0.9, 0.9, 0.9, -0.9, 0.9] },
  pruned: { ink: "faint", corners: [-1.2, -0.4, 1.2, -0.4, 1.2, 0.4, -1.2, 0.4] },
  foldedPruned: { ink: "faint", corners: [0, -1, 1.4, 1.6, -1.4, 1.6] },
  folded: { ink: "bad", corners: [0, -1, 1.4, 1.6, -1.4, 1.6] },
};
const RADIUS = 7;

export class Tree {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {import("./trace.js").Trace} trace
   * @param {() => void} redraw
   * @param {(node: number) => void} select
   */
  constructor(canvas, trace, redraw, select) {
    this.canvas = canvas;
    this.trace = trace;
    this.layout = new Layout(trace);
    /** @type {{node: number, x: number, y: number}[]} What was last drawn. */
    this.onScreen = [];
    this.selected = -1;
    this.focus = 0;
    this.camera = new Camera(canvas, redraw, (x, y) => {
      const node = this.#nearest(x, y);
      if (node < 0) return;
      // One click opens a subtree, and a second one on the same node folds it again.
      if (this.layout.isFolded[node] || node === this.selected) this.toggle(node);
      select(node);
    });
    this.framing = new Framing(this.layout, this.camera);
  }

  /** @param {number} node Whether it is a dead subtree. */
  canFold(node) {
    const { sizes, solutions, isUnfinished } = this.trace;
    return sizes[node] > 1 && solutions[node] === 0 && !isUnfinished[node];
  }

  /** @param {number} node */
  toggle(node) {
    if (this.canFold(node)) this.layout.overrides.set(node, !this.layout.isFolded[node]);
  }

  /** @param {boolean} foldsDead */
  foldAll(foldsDead) {
    this.layout.foldsDead = foldsDead;
    this.layout.overrides.clear();
    this.camera.isHeld = true;
  }

  /** @param {number} factor */
  zoom(factor) {
    const focus = this.framing.place(this.focus);
    if (this.camera.sees(focus)) this.camera.zoom(factor, focus.x, focus.y);
    else this.camera.zoom(factor);
  }

  /**
   * @param {number} step
   * @param {number} selected Negative for none.
   */
  draw(step, selected) {
    const { layout, trace, camera, framing } = this;
    const current = trace.nodes[step];
    const focus = selected < 0 ? current : selected;
    // A node that has just been entered shows its choices.
    const isEntered = trace.stateAt(step) === current && trace.sizes[current] > 1;
    const hidesCurrent = layout.overrides.get(selected) && trace.holds(selected, current);
    const inView = hidesCurrent ? [focus] : [isEntered ? current + 1 : current, focus];
    camera.measure();
    framing.rearrange(inView, focus, this.onScreen);
    camera.aim(layout, { x: layout.xs[focus], y: layout.y(focus) });
    const isLost = !camera.sees(framing.place(focus));
    if (isLost && (selected !== this.selected || camera.mode !== "free"))
      camera.shift(camera.shiftToShow(framing.place(focus)));
    else if (isLost) framing.keepInSight();
    [this.selected, this.focus] = [selected, focus];

    const pen = freshPen(this.canvas);
    const radius = RADIUS * Math.max(0.25, Math.min(1.3, camera.scale, camera.scale * camera.stretch));
    const edges = this.#collect(focus);
    for (const isReached of [false, true]) {
      const isWanted = (/** @type {{node: number}} */ { node }) =>
        trace.firstSteps[node] <= step === isReached;
      pen.globalAlpha = isReached ? 1 : 0.3;
      this.#drawEdges(pen, edges.filter(isWanted), "line", 1.2);
      if (isReached)
        this.#drawEdges(
          pen,
          edges.filter(({ node }) => trace.holds(node, focus)),
          "ink",
          3,
        );
      this.#drawNodes(pen, this.onScreen.filter(isWanted), radius);
    }
    const { x, y } = this.framing.place(focus);
    pen.strokeStyle = colour("ink");
    pen.lineWidth = 2;
    pen.beginPath();
    pen.arc(x, y, radius + 7, 0, 2 * Math.PI);
    pen.stroke();
    this.#drawLabels(pen, step, focus, radius);
  }

  /**
   * Finds the nodes on screen, with one to a pixel or so, and returns those whose edges may be.
   * @param {number} focus
   */
  #collect(focus) {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    const taken = new Uint8Array((width + 2) * (height + 2));
    const edges = [];
    this.onScreen = [];
    for (const node of this.layout.shown) {
      const place = this.framing.place(node);
      const above = node > 0 ? this.framing.place(this.trace.parents[node]) : place;
      const { x, y } = place;
      if (Math.max(x, above.x) < 0 || Math.min(x, above.x) > width || y < 0 || above.y > height) continue;
      const pixel = (Math.min(y, height) >> 1) * (width + 2) + (Math.max(0, Math.min(x, width)) >> 1);
      const isInside = x >= 0 && x <= width && y <= height;
      const rank = this.trace.holds(node, focus) ? 3 : this.trace.fates[node] === SOLUTION ? 2 : 1;
      if (isInside && taken[pixel] >= rank) continue;
      if (isInside) {
        taken[pixel] = rank;
        this.onScreen.push(place);
      }
      edges.push({ ...place, above });
    }
    return edges;
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {{x: number, y: number, above: {x: number, y: number}}[]} edges
   * @param {string} ink
   * @param {number} width
   */
  #drawEdges(pen, edges, ink, width) {
    pen.strokeStyle = colour(ink);
    pen.lineWidth = edges.length > 2000 ? 1 : width;
    for (const { x, y, above } of edges) {
      pen.beginPath();
      pen.moveTo(above.x, above.y);
      pen.lineTo(x, y);
      pen.stroke();
    }
  }

  /** @param {number} node */
  #shape(node) {
    const fate = this.trace.fates[node];
    if (this.layout.isFolded[node]) return this.trace.pruned[node] > 0 ? SHAPES.foldedPruned : SHAPES.folded;
    if (fate === SOLUTION) return this.trace.isBeaten(node) ? SHAPES.beaten : SHAPES.solution;
    if (fate === REJECTED) return SHAPES.rejected;
    if (fate === PRUNED) return SHAPES.pruned;
    return this.trace.isDeadEnd(node) ? SHAPES.deadEnd : SHAPES.choice;
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {{node: number, x: number, y: number}[]} places
   * @param {number} radius
   */
  #drawNodes(pen, places, radius) {
    pen.lineWidth = Math.max(1, radius / 3.5);
    for (const kind of Object.values(SHAPES).reverse()) {
      pen.fillStyle = pen.strokeStyle = colour(kind.ink);
      for (const { x, y } of places.filter(({ node }) => this.#shape(node) === kind)) {
        pen.beginPath();
        if (kind === SHAPES.rejected) {
          for (const arm of [0.65 * radius, -0.65 * radius]) {
            pen.moveTo(x - arm, y - Math.abs(arm));
            pen.lineTo(x + arm, y + Math.abs(arm));
          }
          pen.stroke();
          continue;
        }
        if (kind === SHAPES.choice) pen.arc(x, y, radius, 0, 2 * Math.PI);
        for (let at = 0; at < kind.corners.length; at += 2) {
          pen.lineTo(x + radius * kind.corners[at], y + radius * kind.corners[at + 1]);
        }
        if (kind === SHAPES.beaten) pen.stroke();
        else pen.fill();
      }
    }
  }

  /**
   * Short labels go by every node, where there is room, and others along the path alone.
   * In a search for the best, each solution has its cost below it.
   * @param {CanvasRenderingContext2D} pen
   * @param {number} step
   * @param {number} focus
   * @param {number} radius
   */
  #drawLabels(pen, step, focus, radius) {
    const { trace, layout, camera } = this;
    const level = LEVEL * camera.scale * camera.stretch;
    if (level < 16) return;
    /** @type {import("./labels.js").Label[]} */
    const labels = [];
    const add = (/** @type {import("./labels.js").Label} */ label) =>
      label.isOnPath ? labels.unshift(label) : labels.push(label);
    for (const { node, x, y } of this.onScreen) {
      const text = trace.label(node);
      const isOnPath = trace.holds(node, focus);
      const isShort = isShortLabel(text) && camera.scale * COLUMN >= 20;
      const isReached = trace.firstSteps[node] <= step;
      const gap = radius + (node === focus ? 10 : 4);
      const hasCost = trace.recording.costName !== null && trace.fates[node] === SOLUTION;
      if (hasCost && isReached) add({ text: trace.cost(node), isOnPath, x, y: y + gap + 12, side: 0 });
      if (!isOnPath && !(isShort && isReached)) continue;
      // Beside a node, a label keeps clear of the edge from its parent. A long one runs between two levels.
      const side = layout.xs[trace.parents[node]] > layout.xs[node] ? -1 : 1;
      const rise = isShort ? 9 : Math.min(level / 2, radius + 16);
      const isTip = trace.sizes[node] === 1 || layout.isFolded[node] || node === focus;
      if (isShort && isTip && !hasCost) add({ text, isOnPath, x, y: y + gap + 10, side: 0 });
      else add({ text, isOnPath, x: x + side * gap, y: y - rise, side });
    }
    drawLabels(pen, labels);
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  #nearest(x, y) {
    let best = { node: -1, distance: 22 };
    for (const place of this.onScreen) {
      const distance = Math.hypot(place.x - x, place.y - y);
      if (distance < best.distance) best = { node: place.node, distance };
    }
    return best.node;
  }
}
