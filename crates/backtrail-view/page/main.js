// Wires the page together.

import { Address, Parent } from "./address.js";
import { Board } from "./board.js";
import { element, html } from "./dom.js";
import { NetworkBoard } from "./network.js";
import { Player } from "./player.js";
import { fillDepths, Icicle } from "./profile.js";
import { States } from "./states.js";
import { Trace, unpack } from "./trace.js";
import { Tree } from "./tree.js";
import { showSummary, showWords } from "./words.js";

const recording = await unpack(html("recording").textContent ?? "");
const trace = new Trace(recording);
const board = recording.animation && newBoard(recording.animation);
const tree = new Tree(element("tree", HTMLCanvasElement), trace, redraw, select);
const icicle = new Icicle(element("icicle", HTMLCanvasElement), trace, select);
const player = new Player(trace, () => {
  select(-1);
  keeper.stepChanged();
});
const keeper = parent === window ? new Address(player) : new Parent(player);

let view = "tree";
let selected = -1;
let isRedrawDue = false;

/** @param {import("./trace.js").BoardAnimation} animation */
function newBoard(animation) {
  const svg = element("board", SVGSVGElement);
  if (animation.network) return new NetworkBoard(svg, animation.network, new States(animation, trace.fates));
  return new Board(svg, animation, trace.fates);
}

/** @param {number} node The node to show in place of the current step, or -1. */
function select(node) {
  selected = node;
  showState();
  redraw();
}

function redraw() {
  if (isRedrawDue) return;
  isRedrawDue = true;
  requestAnimationFrame(() => {
    isRedrawDue = false;
    if (view === "tree") tree.draw(player.step, selected);
    if (view === "icicle") icicle.draw(selected < 0 ? trace.nodes[player.step] : selected);
    html("follow").ariaPressed = String(tree.camera.mode === "follow");
  });
}

function showState() {
  const node = selected < 0 ? trace.nodes[player.step] : selected;
  const verb = selected < 0 ? trace.verbs[player.step] : "node";
  const state = selected < 0 ? trace.stateAt(player.step) : trace.isMade(node) ? node : trace.parents[node];
  board?.show(state, trace.marks(verb, node));
  showWords(trace, verb, node, state);
  html("visit").hidden = selected < 0;
}

/** @param {string} name */
function showView(name) {
  view = name;
  for (const part of document.querySelectorAll("[data-view]")) {
    part.toggleAttribute("hidden", part.getAttribute("data-view") !== name);
  }
  for (const other of ["tree", "icicle", "depths"])
    html(`show-${other}`).ariaPressed = String(other === name);
  redraw();
}

/** @type {[button: string, keys: string[], act: () => void][]} */
const ACTIONS = [
  ["play", [" "], () => player.toggle()],
  ["forward", ["ArrowRight"], () => player.jump(player.step + 1)],
  ["back", ["ArrowLeft"], () => player.jump(player.step - 1)],
  ["first", ["Home"], () => player.jump(0)],
  ["last", ["End"], () => player.jump(player.last)],
  ["solution", ["n", "N"], () => player.toSolution(1)],
  ["", ["p", "P"], () => player.toSolution(-1)],
  ["", ["]"], () => player.changeSpeed(1)],
  ["", ["["], () => player.changeSpeed(-1)],
  ["", ["Escape"], () => select(-1)],
  ["zoom-in", ["+", "="], () => tree.camera.zoom(1.5)],
  ["zoom-out", ["-"], () => tree.camera.zoom(1 / 1.5)],
  ["fit", ["f", "F"], () => tree.camera.set("fit")],
  ["follow", ["c", "C"], () => tree.camera.set("follow")],
  ["visit", [], () => player.jump(trace.firstSteps[selected] + Number(selected > 0))],
  ["show-tree", ["1"], () => showView("tree")],
  ["show-icicle", ["2"], () => showView("icicle")],
  ["show-depths", ["3"], () => showView("depths")],
];

for (const [button, , act] of ACTIONS) {
  if (button) html(button).addEventListener("click", act);
}
addEventListener("keydown", (event) => {
  const act = ACTIONS.find(([, keys]) => keys.includes(event.key))?.[2];
  // Space presses a control that the keyboard has moved to.
  const isTaken =
    event.key === " " && document.activeElement?.matches("button, select, [type=checkbox]") && isTabbing;
  if (event.key === "Tab") isTabbing = true;
  if (!act || isTaken || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  act();
});
let isTabbing = false;
addEventListener("pointerdown", () => {
  isTabbing = false;
});
html("widen").addEventListener("click", () => {
  icicle.widen();
  redraw();
});
html("fold").addEventListener("change", () => {
  tree.layout.foldsDead = element("fold", HTMLInputElement).checked;
  tree.layout.overrides.clear();
  redraw();
});
new ResizeObserver(redraw).observe(html("views"));
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redraw);

showSummary(trace);
element("board", SVGSVGElement).toggleAttribute("hidden", !board);
fillDepths(html("depths"), trace);
keeper.start();
