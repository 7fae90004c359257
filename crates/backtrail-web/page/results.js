// Shows what the jobs have found, or how far they are.

import { element, html } from "../../backtrail-view/page/dom.js";

/** @typedef {import("./engine.js").Job} Job */
/** @typedef {{answer: Job, count: Job, pruned: Job, plain: Job}} Jobs */

/**
 * What stands in place of a job's result, or nothing once there is one.
 * @param {Job} job
 */
export function statusOf({ reply, failure, share }) {
  if (reply) return reply.error ?? "";
  return failure ?? (share ? `Working… ${Math.floor(100 * share)}%` : "Working…");
}

/**
 * Leaves a text that is already there, so that it stays selected and is not read aloud again.
 * @param {string} id
 * @param {string} text
 */
export function setText(id, text) {
  if (html(id).textContent !== text) html(id).textContent = text;
}

/** @param {string} digits */
const grouped = (digits) => BigInt(digits).toLocaleString("en");

/** @param {Job} job */
export function showAnswer(job) {
  const { text = "", svg, note = "" } = job.reply ?? {};
  const [answer, picture] = [html("answer"), element("picture", HTMLImageElement)];
  setText("answer-status", statusOf(job));
  setText("note", note);
  setText("answer", text.trimEnd());
  // A board's rows must stay whole, but a line or two of values may wrap.
  answer.classList.toggle("wrapped", text.trimEnd().split("\n", 3).length < 3);
  answer.hidden = !text;
  picture.hidden = !svg;
  // As an image, a picture can run no script and load nothing.
  const source = `data:image/svg+xml,${encodeURIComponent(svg ?? "")}`;
  if (svg && picture.src !== source) picture.src = source;
}

/** @param {Job} job */
export function showCount(job) {
  const count = job.reply?.count;
  setText("count", count ? grouped(count) : statusOf(job));
  html("count").classList.toggle("found", Boolean(count));
}

/** @param {Jobs} jobs */
export function showNodes(jobs) {
  const most = Math.max(1, ...[jobs.pruned, jobs.plain].map((job) => Number(job.reply?.nodes ?? 0)));
  for (const name of /** @type {const} */ (["pruned", "plain"])) {
    const { nodes, isWhole, error } = jobs[name].reply ?? {};
    const visited = nodes && `${isWhole ? "" : "over "}${grouped(nodes)} node${nodes === "1" ? "" : "s"}`;
    setText(`${name}-nodes`, visited ?? (error ? "not available" : statusOf(jobs[name])));
    element(`${name}-share`, HTMLMeterElement).value = Number(nodes ?? 0) / most;
  }
}
