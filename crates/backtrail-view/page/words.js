// What the page says: of the whole search, and of each step.

import { html, spelt, withText } from "./dom.js";
import { PRUNED, REJECTED, SOLUTION } from "./trace.js";

/** @typedef {import("./trace.js").Trace} Search */

/** The list of choices shows so many of the last. */
const LONGEST_PATH = 200;

/** @param {Search} trace */
export function showSummary(trace) {
  const { title, notes, ending, costName, cutOff, testsLast } = trace.recording;
  const [rejected, pruned] = [trace.fates.filter((fate) => fate === REJECTED).length, trace.pruned[0]];
  const nodes = counted(trace.length - rejected - cutOff.length, "node");
  const counts = [nodes, `${spelt(rejected)} rejected`];
  if (costName) counts.push(`${spelt(pruned)} pruned`);
  counts.push(`${ending === "enough" ? "stops after " : ""}${solutionsFound(trace)}`);
  const best = trace.bestBefore(trace.length);
  if (best !== undefined) counts.push(`best${ending === "complete" ? "" : " so far"}: ${trace.cost(best)}`);
  html("title").textContent = title;
  html("summary").textContent = counts.join(" · ");
  const extent = `${nodes} and ${counted(rejected + cutOff.length, cutOff.length > 0 ? "unmade choice" : "rejected choice")}`;
  html("notice").textContent = {
    complete: "",
    enough: "",
    cut: `This trace is cut after ${rejected + cutOff.length > 0 ? extent : nodes}. The search goes on from there.`,
    stopped: "This trace was stopped before the search ended.",
  }[ending];
  html("notice").hidden = html("notice").textContent === "";
  html("notes").textContent = notes.join(" ");
  html("notes").hidden = notes.length === 0;
  for (const part of ["pruning", "pruned", "pruned-bars", "pruned-column"]) html(part).hidden = pruned === 0;
  html("beaten").hidden = !costName;
  html("rejecting").hidden = testsLast;
  if (testsLast) html("reporting").textContent = "  if complete and all valid: report it";
  if (costName) html("reporting").textContent = "  if state is a solution: keep the best";
}

/**
 * Tells of a step, or of a node that is selected.
 * @param {Search} trace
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
  html("path").replaceChildren(...pathTo(trace, state));
  html("path").scrollTop = html("path").scrollHeight;
}

/**
 * The choices that lead to a node, each with the moves that it forced.
 * @param {Search} trace
 * @param {number} node
 */
function pathTo(trace, node) {
  const nodes = [];
  for (let at = node; at >= 0 && nodes.length <= LONGEST_PATH; at = trace.parents[at]) nodes.push(at);
  const forced = (/** @type {string} */ move) =>
    Object.assign(withText("li", move), { className: "forced", title: "Forced: it has no alternative" });
  const items = nodes.reverse().flatMap((at) => {
    const moves = trace.forced(at).map(forced);
    return at === 0 ? moves : [withText("li", trace.label(at)), ...moves];
  });
  const earlier = trace.depths[nodes[0]] - 1;
  return earlier > 0 ? [withText("li", `${spelt(earlier)} more`), ...items] : items;
}

/**
 * @param {Search} trace
 * @param {import("./trace.js").Verb | "node"} verb
 * @param {number} node
 * @returns {string}
 */
function describe(trace, verb, node) {
  const label = node === 0 ? "The root" : trace.label(node);
  const forced = trace.forced(node).length;
  const why = trace.detail(node) ? `: ${trace.detail(node)}.` : ".";
  switch (verb) {
    case "start":
      return `No choice is made yet${forced > 0 ? `, and the rules force ${counted(forced, "move")}` : ""}.`;
    case "reject":
      return `${label} is not valid${why}`;
    case "make": {
      const made = forced > 0 ? `${label}, with ${counted(forced, "forced move")}` : label;
      if (!trace.isDeadEnd(node) || trace.sizes[node] > 1) return made;
      return `${made}, which ${trace.recording.testsLast ? "fails the test" : "leaves no choice"}${why}`;
    }
    case "prune":
      return describePruning(trace, node);
    case "solution":
      return describeSolution(trace, node);
    case "end":
      return describeEnd(trace);
    case "node":
      return describeNode(trace, node, label);
    default:
      return label;
  }
}

/**
 * @param {Search} trace
 * @param {number} node
 * @param {string} label
 */
function describeNode(trace, node, label) {
  const fate = trace.fates[node];
  if (fate === REJECTED) return describe(trace, "reject", node);
  if (fate === PRUNED) return describePruning(trace, node);
  if (fate === SOLUTION && trace.recording.costName) return `${label}: ${describeSolution(trace, node)}`;
  if (trace.isDeadEnd(node) && trace.sizes[node] === 1) return describe(trace, "make", node);
  const pruned = trace.pruned[node];
  const counts = [`${counted(trace.sizes[node] - 1, "choice")} tried below it`];
  if (pruned > 0) counts.push(`${spelt(pruned)} pruned`);
  counts.push(solutionsFound(trace, node));
  return `${label}: ${counts.join(", ")}.`;
}

/**
 * @param {Search} trace
 * @param {number} node
 */
function describePruning(trace, node) {
  const label = node === 0 ? "The root" : trace.label(node);
  return trace.cutOff.has(node)
    ? `${label} is pruned, with the choices after it: none can beat ${toBeat(trace, node)}.`
    : `${label} is pruned: its bound, ${trace.detail(node)}, cannot beat ${toBeat(trace, node)}.`;
}

/**
 * @param {Search} trace
 * @param {number} node
 */
function describeSolution(trace, node) {
  const { costName, improvements, ending } = trace.recording;
  if (!costName) return `at depth ${spelt(trace.depths[node])}`;
  if (!improvements.includes(node)) return `${trace.cost(node)}, which does not beat ${toBeat(trace, node)}.`;
  const isBest = ending === "complete" && node === improvements.at(-1);
  return `${trace.cost(node)}, the best so far.${isBest ? " It proves to be the best of all." : ""}`;
}

/** @param {Search} trace */
function describeEnd(trace) {
  const { costName, startingBound } = trace.recording;
  const done = `Every choice is ${trace.pruned[0] > 0 ? "tried or pruned" : "tried"}`;
  const all = `${done}: ${solutionsFound(trace)}.`;
  const best = trace.bestBefore(trace.length);
  if (best === undefined) return costName && startingBound ? `${done}: nothing beats ${startingBound}.` : all;
  return `${all} The best has ${trace.cost(best)}, and is shown here.`;
}

/**
 * A subtree that the trace does not finish may hold more.
 * @param {Search} trace
 */
function solutionsFound(trace, node = 0) {
  const found = counted(trace.solutions[node], "solution");
  if (!trace.isUnfinished[node] || trace.recording.ending === "enough") return found;
  return trace.solutions[node] === 0 ? "no solution reached yet" : `${found} so far`;
}

/**
 * @param {Search} trace
 * @param {number} node
 */
function toBeat(trace, node) {
  const best = trace.bestBefore(node);
  if (best === undefined) return `the starting bound, ${trace.recording.startingBound}`;
  return `the best so far, ${trace.detail(best)}`;
}

/**
 * @param {number} number
 * @param {string} noun
 */
function counted(number, noun) {
  return `${spelt(number)} ${noun}${number === 1 ? "" : "s"}`;
}
