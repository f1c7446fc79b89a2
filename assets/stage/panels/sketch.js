// A partition to draw on: see dtlab/stage/panels/sketch.py. Points show at once, and Python refits the tree.

import { ARROWS, clamp, html, pointerAt, set } from "../dom.js";
import { Ink } from "../sketch/ink.js";
import { Toolbar } from "../sketch/toolbar.js";
import * as partition from "./partition.js";

// In pixels: how far each tool reaches, and how far it travels between dabs.
const TOOLS = {
  point: { radius: 7, spacing: 20, count: 1 },
  spray: { radius: 30, spacing: 12, count: 2 },
  erase: { radius: 22, spacing: 5 },
};
const SPRAY_EVERY_MS = 120;
const KEY_PX = 12;

export const stretch = true;

export const create = (frame, spec, stage) => new SketchPanel(frame, spec, stage);

class SketchPanel {
  #listening = new AbortController();

  constructor({ body, tools, memory }, spec, stage) {
    Object.assign(this, { body, spec, stage, confirmed: { ...spec.points } });
    this.hand = memory ?? { ink: new Ink(), pen: 0, tool: "spray", at: null, lastDab: null, pointer: null };
    this.hand.ink.confirm(spec.received);
    spec.points.swatches = spec.pens;
    this.picture = partition.create({ body, tools }, spec, stage);
    this.#showInk();
    if (!stage.isHeard) return;
    this.toolbar = new Toolbar(tools, spec, Object.keys(TOOLS), (choice) => this.#choose(choice));
    this.nib = html("div", { class: "dt-nib" });
    this.canvas = html("div", {
      class: "dt-canvas",
      tabindex: 0,
      role: "application",
      "aria-label": spec.words.canvas,
      "data-focus": "canvas",
    });
    body.append(this.canvas, this.nib);
    set(body, { role: "group" });
    this.#listen();
  }

  resize(width, height) {
    this.picture.resize(width, height);
    if (!this.canvas) return;
    const { left, right, top, bottom } = this.picture.plot;
    this.canvas.style.cssText = `left:${left}px;top:${top}px;width:${right - left}px;height:${bottom - top}px`;
    this.#moveTo(this.hand.at ?? [(left + right) / 2, (top + bottom) / 2], this.hand.pointer === null);
    this.#choose({});
  }

  show = (step) => this.picture.show(step);
  light = () => this.picture.light();
  remember = () => this.hand;

  /** Strokes that were drawn while the connection was down never arrived. */
  resend() {
    const { unconfirmed } = this.hand.ink;
    if (unconfirmed.length) this.stage.emit("strokes", unconfirmed);
  }

  destroy() {
    this.#listening.abort();
    clearInterval(this.sprayTimer);
  }

  /** The window hears the rest of a stroke, so that it carries on over a rebuilt canvas. */
  #listen() {
    const { hand, canvas } = this;
    const options = { signal: this.#listening.signal, capture: true };
    const follow = (event) => this.#moveTo(pointerAt(event, this.body));
    const lift = ({ pointerId }) => pointerId === hand.pointer && this.#finish();
    set(canvas, {
      onpointerdown: (event) => {
        if (event.button !== 0 || hand.pointer !== null) return;
        hand.pointer = event.pointerId;
        follow(event);
        this.#begin();
      },
      // Kept from the partition, whose tooltip would cover the pen.
      onpointermove: (event) => (event.stopPropagation(), hand.pointer === null && follow(event)),
      onkeydown: (event) => this.#key(event),
    });
    addEventListener(
      "pointermove",
      (event) => event.pointerId === hand.pointer && (follow(event), this.#trail()),
      options,
    );
    addEventListener("pointerup", lift, options);
    addEventListener("pointercancel", lift, options);
    this.sprayTimer = setInterval(
      () => hand.ink.stroke && hand.tool === "spray" && this.#dab(hand.at),
      SPRAY_EVERY_MS,
    );
  }

  #key(event) {
    const { hand } = this;
    const [arrow, pen] = [ARROWS[event.key], Number(event.key) - 1];
    if (event.ctrlKey || event.altKey || event.metaKey || hand.pointer !== null) return;
    if (arrow)
      this.#moveTo(
        hand.at.map((pixel, i) => pixel + arrow[i] * KEY_PX * (event.shiftKey ? 4 : 1)),
        true,
      );
    else if (event.key === " " || event.key === "Enter") (this.#begin(), this.#finish());
    else if (pen in this.spec.pens) this.#choose({ pen });
    else return;
    event.preventDefault();
  }

  #choose(choice) {
    const { hand } = this;
    Object.assign(hand, "pen" in choice && hand.tool === "erase" && { tool: "spray" }, choice);
    this.toolbar.show(hand);
    this.nib.style.setProperty("--dt-reach", `${TOOLS[hand.tool].radius}px`);
    this.nib.style.color = hand.tool === "erase" ? "var(--dt-ink)" : this.spec.pens[hand.pen].color;
  }

  #moveTo([across, down], keepInside = false) {
    const { left, right, top, bottom } = this.picture.plot;
    this.hand.at = keepInside ? [clamp(across, left, right), clamp(down, top, bottom)] : [across, down];
    this.nib.style.translate = this.hand.at.map((pixel) => `${pixel}px`).join(" ");
  }

  #begin() {
    this.hand.ink.begin(this.hand.tool === "erase" ? null : this.hand.pen);
    this.#dab(this.hand.at);
  }

  /** Dab at even distances up to the pointer, however fast it moved. */
  #trail() {
    const { at, lastDab: from, tool } = this.hand;
    const dabs = Math.hypot(at[0] - from[0], at[1] - from[1]) / TOOLS[tool].spacing;
    for (let i = 1; i <= dabs; i++)
      this.#dab(from.map((start, axis) => start + ((at[axis] - start) * i) / dabs));
  }

  #dab(pixel) {
    const { hand } = this;
    hand.lastDab = pixel;
    hand.ink.stroke.places.push(
      ...(hand.ink.stroke.pen === null ? this.#pointsNear(pixel) : this.#newPoints(pixel)),
    );
    this.#showInk();
  }

  #pointsNear([across, down]) {
    const [{ plot }, { x, y }] = [this.picture, this.spec.points];
    const isNear = (i) =>
      x[i] !== null && Math.hypot(plot.x(x[i]) - across, plot.y(y[i]) - down) <= TOOLS.erase.radius;
    return [...x.keys()].filter(isNear).map((i) => [x[i], y[i]]);
  }

  #newPoints([across, down]) {
    const [{ plot }, { spec }, { radius, count = 1 }] = [this.picture, this, TOOLS[this.hand.tool]];
    const room = Math.max(0, spec.most_points - spec.points.x.filter((x) => x !== null).length);
    const rounded = (value, { decimals }) => Number(value.toFixed(decimals));
    const place = () => {
      const [reach, angle] = [count > 1 ? radius * Math.sqrt(Math.random()) : 0, 2 * Math.PI * Math.random()];
      return [
        rounded(plot.dataX(across + reach * Math.cos(angle)), spec.x),
        rounded(plot.dataY(down + reach * Math.sin(angle)), spec.y),
      ];
    };
    const isOnCanvas = ([x, y]) => x >= spec.x.low && x <= spec.x.high && y >= spec.y.low && y <= spec.y.high;
    return Array.from({ length: Math.min(count, room) }, place).filter(isOnCanvas);
  }

  #finish() {
    this.hand.pointer = null;
    const strokes = this.hand.ink.finish();
    if (strokes) this.stage.emit("strokes", strokes);
  }

  #showInk() {
    Object.assign(this.spec.points, this.hand.ink.over(this.confirmed));
    this.stage.repaint();
  }
}
