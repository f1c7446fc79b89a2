// A canvas that fills its panel and is sharp on any screen.

import { html } from "../dom.js";

export class Layer {
  element = html("canvas", { class: "dt-layer", "aria-hidden": "true" });
  context = this.element.getContext("2d");

  resize(width, height) {
    Object.assign(this, { width, height });
    Object.assign(this.element, {
      width: Math.round(width * devicePixelRatio),
      height: Math.round(height * devicePixelRatio),
    });
    this.context.setTransform(this.element.width / width, 0, 0, this.element.height / height, 0, 0);
  }

  /** Wipe it, and return its context. */
  fresh() {
    this.context.clearRect(0, 0, this.width, this.height);
    return this.context;
  }
}

/** Run `draw` with drawing confined to a plot: {left, right, top, bottom}. */
export function within(context, { left, right, top, bottom }, draw) {
  context.save();
  context.beginPath();
  context.rect(left, top, right - left, bottom - top);
  context.clip();
  draw();
  context.restore();
}
