// On a narrow screen the panels stand in one column, under a pinned slider: see styles/narrow.css.

import { prefersReducedMotion } from "./dom.js";
import { isDraggable } from "./plot/overlays.js";

/** As in styles/narrow.css. */
export const NARROW_PX = 620;
// So many pictures fit on a phone together with the slider.
const PICTURES_IN_VIEW = 2;

/** @typedef {import("./frames.js").Frame} Frame */

/**
 * A picture that moves to the head of the column: one with a probe to drag, or a curve of the slider's steps that would
 * otherwise be out of view.
 * @param {Frame[]} frames
 */
export function leadingPicture(frames) {
  const pictures = frames.filter(({ element }) => element.matches(".dt-picture"));
  const probed = pictures.find(({ spec }) => "probe" in spec && spec.probe);
  const curve = pictures.findIndex(({ spec }) => "overlays" in spec && spec.overlays.some(isDraggable));
  return probed ?? (curve >= PICTURES_IN_VIEW ? pictures[curve] : undefined);
}

/**
 * A slider that is used low on the screen moves up to its pin, so that what it changes can be seen.
 * @param {HTMLElement} stage @param {Element} slider
 */
export function bringIntoView(stage, slider) {
  if (getComputedStyle(slider).position !== "sticky") return;
  const first = stage.querySelector(".dt-leading") ?? stage.querySelector(".dt-panel");
  const { bottom = 0, height = 0 } = first?.getBoundingClientRect() ?? {};
  const isPinned = slider.getBoundingClientRect().top > stage.getBoundingClientRect().top + 1;
  if (!isPinned && bottom - 0.1 * height > innerHeight)
    stage.scrollIntoView({ behavior: prefersReducedMotion() ? "auto" : "smooth" });
}
