// The controls for a problem's input.

import { html, withText } from "../../backtrail-view/page/dom.js";
import { MazeEditor } from "./maze.js";
import { applies, PROBLEMS } from "./problems.js";
import { SudokuEditor } from "./sudoku.js";

/**
 * @param {string} problem
 * @param {import("./problems.js").Input} input Each edit is written to it.
 * @param {() => void} edited
 */
export function showFields(problem, input, edited) {
  const { about, fields } = PROBLEMS[problem];
  const hideUnused = () => {
    for (const [at, part] of parts.entries()) part.hidden = !applies(fields[at], input);
  };
  const parts = fields.map((field) => {
    const isDrawn = field.kind === "sudoku" || field.kind === "maze";
    return (isDrawn ? drawnField : labelledField)(field, input[field.name], (value) => {
      if (value === input[field.name]) return;
      input[field.name] = value;
      hideUnused();
      edited();
    });
  });
  hideUnused();
  html("about").textContent = about;
  html("fields").replaceChildren(...parts);
}

/**
 * @param {import("./problems.js").Field} field
 * @param {string} value
 * @param {(value: string) => void} edited
 */
function labelledField(field, value, edited) {
  const label = withText("label", field.label);
  label.className = field.kind;
  label.append(newControl(field, value, edited));
  return label;
}

/**
 * An editor, with the same input as text below it. A text that the editor cannot draw stands alone.
 * @param {import("./problems.js").Field} field
 * @param {string} value
 * @param {(value: string) => void} edited
 */
function drawnField(field, value, edited) {
  const [whole, details] = [document.createElement("div"), document.createElement("details")];
  /** @param {string} text */
  const draw = (text) => {
    editor.element.hidden = !editor.show(text);
    details.open ||= editor.element.hidden;
  };
  const control = newControl(field, value, (text) => {
    draw(text);
    edited(text);
  });
  /** @type {import("./grid.js").Editor} */
  const editor = new (field.kind === "maze" ? MazeEditor : SudokuEditor)((text) => {
    control.value = text;
    draw(text);
    if (editor.element.hidden) control.focus();
    edited(text);
  });
  draw(value);
  control.ariaLabel = field.label;
  details.append(withText("summary", field.label), control);
  whole.append(editor.element, details);
  return whole;
}

/**
 * @param {import("./problems.js").Field} field
 * @param {string} value
 * @param {(value: string) => void} edited
 */
function newControl({ name, kind, options = {} }, value, edited) {
  let control;
  if (kind === "select") {
    control = document.createElement("select");
    control.append(...Object.entries(options).map(([value, label]) => new Option(label, value)));
  } else if (kind === "check" || kind === "number" || kind === "line") {
    control = document.createElement("input");
    control.type = { check: "checkbox", number: "number", line: "text" }[kind];
    control.checked = value === "yes";
  } else {
    control = document.createElement("textarea");
    control.wrap = "off";
    control.rows = Math.max(3, value.split("\n", 12).length);
  }
  control.id = name;
  control.value = kind === "check" ? "yes" : value;
  control.spellcheck = false;
  control.autocapitalize = control.autocomplete = "off";
  control.setAttribute("aria-describedby", "error");
  control.addEventListener("input", () =>
    edited(control.matches("[type=checkbox]:not(:checked)") ? "" : control.value),
  );
  return control;
}
