// What the camera keeps still, and in view, as the tree's layout changes.

export class Framing {
  /**
   * @param {import("./layout.js").Layout} layout
   * @param {import("./camera.js").Camera} camera
   */
  constructor(layout, camera) {
    this.layout = layout;
    this.camera = camera;
  }

  /** @param {number} node */
  place(node) {
    return { node, ...this.camera.toScreen(this.layout.xs[node], this.layout.y(node)) };
  }

  /**
   * Lays the tree out again around the focus or, if that is out of sight, around the middle of the view.
   * @param {number[]} inView
   * @param {number} focus
   * @param {{node: number, x: number, y: number}[]} onScreen
   */
  rearrange(inView, focus, onScreen) {
    const { layout, camera } = this;
    const offCentre = (/** @type {{x: number, y: number}} */ { x, y }) =>
      Math.hypot(x - camera.width / 2, y - camera.height / 2);
    let anchor = this.place(layout.showing(focus));
    if (!camera.sees(anchor)) {
      const nearest = onScreen.reduce((best, at) => (offCentre(at) < offCentre(best) ? at : best), anchor);
      anchor = this.place(nearest.node);
    }
    const width = layout.width;
    layout.arrange(inView);
    if (layout.width < width / 2) camera.loosen(layout.width);
    const moved = this.place(layout.showing(anchor.node));
    camera.shift({ x: anchor.x - moved.x, y: anchor.y - moved.y });
  }

  /** If no node or edge is in view, brings in the nearest. */
  keepInSight() {
    const { layout, camera } = this;
    let least = { x: Infinity, y: Infinity };
    for (const node of layout.shown) {
      const [end, start] = [this.place(node), this.place(Math.max(0, layout.trace.parents[node]))];
      // An edge may be many screens long, and the user may pan along it.
      const along = Math.max(0, Math.min(1, (camera.width / 2 - start.x) / (end.x - start.x) || 0));
      const midway = { x: start.x + along * (end.x - start.x), y: start.y + along * (end.y - start.y) };
      for (const shift of [camera.shiftToShow(end), camera.shiftToShow(midway)]) {
        if (Math.hypot(shift.x, shift.y) < Math.hypot(least.x, least.y)) least = shift;
      }
      if (least.x === 0 && least.y === 0) return;
    }
    camera.shift(least);
  }
}
