// A guess uncovers its answer, and the picture that shows why. Only then is that picture loaded.

import { showPicture } from "./pictures.js";

/** @param {Element} prompt @param {string} selector */
const partsOf = (prompt, selector) => /** @type {HTMLElement[]} */ ([...prompt.querySelectorAll(selector)]);

/** @param {Element} prompt @param {number} guess */
function answer(prompt, guess) {
  for (const [place, button] of partsOf(prompt, ".choices button").entries()) {
    // The chosen one stays enabled, and so keeps the keyboard's focus.
    button.toggleAttribute("disabled", place !== guess);
    button.setAttribute("aria-pressed", String(place === guess));
    button.onclick = null;
  }
  partsOf(prompt, ".answer")[guess].hidden = false;
  partsOf(prompt, ".proof")[0].hidden = false;
  partsOf(prompt, ".picture").forEach(showPicture);
  const isCalm = matchMedia("(prefers-reduced-motion: reduce)").matches;
  prompt.scrollIntoView({ behavior: isCalm ? "instant" : "smooth" });
}

export function takeGuesses() {
  for (const prompt of document.querySelectorAll(".prompt"))
    for (const [place, button] of partsOf(prompt, ".choices button").entries())
      button.onclick = () => answer(prompt, place);
}
