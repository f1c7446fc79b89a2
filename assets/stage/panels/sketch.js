// A partition to draw on: see dtlab/stage/panels/sketch.py. Points show at once, and Python refits the tree.

import { ARROWS, clamp, compact, html, must, pointerAt, set } from "../dom.js";
import { markerIcon } from "../swatches.js";
import * as partition from "./partition.js";

// In pixels: how far each tool reaches, and how far it travels between dabs.
const TOOLS = {
  point: { radius: 7, spacing: 20, count: 1 },
  spray: { radius: 30, spacing: 12, count: 2 },
  erase: { radius: 22, spacing: 5, count: 0 },
};
const SPRAY_EVERY_MS = 120;
const KEY_PX = 12;

export const stretch = true;

/** @param {PanelFrame<Brush>} frame @param {SketchSpec} spec @param {Stage} stage */
export const create = (frame, spec, stage) => new SketchPanel(frame, spec, stage);

class SketchPanel {
  #listening = new AbortController();
  cursor = html("div", { class: "dt-nib" });

  /** @param {PanelFrame<Brush>} frame @param {SketchSpec} spec @param {Stage} stage */
  constructor(frame, spec, stage) {
    const { body, tools, memory } = frame;
    this.body = body;
    this.spec = spec;
    this.stage = stage;
    this.confirmed = { ...spec.points };
    /** @type {Brush} */
    this.brush = memory ?? {
      strokes: new PendingStrokes(),
      pen: 0,
      tool: "spray",
      at: null,
      lastDab: null,
      pointer: null,
    };
    this.brush.strokes.confirm(spec.received);
    spec.points.swatches = spec.pens;
    this.picture = partition.create(frame, spec, stage);
    this.#showStrokes();
    if (!stage.isHeard) return;
    this.toolbar = new Toolbar(tools, spec, (choice) => this.#choose(choice));
    this.canvas = html("div", {
      class: "dt-canvas",
      tabindex: 0,
      role: "application",
      "aria-label": spec.words.canvas,
      "data-focus": "canvas",
    });
    body.append(this.canvas, this.cursor);
    set(body, { role: "group" });
    this.#listen(this.canvas);
  }

  /** @param {number} width @param {number} height */
  resize(width, height) {
    this.picture.resize(width, height);
    if (!this.canvas) return;
    const { left, right, top, bottom } = this.picture.plot;
    this.canvas.style.cssText = `left:${left}px;top:${top}px;width:${right - left}px;height:${bottom - top}px`;
    this.#moveTo(this.brush.at ?? [(left + right) / 2, (top + bottom) / 2], this.brush.pointer === null);
    this.#choose({});
  }

  /** @param {number} step */
  show = (step) => this.picture.show(step);
  light = () => this.picture.light();
  remember = () => this.brush;

  /** Strokes that were drawn while the connection was down never arrived. */
  resend() {
    const { unconfirmed } = this.brush.strokes;
    if (unconfirmed.length) this.stage.emit("strokes", unconfirmed);
  }

  destroy() {
    this.#listening.abort();
    clearInterval(this.sprayTimer);
  }

  /**
   * The window hears the rest of a stroke, so that it carries on over a rebuilt canvas.
   * @param {HTMLElement} canvas
   */
  #listen(canvas) {
    const { brush } = this;
    const options = { signal: this.#listening.signal, capture: true };
    /** @param {PointerEvent} event */
    const follow = (event) => this.#moveTo(pointerAt(event, this.body));
    /** @param {PointerEvent} event */
    const lift = ({ pointerId }) => pointerId === brush.pointer && this.#finish();
    set(canvas, {
      onpointerdown: (event) => {
        if (event.button !== 0 || brush.pointer !== null) return;
        brush.pointer = event.pointerId;
        follow(event);
        this.#begin();
      },
      // Kept from the partition, whose tooltip would cover the pen.
      onpointermove: (event) => {
        event.stopPropagation();
        if (brush.pointer === null) follow(event);
      },
      onkeydown: (event) => this.#key(event),
    });
    addEventListener(
      "pointermove",
      (event) => {
        if (event.pointerId !== brush.pointer) return;
        follow(event);
        this.#trail();
      },
      options,
    );
    addEventListener("pointerup", lift, options);
    addEventListener("pointercancel", lift, options);
    this.sprayTimer = setInterval(
      () => brush.strokes.stroke && brush.tool === "spray" && this.#dab(must(brush.at)),
      SPRAY_EVERY_MS,
    );
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const { brush } = this;
    const [arrow, pen] = [ARROWS[event.key], Number(event.key) - 1];
    if (event.ctrlKey || event.altKey || event.metaKey || brush.pointer !== null) return;
    if (arrow)
      this.#moveTo(
        must(brush.at).map((pixel, i) => pixel + arrow[i] * KEY_PX * (event.shiftKey ? 4 : 1)),
        true,
      );
    else if (event.key === " " || event.key === "Enter") {
      this.#begin();
      this.#finish();
    } else if (pen in this.spec.pens) this.#choose({ pen });
    else return;
    event.preventDefault();
  }

  /** @param {BrushChoice} choice */
  #choose(choice) {
    const { brush } = this;
    Object.assign(brush, "pen" in choice && brush.tool === "erase" && { tool: "spray" }, choice);
    this.toolbar?.show(brush);
    this.cursor.style.setProperty("--dt-reach", `${TOOLS[brush.tool].radius}px`);
    this.cursor.style.color = brush.tool === "erase" ? "var(--dt-ink)" : this.spec.pens[brush.pen].color;
  }

  /** @param {number[]} pixel */
  #moveTo([across, down], keepInside = false) {
    const { left, right, top, bottom } = this.picture.plot;
    this.brush.at = keepInside ? [clamp(across, left, right), clamp(down, top, bottom)] : [across, down];
    this.cursor.style.translate = this.brush.at.map((pixel) => `${pixel}px`).join(" ");
  }

  #begin() {
    this.brush.strokes.begin(this.brush.tool === "erase" ? null : this.brush.pen);
    this.#dab(must(this.brush.at));
  }

  /** Dab at even distances up to the pointer, however fast it moved. */
  #trail() {
    const [at, from, tool] = [must(this.brush.at), must(this.brush.lastDab), this.brush.tool];
    const dabs = Math.hypot(at[0] - from[0], at[1] - from[1]) / TOOLS[tool].spacing;
    for (let i = 1; i <= dabs; i++)
      this.#dab(from.map((start, axis) => start + ((at[axis] - start) * i) / dabs));
  }

  /** @param {number[]} pixel */
  #dab(pixel) {
    const { brush } = this;
    brush.lastDab = pixel;
    const { pen, places } = must(brush.strokes.stroke);
    places.push(...(pen === null ? this.#pointsNear(pixel) : this.#newPoints(pixel)));
    this.#showStrokes();
  }

  /** @param {number[]} pixel */
  #pointsNear([across, down]) {
    const [{ plot }, { x, y }] = [this.picture, this.spec.points];
    /** @param {number} i */
    const isNear = (i) =>
      x[i] !== null && Math.hypot(plot.x(x[i]) - across, plot.y(y[i] ?? 0) - down) <= TOOLS.erase.radius;
    return [...x.keys()].filter(isNear).map((i) => [x[i], y[i]]);
  }

  /** @param {number[]} pixel */
  #newPoints([across, down]) {
    const [{ plot }, { spec }, { radius, count }] = [this.picture, this, TOOLS[this.brush.tool]];
    const room = Math.max(0, spec.most_points - spec.points.x.filter((x) => x !== null).length);
    /** @param {number} value @param {Axis} axis */
    const rounded = (value, { decimals }) => Number(value.toFixed(decimals ?? 0));
    const place = () => {
      const [reach, angle] = [count > 1 ? radius * Math.sqrt(Math.random()) : 0, 2 * Math.PI * Math.random()];
      return [
        rounded(plot.dataX(across + reach * Math.cos(angle)), spec.x),
        rounded(plot.dataY(down + reach * Math.sin(angle)), spec.y),
      ];
    };
    /** @param {number[]} point */
    const isOnCanvas = ([x, y]) => x >= spec.x.low && x <= spec.x.high && y >= spec.y.low && y <= spec.y.high;
    return Array.from({ length: Math.min(count, room) }, place).filter(isOnCanvas);
  }

  #finish() {
    this.brush.pointer = null;
    const strokes = this.brush.strokes.finish();
    if (strokes) this.stage.emit("strokes", strokes);
  }

  #showStrokes() {
    Object.assign(this.spec.points, this.brush.strokes.over(this.confirmed));
    this.stage.repaint();
  }
}

/** The strokes that Python has not confirmed yet. They outlive the panel, which each answer rebuilds. */
export class PendingStrokes {
  /** @type {(Stroke & {number: number})[]} */
  #sent = [];
  #last = 0;
  /** The stroke being drawn. @type {Stroke | null} */
  stroke = null;

  /** @param {number} received */
  confirm(received) {
    this.#sent = this.#sent.filter(({ number }) => number > received);
    this.#last = Math.max(this.#last, received);
  }

  get unconfirmed() {
    return [...this.#sent];
  }

  /** @param {number | null} pen */
  begin(pen) {
    this.stroke = { pen, places: [] };
  }

  /** Returns all that Python has yet to hear, or null if the stroke changed nothing. */
  finish() {
    const { stroke } = this;
    this.stroke = null;
    if (!stroke?.places.length) return null;
    this.#sent.push({ number: ++this.#last, ...stroke });
    return this.unconfirmed;
  }

  /**
   * Python's points with these strokes on top. An erased point keeps its slot, with a null x.
   * @param {SketchPoints} confirmed
   */
  over(confirmed) {
    const [x, y, swatch] = [[...confirmed.x], [...confirmed.y], [...confirmed.swatch]];
    for (const { pen, places } of compact([...this.#sent, this.stroke])) {
      if (pen === null) {
        const erased = new Set(places.map(String));
        for (const i of x.keys()) if (erased.has(String([x[i], y[i]]))) x[i] = null;
      } else {
        for (const [across, up] of places) {
          x.push(across);
          y.push(up);
          swatch.push(pen);
        }
      }
    }
    return { x, y, swatch };
  }
}

/** The buttons that choose the class and the tool. */
class Toolbar {
  /** @param {Element} parent @param {SketchSpec} spec @param {(choice: BrushChoice) => void} choose */
  constructor(parent, { pens, words }, choose) {
    const tools = /** @type {Tool[]} */ (Object.keys(TOOLS));
    /** @param {BrushChoice} choice @param {...Child} label */
    const button = (choice, ...label) => {
      const focus = `sketch-${Object.values(choice)}`;
      return html(
        "button",
        { type: "button", class: "dt-button", "data-focus": focus, onclick: () => choose(choice) },
        ...label,
      );
    };
    this.pens = pens.map((swatch, pen) => button({ pen }, markerIcon(swatch), swatch.label));
    this.tools = new Map(tools.map((tool) => [tool, button({ tool }, words[tool])]));
    parent.append(
      html("div", { role: "group", "aria-label": words.pens }, ...this.pens),
      html("div", { role: "group", "aria-label": words.tools }, ...this.tools.values()),
    );
  }

  /** @param {Brush} brush */
  show({ pen, tool }) {
    for (const [i, button] of this.pens.entries())
      set(button, { "aria-pressed": String(i === pen && tool !== "erase") });
    for (const [name, button] of this.tools) set(button, { "aria-pressed": String(name === tool) });
  }
}
