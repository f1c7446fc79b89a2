// Lay out a scene's rows and columns, and give each panel a titled frame.

import { html, set, setMarkup } from "./dom.js";
import * as panels from "./panels/index.js";

/** @type {Record<Spec["kind"], PanelModule>} */
const kinds = panels;

/**
 * Whether a panel, or any in a group, is a picture, which shares the scene's height.
 * @param {Layout} part @returns {boolean}
 */
export function stretches(part) {
  if ("parts" in part) return part.parts.some(stretches);
  const { stretch } = kinds[part.kind];
  return typeof stretch === "function" ? stretch(part) : Boolean(stretch);
}

/** @param {Layout} part @returns {Spec[]} */
const specsOf = (part) => ("parts" in part ? part.parts.flatMap(specsOf) : [part]);

/**
 * Unpack whatever the panels need, so that building them takes no waiting.
 * @param {Layout} layout @param {Stage} stage
 */
export function prepare(layout, stage) {
  return Promise.all(specsOf(layout).map((spec) => kinds[spec.kind].prepare?.(spec, stage)));
}

export class Frame {
  /** @type {Panel} */
  panel = {};
  /** The width and height at which it was last drawn. */
  size = "";

  /** @param {Spec} spec */
  constructor(spec) {
    this.spec = spec;
    this.title = html("div", { class: "dt-title" });
    this.tools = html("div", { class: "dt-tools" });
    this.body = html("div", { class: "dt-body", role: spec.alt ? "group" : null });
    if (spec.height) this.body.style.minHeight = `${spec.height}px`;
    const head = html("div", { class: "dt-head" }, this.title, this.tools);
    const classes = `dt-panel dt-${spec.kind}${stretches(spec) ? " dt-picture" : ""}`;
    this.element = html("div", { class: classes }, head, this.body);
  }

  /**
   * `names` gives the scene's name for each of the panel's choices.
   * @param {Player} stage @param {unknown} memory @param {Record<string, string>} names
   */
  start(stage, memory, names) {
    /** @type {Choices} */
    const choices = {
      get: (choice) => String(stage.choices[names[choice]] ?? ""),
      set: (choice, text) => stage.choose(names[choice], text),
    };
    const { body, tools, spec } = this;
    this.panel = kinds[spec.kind].create({ body, tools, memory, choices }, spec, stage);
  }

  /** @param {Stage} stage */
  label(stage) {
    setMarkup(this.title, stage.markup(this.spec.title));
    set(this.body, { "aria-label": stage.text(this.spec.alt) || null });
  }
}

/**
 * Returns the element for `part`, and adds its frames to `frames`.
 * @param {Layout} part @param {Frame[]} frames @returns {HTMLElement}
 */
export function arrange(part, frames) {
  if (!("parts" in part)) {
    const frame = new Frame(part);
    frames.push(frame);
    return frame.element;
  }
  const children = part.parts.map((child, i) => {
    const element = arrange(child, frames);
    element.style.setProperty("--dt-share", String(part.shares?.[i] ?? 1));
    element.classList.toggle("dt-stretch", stretches(child));
    return element;
  });
  if (!stretches(part)) children.at(-1)?.classList.add("dt-filler");
  return html("div", { class: `dt-${part.direction}` }, ...children);
}
