// Shows what the jobs have found, or how far they are.

import { element, html, spelt } from "../../backtrail-view/page/dom.js";

/** @typedef {import("./engine.js").Job} Job */
/** @typedef {{answer: Job, count: Job, pruned: Job, plain: Job}} Jobs */

/** Laying out more characters than this would freeze the page. */
const LONGEST_ANSWER = 100_000;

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
  const shown = text.slice(0, LONGEST_ANSWER).trimEnd();
  const cut = text.length > LONGEST_ANSWER ? `the text is cut after ${spelt(LONGEST_ANSWER)} characters` : "";
  setText("note", `${note}\n${cut}`.trim());
  setText("answer", shown);
  // A board's rows must stay whole, but a line or two of values may wrap.
  answer.classList.toggle("wrapped", shown.split("\n", 3).length < 3);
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

/**
 * @param {Jobs} jobs
 * @param {boolean} isPlain
 * @returns {Job}
 */
export function traceOf(jobs, isPlain) {
  if (!isPlain) return jobs.pruned;
  if (jobs.plain.reply?.isPlain !== false) return jobs.plain;
  return { reply: { error: "This problem has no plain search to compare. Switch back to Pruned." } };
}

/** @param {Jobs} jobs */
export function showNodes(jobs) {
  const most = Math.max(1, ...[jobs.pruned, jobs.plain].map((job) => Number(job.reply?.nodes ?? 0)));
  for (const name of /** @type {const} */ (["pruned", "plain"])) {
    const job = traceOf(jobs, name === "plain");
    const { nodes, isWhole } = job.reply ?? {};
    const visited = nodes && `${isWhole ? "" : "over "}${grouped(nodes)} node${nodes === "1" ? "" : "s"}`;
    setText(`${name}-nodes`, visited ?? (job.reply?.error ? "not available" : statusOf(job)));
    element(`${name}-share`, HTMLMeterElement).value = Number(nodes ?? 0) / most;
  }
}
