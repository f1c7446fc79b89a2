// A stage that fills the screen must not outgrow it. Pictures give way first, and then the words get smaller.

import { forgetHeights } from "./dom.js";

const SMALLEST_PX = 13.5;
const STRIDE = 0.04;

export class WordFitter {
  #room = 0;
  #size = 1;
  #canFit = false;

  /** @param {HTMLElement} stage */
  constructor(stage) {
    this.stage = stage;
    // Resizing an element from inside its own observer would be reported as a loop.
    this.observer = new ResizeObserver(() => requestAnimationFrame(() => this.fit()));
    this.observer.observe(stage);
  }

  /** Words that have shrunk stay so until `afresh` or a change of room, lest they pulse under a drag. */
  fit({ afresh = false } = {}) {
    const { stage } = this;
    const { minHeight, fontSize } = getComputedStyle(stage);
    const [room, smallest] = [parseFloat(minHeight) || 0, SMALLEST_PX / parseFloat(fontSize)];
    if (afresh || room !== this.#room) {
      this.#resize(1);
      [this.#room, this.#canFit] = [room, room > 0];
    }
    const overflows = () => stage.offsetHeight > room + 1;
    if (!this.#canFit || !overflows()) return;
    while (overflows() && this.#size > smallest) this.#resize(Math.max(this.#size - STRIDE, smallest));
    // If a picture is what is too tall, small words gain nothing.
    this.#canFit = !overflows();
    if (!this.#canFit) this.#resize(1);
  }

  /** @param {number} size */
  #resize(size) {
    if (size === this.#size) return;
    this.stage.style.setProperty("--dt-fit", String(size));
    this.#size = size;
    forgetHeights(this.stage);
  }
}
