// Wires the page together.

import { Address, Parent } from "./address.js";
import { Board } from "./board.js";
import { element, html } from "./dom.js";
import { bind } from "./keys.js";
import { Lettering } from "./lettering.js";
import { NetworkBoard } from "./network.js";
import { Player } from "./player.js";
import { fillDepths, Icicle } from "./profile.js";
import { States } from "./states.js";
import { Trace, unpack } from "./trace.js";
import { Tree } from "./tree.js";
import { showSummary, showWords } from "./words.js";

/** How far a key pans, in pixels. */
const STRIDE = 80;

const recording = await unpack(html("recording").textContent ?? "");
const trace = new Trace(recording);
const board = recording.animation && newBoard(recording.animation);
const lettering = recording.animation && new Lettering(element("board", SVGSVGElement), recording.animation);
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
  tree.camera.isHeld = node >= 0;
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
    html("whereabouts").textContent = selected < 0 ? "" : whereabouts(selected);
    html("follow").ariaPressed = String(tree.camera.mode === "follow");
  });
}

function showState() {
  const node = selected < 0 ? trace.nodes[player.step] : selected;
  const verb = selected < 0 ? trace.verbs[player.step] : "node";
  const state = selected < 0 ? trace.stateAt(player.step) : trace.isMade(node) ? node : trace.parents[node];
  const marks = trace.marks(verb, node);
  board?.show(state, marks);
  lettering?.show(marks.find(([, look]) => look !== "culprit")?.[0]);
  showWords(trace, verb, node, state);
  keepingFocus(() => html("visit").toggleAttribute("hidden", selected < 0));
}

/** @param {number} node Says, for a screen reader, what the picture shows of its place. */
function whereabouts(node) {
  const siblings = node > 0 ? children(trace.parents[node]) : [node];
  const fold =
    view === "tree" && tree.canFold(node) ? (tree.layout.isFolded[node] ? ", folded" : ", open") : "";
  return `Depth ${trace.depths[node]}, ${siblings.indexOf(node) + 1} of ${siblings.length}${fold}.`;
}

/** @param {number} node */
function children(node) {
  const found = [];
  for (let child = node + 1; trace.holds(node, child); child += trace.sizes[child]) found.push(child);
  return found;
}

/** The element that holds the view. */
const pane = () => html(view === "depths" ? "table" : view);

/** @param {() => void} change If it hides the element that has the focus, the view takes that. */
function keepingFocus(change) {
  const focused = document.activeElement;
  change();
  if (focused?.closest("[hidden]")) pane().focus();
}

/** @param {(node: number) => number | undefined} next With no node selected, it selects the step's. */
function move(next) {
  if (view === "depths") return;
  const node = selected < 0 ? trace.nodes[player.step] : (next(selected) ?? selected);
  if (player.isPlaying) player.toggle();
  while (!trace.holds(icicle.top, node)) icicle.widen();
  select(node);
  pane().focus();
}

/** @param {1 | -1} direction */
function stepOrMove(direction) {
  if (selected < 0 || view === "depths") return player.jump(player.step + direction);
  const siblings = selected > 0 ? children(trace.parents[selected]) : [];
  move((node) => siblings[siblings.indexOf(node) + direction]);
}

function openSelected() {
  if (selected >= 0 && view === "tree") tree.toggle(selected);
  if (selected >= 0 && view === "icicle" && trace.sizes[selected] > 1) icicle.top = selected;
  move((node) => node);
}

function visitSelected() {
  if (selected >= 0) player.jump(trace.firstSteps[selected] + Number(selected > 0));
}

/** @param {string} name */
function showView(name) {
  view = name;
  keepingFocus(() => {
    for (const part of document.querySelectorAll("[data-view]")) {
      part.toggleAttribute("hidden", part.getAttribute("data-view") !== name);
    }
  });
  for (const other of ["tree", "icicle", "depths"])
    html(`show-${other}`).ariaPressed = String(other === name);
  redraw();
}

bind([
  ["play", [" "], () => player.toggle()],
  ["", ["ArrowRight"], () => stepOrMove(1)],
  ["", ["ArrowLeft"], () => stepOrMove(-1)],
  ["", ["ArrowUp"], () => move((node) => Math.max(0, trace.parents[node]))],
  ["", ["ArrowDown"], () => move((node) => children(node)[0])],
  ["", ["Enter"], openSelected],
  ["", ["Shift+ArrowRight"], () => tree.camera.pan(-STRIDE, 0)],
  ["", ["Shift+ArrowLeft"], () => tree.camera.pan(STRIDE, 0)],
  ["", ["Shift+ArrowUp"], () => tree.camera.pan(0, STRIDE)],
  ["", ["Shift+ArrowDown"], () => tree.camera.pan(0, -STRIDE)],
  ["", ["?"], () => html("keys").togglePopover()],
  ["forward", [], () => player.jump(player.step + 1)],
  ["back", [], () => player.jump(player.step - 1)],
  ["first", ["Home"], () => player.jump(0)],
  ["last", ["End"], () => player.jump(player.last)],
  ["solution", ["n", "N"], () => player.toSolution(1)],
  ["", ["p", "P"], () => player.toSolution(-1)],
  ["", ["]"], () => player.changeSpeed(1)],
  ["", ["["], () => player.changeSpeed(-1)],
  ["", ["Escape"], () => select(-1)],
  ["zoom-in", ["+", "="], () => tree.zoom(1.5)],
  ["zoom-out", ["-"], () => tree.zoom(1 / 1.5)],
  ["fit", ["f", "F"], () => tree.camera.set("fit")],
  ["follow", ["c", "C"], () => tree.camera.set("follow")],
  ["visit", ["g", "G"], visitSelected],
  ["show-tree", ["1"], () => showView("tree")],
  ["show-icicle", ["2"], () => showView("icicle")],
  ["show-depths", ["3"], () => showView("depths")],
]);

html("widen").addEventListener("click", () => {
  icicle.widen();
  redraw();
});
html("fold").addEventListener("change", () => {
  tree.foldAll(element("fold", HTMLInputElement).checked);
  redraw();
});
new ResizeObserver(redraw).observe(html("views"));
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redraw);

showSummary(trace);
element("board", SVGSVGElement).toggleAttribute("hidden", !board);
fillDepths(html("depths"), trace);
keeper.start();
