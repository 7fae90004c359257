// The current step, and the controls that move it.

import { element, html, spelt } from "./dom.js";

export class Player {
  /**
   * @param {import("./trace.js").Trace} trace
   * @param {() => void} moved
   */
  constructor(trace, moved) {
    this.verbs = trace.verbs;
    this.moved = moved;
    this.last = trace.verbs.length - 1;
    this.step = 0;
    /** The animation frame that is asked for while playing, or else 0. */
    this.frame = 0;
    this.speed = element("speed", HTMLSelectElement);
    this.scrub = element("scrub", HTMLInputElement);
    this.scrub.max = String(this.last);
    this.scrub.addEventListener("input", () => this.jump(this.scrub.valueAsNumber));
  }

  get isPlaying() {
    return this.frame !== 0;
  }

  /** @param {number} step */
  jump(step) {
    this.#pause();
    this.#show(step);
  }

  /** @param {1 | -1} direction */
  toSolution(direction) {
    const found =
      direction > 0
        ? this.verbs.indexOf("solution", this.step + 1)
        : this.verbs.lastIndexOf("solution", Math.max(0, this.step - 1));
    if (found >= 0) this.jump(found);
  }

  /** @param {1 | -1} notches */
  changeSpeed(notches) {
    this.speed.selectedIndex = Math.max(
      0,
      Math.min(this.speed.length - 1, this.speed.selectedIndex + notches),
    );
  }

  toggle() {
    if (this.isPlaying) this.jump(this.step);
    else this.play();
  }

  play() {
    if (this.isPlaying) return;
    if (this.step === this.last) this.#show(0);
    let [then, due] = [performance.now(), 1];
    const tick = () => {
      const now = performance.now();
      // A tab that was hidden does not race ahead when it is shown again.
      due += (Math.min(now - then, 250) / 1000) * Number(this.speed.value);
      then = now;
      if (due >= 1) this.#show(this.step + Math.floor(due));
      due %= 1;
      if (this.step === this.last) this.jump(this.last);
      else this.frame = requestAnimationFrame(tick);
    };
    html("play").textContent = "Pause";
    // A screen reader could not keep up.
    html("step").ariaLive = "off";
    this.frame = requestAnimationFrame(tick);
  }

  #pause() {
    cancelAnimationFrame(this.frame);
    this.frame = 0;
    html("play").textContent = "Play";
    html("step").ariaLive = "polite";
  }

  /** @param {number} step */
  #show(step) {
    this.step = Math.max(0, Math.min(this.last, step));
    this.scrub.value = String(this.step);
    html("position").textContent = `${spelt(this.step)} / ${spelt(this.last)}`;
    this.scrub.ariaValueText = `${spelt(this.step)} of ${spelt(this.last)}`;
    // A button that is really disabled would drop the focus.
    html("solution").ariaDisabled = String(!this.verbs.includes("solution", this.step + 1));
    this.moved();
  }
}
