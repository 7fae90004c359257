// Wires the page together.

import { element, html, withText } from "../../backtrail-view/page/dom.js";
import { hashOf, readHash, stateOf } from "./address.js";
import { Engine } from "./engine.js";
import { showFields } from "./fields.js";
import { Frame } from "./frame.js";
import { PROBLEMS, statement } from "./problems.js";
import { setText, showAnswer, showCount, showNodes, statusOf, traceOf } from "./results.js";

/** The milliseconds from the last edit to the search, and between two writes of the step to the address. */
const PAUSE = 400;

const engine = new Engine(showResults);
const frame = new Frame(stepChanged);

/** The input that each problem had when another was picked. */
const drafts = new Map();
let state = stateOf("queens");
let jobs = allJobs({});
/** The timers that run until a search starts and until the step is written, or else 0. */
let [runTimer, stepTimer] = [0, 0];
/** Whether the history's current entry was made by an edit. Edits in a row share one. */
let isEditing = false;

/**
 * @param {import("./engine.js").Job} job
 * @returns {import("./results.js").Jobs}
 */
function allJobs(job) {
  return { answer: job, count: job, pruned: job, plain: job };
}

const isBusy = () => runTimer !== 0 || engine.running.size > 0;

function showResults() {
  const error = jobs.answer.reply?.error ?? "";
  const shown = error ? allJobs({ failure: "" }) : jobs;
  // An input that is refused has no results to wait for.
  if (error) engine.stop();
  setText("error", error);
  setText("run", isBusy() ? "Stop" : "Run");
  showAnswer(shown.answer);
  showCount(shown.count);
  showNodes(shown);
  const trace = traceOf(shown, state.isPlain);
  if (trace.reply?.page) frame.show(trace.reply.page, state.step);
  else frame.clear(error ? "The search will play here once the input is put right." : statusOf(trace));
}

/**
 * Ends every search, and takes its results off the page.
 * @param {import("./engine.js").Job} job What to show in their place.
 */
function discard(job = {}) {
  clearTimeout(runTimer);
  runTimer = 0;
  jobs = allJobs(job);
  engine.stop();
  showResults();
}

function run() {
  discard();
  const problem = statement(state.problem, state.input);
  jobs = {
    answer: engine.start({ ...problem, ask: "answer" }),
    pruned: engine.start({ ...problem, ask: "trace", plain: false }),
    count: engine.start({ ...problem, ask: "count" }),
    plain: engine.start({ ...problem, ask: "trace", plain: true }),
  };
  showResults();
}

function stop() {
  if (!runTimer) return engine.stop();
  recordEdit();
  discard({ failure: "Stopped." });
}

function edited() {
  state.step = 0;
  cancelStepTimer();
  discard();
  runTimer = setTimeout(() => {
    recordEdit();
    run();
  }, PAUSE);
  showResults();
}

function recordEdit() {
  record(isEditing ? "replaceState" : "pushState");
  isEditing = true;
}

/** @param {"pushState" | "replaceState"} method */
function record(method) {
  cancelStepTimer();
  const hash = hashOf(state);
  setText("notice", hash ? "" : "This input is too long for a link, so the address does not hold it.");
  if (hash !== location.hash) history[method](null, "", hash ?? `#problem=${state.problem}`);
  if (method === "pushState") isEditing = false;
}

/** @param {number} step */
function stepChanged(step) {
  state.step = step;
  // Browsers refuse an address that changes too often.
  stepTimer ||= setTimeout(() => record("replaceState"), PAUSE);
}

function cancelStepTimer() {
  clearTimeout(stepTimer);
  stepTimer = 0;
}

/** @param {import("./address.js").State} next */
function load(next) {
  drafts.set(state.problem, state.input);
  state = next;
  document.title = `${PROBLEMS[state.problem].title} · Backtrail playground`;
  element(`pick-${state.problem}`, HTMLInputElement).checked = true;
  element(state.isPlain ? "plain" : "pruned", HTMLInputElement).checked = true;
  showFields(state.problem, state.input, edited);
  run();
}

/** @param {import("./address.js").State} next */
function goTo(next) {
  // The entry that is left behind must be up to date for Back.
  if (runTimer) recordEdit();
  if (stepTimer) record("replaceState");
  load(next);
  record("pushState");
}

function followAddress() {
  cancelStepTimer();
  isEditing = false;
  let next;
  try {
    next = readHash(location.hash);
  } catch (error) {
    load(stateOf("queens"));
    // Nothing plays, since that would write over the link that may yet be mended.
    discard({ failure: "" });
    setText(
      "notice",
      `This link is damaged: ${/** @type {Error} */ (error).message}. Pick a problem, or press Run.`,
    );
    return;
  }
  setText("notice", "");
  load(next);
}

for (const [problem, { title }] of Object.entries(PROBLEMS)) {
  const radio = Object.assign(document.createElement("input"), { type: "radio", name: "problem" });
  radio.id = `pick-${problem}`;
  radio.addEventListener("change", () => goTo(stateOf(problem, drafts.get(problem))));
  const label = withText("label", title);
  label.prepend(radio);
  html("problems").append(label);
}
html("run").addEventListener("click", () => (isBusy() ? stop() : run()));
html("reset").addEventListener("click", () => goTo(stateOf(state.problem)));
html("switch").addEventListener("change", () => {
  if (stepTimer) record("replaceState");
  state.isPlain = element("plain", HTMLInputElement).checked;
  state.step = 0;
  record("pushState");
  // The two searches may have the same page, which must still begin anew.
  frame.clear("");
  showResults();
});
addEventListener("hashchange", followAddress);
followAddress();
