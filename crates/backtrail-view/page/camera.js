// Zoom and pan, by wheel, drag and pinch.

const MARGIN = 36;
const LARGEST_SCALE = 3;

/** Following the search, it stays near enough for nodes to be told apart. */
const FOLLOWING_SCALES = { least: 0.7, most: 1.6 };

export class Camera {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {() => void} redraw
   * @param {(x: number, y: number) => void} tap
   */
  constructor(canvas, redraw, tap) {
    this.canvas = canvas;
    this.redraw = redraw;
    /** @type {"follow" | "fit" | "free"} */
    this.mode = "follow";
    /** A point of the tree is on screen at this offset, after scaling. */
    this.x = this.y = 0;
    this.width = this.height = 0;
    this.scale = 1;
    /** Fitting a wide or deep tree squeezes one way more than the other. */
    this.stretch = 1;
    /** Whether it waits for the next step before it follows or fits again. */
    this.isHeld = false;

    /** @type {Map<number, {x: number, y: number}>} */
    const fingers = new Map();
    let travel = 0;
    canvas.addEventListener("pointerdown", (event) => {
      canvas.setPointerCapture(event.pointerId);
      fingers.set(event.pointerId, { x: event.offsetX, y: event.offsetY });
      travel = fingers.size > 1 ? Infinity : 0;
    });
    canvas.addEventListener("pointermove", ({ pointerId, offsetX: x, offsetY: y }) => {
      const from = fingers.get(pointerId);
      if (!from) return;
      const other = [...fingers.values()].find((finger) => finger !== from);
      fingers.set(pointerId, { x, y });
      travel += Math.hypot(x - from.x, y - from.y);
      if (other) {
        const apart = Math.hypot(from.x - other.x, from.y - other.y);
        this.zoom(Math.hypot(x - other.x, y - other.y) / Math.max(apart, 1), other.x, other.y);
      } else if (travel > 4) {
        this.pan(x - from.x, y - from.y);
      }
    });
    canvas.addEventListener("pointercancel", (event) => fingers.delete(event.pointerId));
    canvas.addEventListener("pointerup", (event) => {
      if (fingers.delete(event.pointerId) && travel <= 4) tap(event.offsetX, event.offsetY);
    });
    canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.zoom(Math.exp(-Math.max(-200, Math.min(200, event.deltaY)) / 400), event.offsetX, event.offsetY);
    });
  }

  /** @param {"follow" | "fit" | "free"} mode */
  set(mode) {
    this.mode = mode;
    this.isHeld = false;
    this.redraw();
  }

  /**
   * @param {number} right
   * @param {number} down
   */
  pan(right, down) {
    this.shift({ x: right, y: down });
    this.set("free");
  }

  /** @param {{x: number, y: number}} by */
  shift(by) {
    this.x += by.x;
    this.y += by.y;
  }

  /** @param {{x: number, y: number}} point Gives the least shift that brings it well into view. */
  shiftToShow({ x, y }) {
    const inside = (/** @type {number} */ at, /** @type {number} */ room) =>
      Math.max(MARGIN / 2, Math.min(room - MARGIN / 2, at));
    return { x: inside(x, this.width) - x, y: inside(y, this.height) - y };
  }

  /** @param {number} width Undoes a squeeze that a tree of this width has no need of. */
  loosen(width) {
    const down = this.scale * this.stretch;
    const fitting = (this.width - 2 * MARGIN) / Math.max(width, 1);
    this.scale = Math.max(this.scale, Math.min(down, fitting));
    this.stretch = down / this.scale;
  }

  /** Notes the size of the canvas, which is slow to ask for at each node. */
  measure() {
    [this.width, this.height] = [this.canvas.clientWidth, this.canvas.clientHeight];
  }

  /** @param {number} factor */
  zoom(factor, x = this.width / 2, y = this.height / 2) {
    const [scale, down] = [this.scale, this.scale * this.stretch];
    this.scale = Math.max(1e-7, Math.min(LARGEST_SCALE, scale * factor));
    // Each direction grows until it is at its natural size, so zooming in undoes any squeeze.
    const [least, most] = [Math.min(this.scale, down), Math.max(this.scale, down)];
    const newDown = Math.max(least, Math.min(most, down * factor));
    this.stretch = newDown / this.scale;
    this.x = x - ((x - this.x) * this.scale) / scale;
    this.y = y - ((y - this.y) * newDown) / down;
    this.set("free");
  }

  /**
   * Unless it is free, frames a tree of this size with this point in view.
   * @param {{width: number, height: number}} tree
   * @param {{x: number, y: number}} focus
   */
  aim(tree, focus) {
    if (this.mode === "free" || this.isHeld) return;
    const { width, height } = this;
    const fit = (/** @type {number} */ room, /** @type {number} */ size) => {
      const least = this.mode === "fit" ? 0 : FOLLOWING_SCALES.least;
      return Math.max(
        least,
        Math.min(FOLLOWING_SCALES.most, Math.max(room - 2 * MARGIN, 1) / Math.max(size, 1)),
      );
    };
    this.scale = fit(width, tree.width);
    this.stretch = fit(height, tree.height) / this.scale;
    const down = this.scale * this.stretch;
    this.x = offset(this.x, width, tree.width * this.scale, focus.x * this.scale);
    this.y = offset(this.y, height, tree.height * down, focus.y * down);
  }

  /** @param {{x: number, y: number}} point */
  sees({ x, y }) {
    return x >= 0 && x <= this.width && y >= 0 && y <= this.height;
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  toScreen(x, y) {
    return { x: this.x + x * this.scale, y: this.y + y * this.scale * this.stretch };
  }
}

/**
 * Centres what fits. Otherwise it moves as little as keeps the focus in the middle half.
 * @param {number} now
 * @param {number} room
 * @param {number} size
 * @param {number} focus
 */
function offset(now, room, size, focus) {
  if (size <= room - 2 * MARGIN + 1) return (room - size) / 2;
  const near = Math.max(room / 4 - focus, Math.min((3 * room) / 4 - focus, now));
  return Math.max(room - MARGIN - size, Math.min(MARGIN, near));
}
