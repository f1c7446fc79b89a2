// Cursors, dots, bands and curves over a plot: see dtlab/stage/panels/overlays.py.
// A plot is {left, right, top, bottom} in pixels, with functions x and y from data to pixels.

import { clamp, onDrag, pointerAt, set } from "../dom.js";
import { at, isLive } from "../live.js";
import { Layer, within } from "./canvas.js";

const GRIP_SHARES = [0.5, 0.7, 0.3, 0.9, 0.1];
const GRIP_CLEARANCE_PX = 24;

const isDraggable = (overlay) => overlay.kind === "cursor" && overlay.drag && isLive(overlay.at);

export class OverlayLayer extends Layer {
  /** `plotOf(axes)` gives a subplot, and `plotOf()` the box around them all. */
  constructor(body, overlays, stage, plotOf) {
    super();
    Object.assign(this, { body, overlays, stage, plotOf });
    const cursor = overlays.find(isDraggable);
    if (cursor) this.followDrags(cursor);
  }

  draw() {
    const context = this.fresh();
    for (const overlay of this.overlays) {
      const plot = this.plotOf(overlay.axes);
      if (!plot) continue;
      context.save();
      context.fillStyle = context.strokeStyle = this.stage.color(this.stage.at(overlay.color));
      context.lineJoin = "round";
      this[overlay.kind](context, overlay, plot);
      context.restore();
    }
  }

  cursorPixel({ along, axes }, value) {
    const plot = this.plotOf(axes);
    return along === "x"
      ? clamp(plot.x(value), plot.left, plot.right)
      : clamp(plot.y(value), plot.top, plot.bottom);
  }

  cursor(context, overlay) {
    const value = this.stage.at(overlay.at);
    if (value === null) return;
    const { left, right, top, bottom } = this.plotOf();
    const pixel = this.cursorPixel(overlay, value);
    const upright = overlay.along === "x";
    const [from, to] = upright
      ? [
          [pixel, top],
          [pixel, bottom],
        ]
      : [
          [left, pixel],
          [right, pixel],
        ];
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

  /** The one height at which a grip meets the fewest dots over all the steps, counting the present one most. */
  gripHeight(top, bottom) {
    const { overlays, stage } = this;
    if (this.gripPlace?.top === top && this.gripPlace.bottom === bottom) return this.gripPlace.height;
    const dots = overlays
      .filter(({ kind, axes }) => kind === "dot" && this.plotOf(axes))
      .flatMap(({ y, axes }) => {
        const plot = this.plotOf(axes);
        const steps = stage.scene.steps.values.flatMap((_, step) => [step, stage.step]);
        return steps.map((step) => plot.y(at(y, step) ?? NaN));
      });
    const met = (height) => dots.filter((dot) => Math.abs(dot - height) < GRIP_CLEARANCE_PX).length;
    const heights = GRIP_SHARES.map((share) => top + share * (bottom - top));
    const height = heights.reduce((best, each) => (met(each) < met(best) ? each : best));
    this.gripPlace = { top, bottom, height };
    return height;
  }

  dot(context, overlay, plot) {
    const [x, y] = [this.stage.at(overlay.x), this.stage.at(overlay.y)];
    if (x === null || y === null) return;
    const centre = [clamp(plot.x(x), plot.left, plot.right), plot.y(y)];
    context.beginPath();
    context.arc(...centre, 5.5 * this.stage.scale, 0, 2 * Math.PI);
    context.fill();
    context.strokeStyle = this.stage.color("var(--dt-card)");
    context.lineWidth = 2;
    context.stroke();
    this.note(context, this.stage.text(overlay.label), centre);
  }

  band(context, overlay, plot) {
    const [low, high] = [this.stage.at(overlay.low), this.stage.at(overlay.high)];
    const upright = overlay.along === "x";
    const from = low === null ? plot[upright ? "left" : "bottom"] : this.cursorPixel(overlay, low);
    const to = high === null ? plot[upright ? "right" : "top"] : this.cursorPixel(overlay, high);
    context.globalAlpha = overlay.opacity;
    if (upright) context.fillRect(from, plot.top, to - from, plot.bottom - plot.top);
    else context.fillRect(plot.left, to, plot.right - plot.left, from - to);
  }

  curve(context, overlay, plot) {
    const [xs, ys] = [this.stage.at(overlay.x), this.stage.at(overlay.y)];
    const path = new Path2D();
    const width = overlay.width * this.stage.scale;
    let penDown = false;
    xs.forEach((x, i) => {
      if (x === null || ys[i] === null) return (penDown = false);
      const [across, down] = [plot.x(x), plot.y(ys[i])];
      if (overlay.style === "points")
        (path.moveTo(across + width, down), path.arc(across, down, width, 0, 2 * Math.PI));
      else path[penDown ? "lineTo" : "moveTo"](across, down);
      penDown = true;
    });
    context.globalAlpha = overlay.opacity;
    context.lineWidth = width;
    context.setLineDash(overlay.style === "dashed" ? [6, 5] : []);
    within(context, plot, () =>
      context[["points", "area"].includes(overlay.style) ? "fill" : "stroke"](path),
    );
  }

  /** Sets the font, and returns the label's width. */
  measure(context, label) {
    context.font = `600 ${12 * this.stage.scale}px ${this.stage.font}`;
    context.textBaseline = "middle";
    return context.measureText(label).width;
  }

  pill(context, label, [x, y]) {
    const [width, height] = [this.measure(context, label) + 16, 20 * this.stage.scale];
    const [left, top] = [clamp(x - width / 2, 0, this.width - width), Math.max(0, y - height / 2)];
    context.beginPath();
    context.roundRect(left, top, width, height, height / 2);
    context.fill();
    context.fillStyle = this.stage.color("var(--dt-card)");
    context.fillText(label, left + 8, top + height / 2 + 0.5);
  }

  /** Words beside a point, on whichever side has room. */
  note(context, label, [x, y]) {
    if (!label) return;
    const width = this.measure(context, label);
    const place = [x + 8 + width < this.width ? x + 8 : x - 8 - width, Math.max(8, y - 11)];
    context.fillStyle = this.stage.color("var(--dt-ink)");
    context.strokeStyle = this.stage.color("var(--dt-panel)");
    context.lineWidth = 4;
    context.strokeText(label, ...place);
    context.fillText(label, ...place);
  }

  grip(context, centre, upright) {
    context.save();
    context.translate(...centre);
    context.rotate(upright ? 0 : Math.PI / 2);
    context.beginPath();
    context.roundRect(-6, -12, 12, 24, 5);
    context.fill();
    context.strokeStyle = this.stage.color("var(--dt-card)");
    context.lineWidth = 1;
    context.stroke(new Path2D("M-1.7-5v10M1.7-5v10"));
    context.restore();
  }

  followDrags(cursor) {
    const { body, stage } = this;
    const nearestStep = (pixel) => {
      const distance = (step) => {
        const value = at(cursor.at, step);
        return value === null ? Infinity : Math.abs(this.cursorPixel(cursor, value) - pixel);
      };
      const distances = stage.scene.steps.values.map((_, step) => distance(step));
      return distances.reduce((best, gap, step) => (gap < distances[best] ? step : best), stage.step);
    };
    body.classList.add(`dt-drags-${cursor.along}`);
    onDrag(body, {
      begins: (event) => {
        const [[x, y], box] = [pointerAt(event, body), this.plotOf()];
        const inside = box && x > box.left - 8 && x < box.right + 8 && y > box.top - 18 && y < box.bottom + 8;
        if (!inside || event.target.closest(".legend, .dt-probe")) return false;
        stage.hold();
        return true;
      },
      move: (event) => stage.goTo(nearestStep(pointerAt(event, body)[cursor.along === "x" ? 0 : 1])),
    });
  }
}
