// Keeps the step in the page's address or, in a frame, leaves that to the page around it.

/**
 * Browsers refuse an address that changes too often: Safari, over 100 times in 30 seconds.
 * So a burst of changes is written at once, and after that one in each interval of milliseconds.
 */
const WRITES = { burst: 30, interval: 500 };

/**
 * The step that an address names, however its digits are grouped, or else null.
 * @param {string} hash
 */
function stepOf(hash) {
  // Unlike decodeURIComponent, this does not throw on a stray "%".
  const text = new URLSearchParams(`step=${hash.slice(1)}`).get("step")?.trim() ?? "";
  return /^(\d+|\d{1,3}([\s,.'’_]\d{2,3})*[\s,.'’_]\d{3})$/.test(text)
    ? Number(text.replace(/\D/g, ""))
    : null;
}

export class Address {
  /** @param {import("./player.js").Player} player */
  constructor(player) {
    this.player = player;
    this.writesLeft = WRITES.burst;
    this.isBehind = false;
  }

  /** Goes to the step that the address names, now and whenever the user changes it. */
  start() {
    const read = () => this.player.jump(location.hash ? (stepOf(location.hash) ?? this.player.step) : 0);
    addEventListener("hashchange", read);
    read();
    setInterval(() => {
      this.writesLeft = Math.min(WRITES.burst, this.writesLeft + 1);
      if (this.isBehind) this.stepChanged();
    }, WRITES.interval);
  }

  stepChanged() {
    const hash = this.player.step > 0 ? `#${this.player.step}` : "";
    if (hash === location.hash) return;
    // Playing leaves the burst alone, so that a pause is written at once.
    this.isBehind = this.writesLeft < (this.player.isPlaying ? WRITES.burst : 1);
    if (this.isBehind) return;
    this.writesLeft--;
    history.replaceState(null, "", location.href.split("#")[0] + hash);
  }
}

/** In a frame, the page reports its step to its parent, and takes orders from it. */
export class Parent {
  /** @param {import("./player.js").Player} player */
  constructor(player) {
    this.player = player;
    this.reported = 0;
  }

  start() {
    addEventListener("message", ({ source, data }) => {
      if (source !== parent) return;
      if (data?.backtrail === "go" && Number.isInteger(data.step)) this.player.jump(data.step);
      if (data?.backtrail === "play") this.player.play();
    });
    this.player.jump(0);
    parent.postMessage({ backtrail: "ready" }, "*");
  }

  stepChanged() {
    if (this.player.step === this.reported) return;
    this.reported = this.player.step;
    parent.postMessage({ backtrail: "step", step: this.reported }, "*");
  }
}
