// What the page says: of the whole search, and of each step.

import { html, spelt, withText } from "./dom.js";
import { PRUNED, REJECTED } from "./trace.js";

/** The list of choices shows so many of the last. */
const LONGEST_PATH = 60;

/** @param {import("./trace.js").Trace} trace */
export function showSummary(trace) {
  const { recording } = trace;
  const rejected = trace.fates.filter((fate) => fate === REJECTED).length;
  const counts = [counted(trace.length - rejected, "node"), `${spelt(rejected)} rejected`];
  html("title").textContent = recording.title;
  html("summary").textContent = [...counts, counted(trace.solutions[0], "solution")].join(" · ");
  html("notice").textContent = {
    complete: "",
    enough: "",
    cut: `This trace is cut after ${counted(trace.length, "node")}, rejected choices included. The search itself goes on.`,
    stopped: "This trace was stopped before the search ended.",
  }[recording.ending];
  html("notice").hidden = html("notice").textContent === "";
  html("pruning").hidden = html("pruned").hidden = !trace.fates.includes(PRUNED);
}

/**
 * Tells of a step, or of a node that is selected.
 * @param {import("./trace.js").Trace} trace
 * @param {import("./trace.js").Verb | "node"} verb
 * @param {number} node
 * @param {number} state The node whose state is on show.
 */
export function showWords(trace, verb, node, state) {
  html("verb").textContent = verb;
  html("detail").textContent = describe(trace, verb, node);
  for (const line of html("code").children) {
    line.ariaCurrent = String(line.getAttribute("data-steps")?.split(" ").includes(verb));
  }
  const path = [];
  for (let at = state; at > 0 && path.length < LONGEST_PATH; at = trace.parents[at])
    path.push(trace.label(at));
  if (trace.depths[state] > LONGEST_PATH) path.push(`${spelt(trace.depths[state] - LONGEST_PATH)} more`);
  html("path").replaceChildren(...path.reverse().map((label) => withText("li", label)));
  html("path").scrollTop = html("path").scrollHeight;
}

/**
 * @param {import("./trace.js").Trace} trace
 * @param {import("./trace.js").Verb | "node"} verb
 * @param {number} node
 */
function describe(trace, verb, node) {
  const label = node === 0 ? "The root" : trace.label(node);
  const below = `${counted(trace.sizes[node] - 1, "choice")} tried below it, ${counted(trace.solutions[node], "solution")}`;
  return {
    start: "No choice is made yet.",
    try: label,
    reject: `${label} is not valid.`,
    make: trace.isDeadEnd(node) && trace.sizes[node] === 1 ? `${label}, which leaves no choice.` : label,
    prune: "Nothing from here can beat the best so far.",
    solution: `at depth ${spelt(trace.depths[node])}`,
    undo: label,
    end: `Every choice is tried: ${counted(trace.solutions[0], "solution")}.`,
    node: `${label}: ${trace.fates[node] === REJECTED ? "not valid" : below}.`,
  }[verb];
}

/**
 * @param {number} number
 * @param {string} noun
 */
function counted(number, noun) {
  return `${spelt(number)} ${noun}${number === 1 ? "" : "s"}`;
}
