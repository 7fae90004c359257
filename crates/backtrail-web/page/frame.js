// The viewer, in a frame that can reach nothing of this page.

import { html, withText } from "../../backtrail-view/page/dom.js";

/**
 * From now on, only a script with the nonce that is returned may run, here or in a frame. The policy in
 * index.html cannot say so itself: a frame inherits it, and a nonce that is written in a file is no secret.
 */
function requireNonce() {
  const nonce = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const policy = document.createElement("meta");
  policy.httpEquiv = "Content-Security-Policy";
  policy.content = `script-src 'nonce-${nonce}' 'wasm-unsafe-eval'; worker-src blob:`;
  document.head.append(policy);
  return nonce;
}

export class Frame {
  /** @param {(step: number) => void} moved */
  constructor(moved) {
    this.frame = /** @type {HTMLIFrameElement | null} */ (null);
    this.nonce = requireNonce();
    this.page = "";
    this.firstStep = 0;
    addEventListener("message", ({ source, data }) => {
      const viewer = this.frame?.contentWindow;
      if (!viewer || source !== viewer) return;
      if (data?.backtrail === "step" && Number.isInteger(data.step)) moved(data.step);
      if (data?.backtrail !== "ready") return;
      if (this.firstStep > 0) viewer.postMessage({ backtrail: "go", step: this.firstStep }, "*");
      else if (!matchMedia("(prefers-reduced-motion)").matches)
        viewer.postMessage({ backtrail: "play" }, "*");
    });
  }

  /**
   * Plays a trace from its start, or shows it paused at a later step.
   * @param {string} page
   * @param {number} step
   */
  show(page, step) {
    if (page === this.page) return;
    [this.page, this.firstStep] = [page, step];
    // A frame that was given a second page would add to the history, and Back would go there.
    this.frame = document.createElement("iframe");
    this.frame.title = "The search, step by step";
    this.frame.sandbox.add("allow-scripts");
    this.frame.srcdoc = page.replace(/<script (?=type="module">)/, `$&nonce="${this.nonce}" `);
    html("stage").replaceChildren(this.frame);
  }

  /** @param {string} message What stands in the viewer's place. */
  clear(message) {
    [this.page, this.frame] = ["", null];
    html("stage").replaceChildren(withText("p", message));
  }
}
