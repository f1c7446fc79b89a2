// Cursors, dots, bands and curves over a plot: see dtlab/stage/panels/overlays.py.

import { clamp, must, onDrag, pointerAt, set, targetOf } from "../dom.js";
import { at, isLive } from "../live.js";
import { Layer, within } from "./layers.js";

const GRIP_SHARES = [0.5, 0.7, 0.3, 0.9, 0.1];
const GRIP_CLEARANCE_PX = 24;

/** @param {Cursor} cursor */
const isDraggable = (cursor) => cursor.drag && isLive(cursor.at);

export class OverlayLayer extends Layer {
  /** @type {{top: number, bottom: number, height: number} | undefined} */
  gripPlace;

  /** @param {HTMLElement} body @param {Overlay[]} overlays @param {Stage} stage @param {Plots} plots */
  constructor(body, overlays, stage, plots) {
    super();
    this.body = body;
    this.overlays = overlays;
    this.stage = stage;
    this.plots = plots;
    const cursor = overlays.filter((overlay) => overlay.kind === "cursor").find(isDraggable);
    if (cursor) this.followDrags(cursor);
  }

  draw() {
    const context = this.fresh();
    for (const overlay of this.overlays) {
      const plot = this.plots.subplot(overlay.axes);
      if (!plot) continue;
      context.save();
      context.fillStyle = context.strokeStyle = this.stage.color(this.stage.at(overlay.color));
      context.lineJoin = "round";
      if (overlay.kind === "cursor") this.cursor(context, overlay);
      else if (overlay.kind === "dot") this.dot(context, overlay, plot);
      else if (overlay.kind === "band") this.band(context, overlay, plot);
      else this.curve(context, overlay, plot);
      context.restore();
    }
  }

  /** @param {Cursor | Band} overlay @param {number} value */
  cursorPixel({ along, axes }, value) {
    const plot = must(this.plots.subplot(axes));
    return along === "x"
      ? clamp(plot.x(value), plot.left, plot.right)
      : clamp(plot.y(value), plot.top, plot.bottom);
  }

  /** @param {Context} context @param {Cursor} overlay */
  cursor(context, overlay) {
    const value = this.stage.at(overlay.at);
    if (value === null) return;
    const { left, right, top, bottom } = must(this.plots.bounds());
    const pixel = this.cursorPixel(overlay, value);
    const upright = overlay.along === "x";
    const from = upright ? [pixel, top] : [left, pixel];
    const to = upright ? [pixel, bottom] : [right, pixel];
    context.lineWidth = overlay.dashed ? 1.25 : 2;
    context.setLineDash(overlay.dashed ? [5, 4] : []);
    context.stroke(new Path2D(`M${from}L${to}`));
    context.setLineDash([]);
    const label = this.stage.text(overlay.label);
    if (!isDraggable(overlay)) return this.note(context, label, upright ? [pixel, bottom] : to);
    const middle = [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2];
    if (overlay.color !== "transparent")
      this.grip(context, upright ? [pixel, this.gripHeight(top, bottom)] : middle, upright);
    if (label) this.pill(context, label, upright ? [pixel, top - 8] : [right, pixel - 13]);
    set(this.body, { "data-cursor": middle.map(Math.round).join(" ") });
  }

  /**
   * The one height at which a grip meets the fewest dots over all the steps, counting the present one most.
   * @param {number} top @param {number} bottom
   */
  gripHeight(top, bottom) {
    const { overlays, stage } = this;
    if (this.gripPlace?.top === top && this.gripPlace.bottom === bottom) return this.gripPlace.height;
    const dots = overlays
      .filter((overlay) => overlay.kind === "dot")
      .filter(({ axes }) => this.plots.subplot(axes))
      .flatMap(({ y, axes }) => {
        const plot = must(this.plots.subplot(axes));
        const steps = must(stage.scene.steps).values.flatMap((_, step) => [step, stage.step]);
        return steps.map((step) => plot.y(at(y, step) ?? NaN));
      });
    /** @param {number} height */
    const met = (height) => dots.filter((dot) => Math.abs(dot - height) < GRIP_CLEARANCE_PX).length;
    const heights = GRIP_SHARES.map((share) => top + share * (bottom - top));
    const height = heights.reduce((best, each) => (met(each) < met(best) ? each : best));
    this.gripPlace = { top, bottom, height };
    return height;
  }

  /** @param {Context} context @param {Dot} overlay @param {Plot} plot */
  dot(context, overlay, plot) {
    const [x, y] = [this.stage.at(overlay.x), this.stage.at(overlay.y)];
    if (x === null || y === null) return;
    const centre = [clamp(plot.x(x), plot.left, plot.right), plot.y(y)];
    context.beginPath();
    context.arc(centre[0], centre[1], 5.5 * this.stage.scale, 0, 2 * Math.PI);
    context.fill();
    context.strokeStyle = this.stage.color("var(--dt-card)");
    context.lineWidth = 2;
    context.stroke();
    this.note(context, this.stage.text(overlay.label), centre);
  }

  /** @param {Context} context @param {Band} overlay @param {Plot} plot */
  band(context, overlay, plot) {
    const [low, high] = [this.stage.at(overlay.low), this.stage.at(overlay.high)];
    const upright = overlay.along === "x";
    const from = low === null ? plot[upright ? "left" : "bottom"] : this.cursorPixel(overlay, low);
    const to = high === null ? plot[upright ? "right" : "top"] : this.cursorPixel(overlay, high);
    context.globalAlpha = overlay.opacity;
    if (upright) context.fillRect(from, plot.top, to - from, plot.bottom - plot.top);
    else context.fillRect(plot.left, to, plot.right - plot.left, from - to);
  }

  /** @param {Context} context @param {Curve} overlay @param {Plot} plot */
  curve(context, overlay, plot) {
    const [xs, ys] = [this.stage.at(overlay.x), this.stage.at(overlay.y)];
    const path = new Path2D();
    const width = overlay.width * this.stage.scale;
    let penDown = false;
    for (const [i, x] of xs.entries()) {
      const y = ys[i];
      if (x === null || y === null) {
        penDown = false;
        continue;
      }
      const [across, down] = [plot.x(x), plot.y(y)];
      if (overlay.style === "points") {
        path.moveTo(across + width, down);
        path.arc(across, down, width, 0, 2 * Math.PI);
      } else path[penDown ? "lineTo" : "moveTo"](across, down);
      penDown = true;
    }
    context.globalAlpha = overlay.opacity;
    context.lineWidth = width;
    context.setLineDash(overlay.style === "dashed" ? [6, 5] : []);
    within(context, plot, () =>
      context[["points", "area"].includes(overlay.style) ? "fill" : "stroke"](path),
    );
  }

  /**
   * Sets the font, and returns the label's width.
   * @param {Context} context @param {string} label
   */
  measure(context, label) {
    context.font = `600 ${12 * this.stage.scale}px ${this.stage.font}`;
    context.textBaseline = "middle";
    return context.measureText(label).width;
  }

  /** @param {Context} context @param {string} label @param {number[]} centre */
  pill(context, label, [x, y]) {
    const [width, height] = [this.measure(context, label) + 16, 20 * this.stage.scale];
    const [left, top] = [clamp(x - width / 2, 0, this.width - width), Math.max(0, y - height / 2)];
    context.beginPath();
    context.roundRect(left, top, width, height, height / 2);
    context.fill();
    context.fillStyle = this.stage.color("var(--dt-card)");
    context.fillText(label, left + 8, top + height / 2 + 0.5);
  }

  /**
   * Words beside a point, on whichever side has room.
   * @param {Context} context @param {string} label @param {number[]} point
   */
  note(context, label, [x, y]) {
    if (!label) return;
    const width = this.measure(context, label);
    /** @type {Pair} */
    const place = [x + 8 + width < this.width ? x + 8 : x - 8 - width, Math.max(8, y - 11)];
    context.fillStyle = this.stage.color("var(--dt-ink)");
    context.strokeStyle = this.stage.color("var(--dt-panel)");
    context.lineWidth = 4;
    context.strokeText(label, ...place);
    context.fillText(label, ...place);
  }

  /** @param {Context} context @param {number[]} centre @param {boolean} upright */
  grip(context, [x, y], upright) {
    context.save();
    context.translate(x, y);
    context.rotate(upright ? 0 : Math.PI / 2);
    context.beginPath();
    context.roundRect(-6, -12, 12, 24, 5);
    context.fill();
    context.strokeStyle = this.stage.color("var(--dt-card)");
    context.lineWidth = 1;
    context.stroke(new Path2D("M-1.7-5v10M1.7-5v10"));
    context.restore();
  }

  /** @param {Cursor} cursor */
  followDrags(cursor) {
    const { body, stage } = this;
    /** @param {number} pixel */
    const nearestStep = (pixel) => {
      /** @param {number} step */
      const distance = (step) => {
        const value = at(cursor.at, step);
        return value === null ? Infinity : Math.abs(this.cursorPixel(cursor, value) - pixel);
      };
      const distances = must(stage.scene.steps).values.map((_, step) => distance(step));
      return distances.reduce((best, gap, step) => (gap < distances[best] ? step : best), stage.step);
    };
    body.classList.add(`dt-drags-${cursor.along}`);
    onDrag(body, {
      begins: (event) => {
        const [[x, y], box] = [pointerAt(event, body), this.plots.bounds()];
        const inside = box && x > box.left - 8 && x < box.right + 8 && y > box.top - 18 && y < box.bottom + 8;
        if (!inside || targetOf(event).closest(".legend, .dt-probe")) return false;
        stage.hold();
        return true;
      },
      move: (event) => stage.goTo(nearestStep(pointerAt(event, body)[cursor.along === "x" ? 0 : 1])),
    });
  }
}
