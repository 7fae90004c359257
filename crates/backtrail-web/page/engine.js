// Runs requests in the WebAssembly module, each in a worker of its own, so that none waits for another.

import { html } from "../../backtrail-view/page/dom.js";

/**
 * Which fields a reply has depends on what was asked. A refusal has only `error`.
 * @typedef {object} Reply
 * @property {string} [error]
 * @property {string} [text]
 * @property {string | null} [svg]
 * @property {string} [note]
 * @property {string} [count]
 * @property {string} [page]
 * @property {string} [nodes]
 * @property {boolean} [isWhole]
 * @property {boolean} [isPlain] False if the problem has no plain search, though one was asked for.
 */

/**
 * A request that is under way or has ended: it has a `reply`, or a `failure` that says why not.
 * @typedef {{share?: number, reply?: Reply, failure?: string}} Job
 */

async function compileModule() {
  const text = atob(html("module").textContent ?? "");
  const packed = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) packed[at] = text.charCodeAt(at);
  const bytes = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(bytes).arrayBuffer());
}

export class Engine {
  /** @param {() => void} changed Called when a job has ended or come further. */
  constructor(changed) {
    this.changed = changed;
    this.module = compileModule();
    this.script = URL.createObjectURL(
      new Blob([html("worker").textContent ?? ""], { type: "text/javascript" }),
    );
    /** @type {Map<Job, Worker>} */
    this.running = new Map();
  }

  /** @param {object} request */
  start(request) {
    /** @type {Job} */
    const job = {};
    const worker = new Worker(this.script);
    this.running.set(job, worker);
    /** @param {unknown} cause */
    const crash = (cause) =>
      this.#end(job, { failure: `The search failed, perhaps for lack of memory (${cause}).` });
    worker.addEventListener("error", (event) => crash(event.message ?? "the worker did not start"));
    worker.addEventListener("message", ({ data }) => {
      if (data.reply) this.#end(job, data);
      else if (data.crash) crash(data.crash);
      else {
        job.share = data.share;
        this.changed();
      }
    });
    this.module
      .then((module) => worker.postMessage({ module, request }))
      .catch((error) => this.#end(job, { failure: `This browser cannot run the search (${error}).` }));
    return job;
  }

  stop() {
    for (const job of this.running.keys()) this.#end(job, { failure: "Stopped." });
  }

  /**
   * @param {Job} job
   * @param {Job} outcome
   */
  #end(job, outcome) {
    this.running.get(job)?.terminate();
    if (!this.running.delete(job)) return;
    Object.assign(job, outcome);
    this.changed();
  }
}
