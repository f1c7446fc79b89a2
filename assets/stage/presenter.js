// While presenting, arrow keys and a clicker step the stage that is most in view.

import { targetOf } from "./dom.js";

/** @type {Record<string, number | undefined>} */
const MOVES = { ArrowLeft: -1, PageUp: -1, ArrowRight: 1, PageDown: 1 };
const ALWAYS_USES_ARROWS = `textarea, [contenteditable], [role=application], [role=combobox][aria-expanded=true],
  input:not([type=range], [type=radio], [type=checkbox], [role=combobox])`;
const USES_ARROWS = "input, select, [role=slider], [role=tab], [role=radio], [role=treeitem]";
/** @type {Set<Player>} */
const players = new Set();

// A click leaves the focus on a control by the way; only one that was reached by Tab keeps the arrows.
let isFocusFromClick = false;

/** @param {Player} player */
function shownHeight({ element }) {
  const { top, bottom } = element.getBoundingClientRect();
  return Math.min(bottom, innerHeight) - Math.max(top, 0);
}

/** @param {KeyboardEvent} event */
function belongsToControl(event) {
  const controls = isFocusFromClick ? ALWAYS_USES_ARROWS : `${ALWAYS_USES_ARROWS}, ${USES_ARROWS}`;
  return event.key.startsWith("Arrow") && targetOf(event).closest(controls);
}

/** @param {KeyboardEvent} event */
function step(event) {
  if (event.key === "Tab") isFocusFromClick = false;
  const move = MOVES[event.key];
  if (!move || event.altKey || event.metaKey || event.ctrlKey) return;
  if (!document.querySelector(".dt-presenting") || belongsToControl(event)) return;
  const [player] = [...players]
    .filter((each) => each.control && shownHeight(each) > 0)
    .sort((a, b) => shownHeight(b) - shownHeight(a));
  if (!player) return;
  event.preventDefault();
  event.stopPropagation();
  player.goTo(player.step + move);
}

addEventListener("pointerdown", () => (isFocusFromClick = true), true);
addEventListener("keydown", step, true);

/** Returns a function that undoes it. @param {Player} player */
export function followClicker(player) {
  players.add(player);
  return () => players.delete(player);
}
