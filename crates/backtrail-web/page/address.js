// What the page shows, to and from the part of its address after the "#".

import { exampleOf, PROBLEMS } from "./problems.js";

/** @typedef {{problem: string, input: import("./problems.js").Input, isPlain: boolean, step: number}} State */

/** Firefox refuses an address of more than a mebibyte. */
const LONGEST_ADDRESS = 1_000_000;

/**
 * @param {string} problem
 * @param {import("./problems.js").Input} input
 * @returns {State}
 */
export function stateOf(problem, input = exampleOf(problem)) {
  return { problem, input, isPlain: false, step: 0 };
}

/**
 * The problem comes last, so that a link that was cut short is never taken for a smaller input.
 * @param {State} state
 * @returns {string | null} Null if it is too long for a browser.
 */
export function hashOf({ problem, input, isPlain, step }) {
  const parts = new URLSearchParams(input);
  if (isPlain) parts.set("search", "plain");
  if (step > 0) parts.set("step", String(step));
  parts.set("problem", problem);
  const hash = `#${parts}`;
  return hash.length > LONGEST_ADDRESS ? null : hash;
}

/**
 * Throws an error that says what is wrong with a damaged link.
 * @param {string} hash
 */
export function readHash(hash) {
  if (!hash) return stateOf("queens");
  try {
    decodeURIComponent(hash);
  } catch {
    throw new Error("it has a broken % code");
  }
  const parts = new URLSearchParams(hash.slice(1));
  const problem = parts.get("problem") ?? "";
  if (!Object.hasOwn(PROBLEMS, problem)) throw new Error("it names no known problem, and may be cut short");
  const state = stateOf(problem);
  for (const [name, value] of parts) {
    const field = PROBLEMS[problem].fields.find((field) => field.name === name);
    if (field && canHold(field, value)) state.input[name] = value;
    else if (name === "step" && /^\d{1,15}$/.test(value)) state.step = Number(value);
    else if (name === "search" && /^(plain|pruned)$/.test(value)) state.isPlain = value === "plain";
    else if (name !== "problem") throw new Error(`its “${name.slice(0, 40)}” makes no sense`);
    if (parts.getAll(name).length > 1) throw new Error(`it has “${name}” twice`);
  }
  return state;
}

/**
 * Whether the field's control can show the value, since what is solved must be what is seen.
 * @param {import("./problems.js").Field} field
 * @param {string} value
 */
function canHold({ kind, options }, value) {
  if (options) return Object.hasOwn(options, value);
  if (kind === "check") return value === "" || value === "yes";
  if (kind === "number") return /^(-?\d{1,300})?$/.test(value);
  return kind !== "line" || !/[\r\n]/.test(value);
}
