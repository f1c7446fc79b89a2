// A point that the visitor moves over a partition.

import { ARROWS, clamp, html, must, onDrag, pointerAt, set, svg } from "../dom.js";

const KEY_PX = 8;

/**
 * The probe stands exactly on the number that it prints, and strictly inside the axis.
 * @param {number} value @param {Axis} axis
 */
function snapped(value, { low, high, decimals }) {
  const unit = decimals === null ? high / 1000 - low / 1000 : Number(`1e${-decimals}`) || Number.MIN_VALUE;
  const inside = clamp(value, low + unit, high - unit);
  if (decimals === null) return inside;
  return Number(`${BigInt(Math.round(inside / unit))}e${-decimals}`);
}

export class ProbeHandle {
  /** @type {InvertiblePlot} */
  plot;

  /**
   * @param {Pick<PanelFrame, "body" | "choices">} frame @param {PartitionSpec} spec @param {Stage} stage
   * @param {() => void} onMove
   */
  constructor({ body, choices }, spec, stage, onMove) {
    const [probe, axes] = [must(spec.probe), { x: stage.at(spec.x), y: stage.at(spec.y) }];
    const { words } = stage;
    const [x, y] = choices.get("probe") ? choices.get("probe").split("_").map(Number) : [probe.x, probe.y];
    this.axes = axes;
    this.choices = choices;
    this.onMove = onMove;
    this.x = snapped(x, axes.x);
    this.y = snapped(y, axes.y);
    this.readout = html("span", { class: "dt-readout" });
    this.element = html(
      "div",
      {
        class: "dt-probe",
        tabindex: 0,
        role: "application",
        "aria-label": words.probe,
        title: words.probe,
        "data-focus": "probe",
      },
      svg(
        "svg",
        { viewBox: "-18 -18 36 36", "aria-hidden": "true" },
        svg("circle", { r: 10.5 }),
        svg("circle", { r: 7.5 }),
      ),
      this.readout,
    );
    this.element.addEventListener("keydown", (event) => this.#key(event));
    this.element.addEventListener("pointerdown", () => stage.hold());
    onDrag(this.element, { move: (event) => this.moveToPixel(...pointerAt(event, body)) });
  }

  /** @param {number} across @param {number} down */
  moveToPixel(across, down) {
    this.x = snapped(this.plot.dataX(across), this.axes.x);
    this.y = snapped(this.plot.dataY(down), this.axes.y);
    this.choices.set("probe", `${this.x}_${this.y}`);
    this.onMove();
  }

  /** @param {InvertiblePlot} plot */
  show(plot) {
    this.plot = plot;
    const [across, down] = [plot.x(this.x), plot.y(this.y)];
    const printable = this.axes.x.decimals !== null && this.axes.y.decimals !== null;
    this.element.style.translate = `${across}px ${down}px`;
    this.readout.textContent = printable ? `${this.x}, ${this.y}` : "";
    set(this.element, { "data-side": across > plot.right - 130 ? "left" : "right" });
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const arrow = ARROWS[event.key];
    if (!arrow) return;
    event.preventDefault();
    const stride = KEY_PX * (event.shiftKey ? 5 : 1);
    this.moveToPixel(this.plot.x(this.x) + arrow[0] * stride, this.plot.y(this.y) + arrow[1] * stride);
  }
}
