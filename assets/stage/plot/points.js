// The rows of a partition, stamped on a canvas.

import { clamp } from "../dom.js";
import { markerSprite } from "../swatches.js";
import { Layer } from "./canvas.js";

export class PointLayer extends Layer {
  #drawn = [];

  constructor(points, stage) {
    super();
    Object.assign(this, { points, stage });
  }

  resize(width, height) {
    super.resize(width, height);
    const count = this.stage.at(this.points.x).length;
    this.radius = clamp(Math.sqrt((width * height) / (count || 1)) / 6, 2.2, 5.2 * this.stage.scale);
    this.sprites = this.points.swatches.map((swatch) => markerSprite(swatch, this.radius, this.stage));
    this.#drawn = [];
  }

  /** `isLit(i)` picks the points that stay strong; `litKey` changes whenever it does. */
  draw(plot, isLit, litKey) {
    const now = ["x", "y", "swatch", "size", "ringed"].map((name) => this.stage.at(this.points[name]));
    if ([...now, plot, litKey].every((part, i) => part === this.#drawn[i])) return;
    this.#drawn = [...now, plot, litKey];
    const [xs, ys, swatch, sizes, ringed] = now;
    const context = this.fresh();
    let litCount = 0;
    xs.forEach((x, i) => {
      const half = 1.6 * this.radius * (sizes?.[i] ?? 1);
      if (x === null || ys[i] === null || !half) return;
      const lit = !isLit || isLit(i);
      litCount += lit;
      context.globalAlpha = lit ? 0.92 : 0.16;
      context.drawImage(this.sprites[swatch[i]], plot.x(x) - half, plot.y(ys[i]) - half, 2 * half, 2 * half);
    });
    this.element.dataset.lit = litCount;
    Object.assign(context, {
      globalAlpha: 1,
      lineWidth: 1.5,
      strokeStyle: this.stage.color("var(--dt-ink)"),
    });
    for (const i of ringed) {
      context.beginPath();
      context.arc(plot.x(xs[i]), plot.y(ys[i]), this.radius + 3.5, 0, 2 * Math.PI);
      context.stroke();
    }
  }
}
