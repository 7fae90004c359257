// The tree's labels. One that would cover another is left out.

import { colour } from "./dom.js";

const SHORT_LABEL = 3;
const WIDEST_LABEL = 260;
const LABEL_HEIGHT = 13;

/** @param {string} label */
export const isShortLabel = (label) => label.length <= SHORT_LABEL;

/**
 * @typedef {object} Label
 * @property {string} text
 * @property {number} x The middle of the side that is nearest the node.
 * @property {number} y
 * @property {-1 | 0 | 1} side Whether it runs left from there, is centred or runs right.
 * @property {boolean} isOnPath
 */

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Label[]} labels The most wanted first.
 */
export function drawLabels(pen, labels) {
  const [paper, ink, faint] = ["paper", "ink", "faint"].map(colour);
  const room = pen.canvas.clientWidth;
  pen.strokeStyle = paper;
  pen.lineWidth = 4;
  pen.lineJoin = "round";
  /** @type {{left: number, right: number, y: number}[]} */
  const taken = [];
  for (const { text: whole, x, y, side, isOnPath } of labels) {
    const text = shortened(pen, whole, Math.min(WIDEST_LABEL, room - 4));
    const { width } = pen.measureText(text);
    const left = Math.max(2, Math.min(room - 2 - width, x + ((side - 1) * width) / 2));
    const right = left + width;
    const inRow = taken.filter((other) => Math.abs(other.y - y) < LABEL_HEIGHT);
    if (inRow.some((other) => left < other.right + 2 && other.left < right + 2)) continue;
    taken.push({ left, right, y });
    pen.fillStyle = isOnPath ? ink : faint;
    pen.strokeText(text, left, y);
    pen.fillText(text, left, y);
  }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {string} text
 * @param {number} room
 */
function shortened(pen, text, room) {
  const letters = [...text].slice(0, 100);
  let shown = letters.join("");
  while (letters.length > 1 && pen.measureText(shown).width > room) {
    letters.pop();
    shown = `${letters.join("")}…`;
  }
  return shown;
}
