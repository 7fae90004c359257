// Runs an action when its button or one of its keys is pressed.

import { html } from "./dom.js";

/** @typedef {[button: string, keys: string[], act: () => void]} Action */

/** The keys that each kind of element has a use for, while it has the focus. */
const OWN_KEYS = {
  button: /^( |Enter)$/,
  "[type=checkbox]": /^ $/,
  "[type=range]": /^(Arrow.*|Home|End)$/,
  select: /^(Arrow.*|Home|End|Enter|Escape|[ \d])$/,
  "header, #state, #step, #path, #code, #table, #keys": /^Arrow(Up|Down)$/,
};

/** A control keeps the focus after a click, but the user still expects these to drive the search. */
const PLAYING_KEYS = /^( |ArrowLeft|ArrowRight|Home|End)$/;

/** @param {Action[]} actions */
export function bind(actions) {
  for (const [button, , act] of actions) {
    if (button) html(button).addEventListener("click", act);
  }
  let wasClicked = false;
  addEventListener("pointerdown", () => {
    wasClicked = true;
  });
  addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (key === "Tab") wasClicked = false;
    // Some keyboards need AltGr for brackets, which Windows reports as Ctrl and Alt.
    const isShortcut =
      (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
    if (isShortcut || (key === "Escape" && html("keys").matches(":popover-open"))) return;
    const isOwn = Object.entries(OWN_KEYS).some(
      ([kind, keys]) => target instanceof Element && target.matches(kind) && keys.test(key),
    );
    if (isOwn && !(wasClicked && PLAYING_KEYS.test(key))) return;
    const name = event.shiftKey && key.startsWith("Arrow") ? `Shift+${key}` : key;
    const act = actions.find(([, keys]) => keys.includes(name))?.[2];
    if (!act) return;
    event.preventDefault();
    act();
  });
}
