// The player shows one step of a scene that Python computed. Panels know it as `stage`: see docs/stage.md.

import { colorReader, themeAround } from "./colors.js";
import { clamp, html, neverShrink, set, setMarkup } from "./dom.js";
import { WordFitter } from "./fit.js";
import { arrange, prepare, stretches } from "./frames.js";
import { at, markup, plainText } from "./live.js";
import { followClicker } from "./presenter.js";
import { StepControl } from "./steps.js";
import { legend } from "./swatches.js";
import { Tooltip } from "./tooltip.js";

const BASE_FONT_PX = 14;
const REPORT_AFTER_MS = 250;

export class Player {
  step = 0;
  /** What the visitor has set within the panels, as text by name. */
  choices = {};
  frames = [];
  /** Tells Python of a "view", a "select" or an "event", with a list of arguments. A downloaded file has none. */
  listener = null;

  #links = new Map();
  #due = { step: false, frame: 0, resized: new Set() };
  #sizes = new ResizeObserver((entries) => this.#resized(entries));
  #alive = new AbortController();
  #held = false;
  #lifted = null;
  #unreported = {};

  constructor(host, { plotlyUrl } = {}) {
    this.host = host;
    this.plotlyUrl = plotlyUrl;
    this.tooltip = new Tooltip();
    this.element = html("section", {
      class: "dt-stage",
      onkeydown: ({ key }) => key === "Escape" && this.tooltip.hide(),
    });
    host.append(this.element);
    this.fitter = new WordFitter(this.element);
    this.forgetClicker = followClicker(this);
    const early = { capture: true, signal: this.#alive.signal };
    // A finger that comes down may only be about to scroll.
    addEventListener("pointerdown", (event) => this.#leave(event.target, event.pointerType !== "touch"), early);
    addEventListener("click", ({ target }) => this.#leave(target), early);
    this.element.addEventListener("focusout", ({ relatedTarget: next }) => next && this.#leave(next));
  }

  /** `view` holds the `step`, and the text of each choice by its name. */
  async load(scene, view) {
    // Cards are measured once, so their font must be there.
    await Promise.all([prepare(scene.layout, this), document.fonts.ready]);
    // A scene that arrives under a moving hand waits for it, and opens where it stopped.
    const unreported = this.#unreported;
    await this.#lifted;
    if (!this.element.isConnected) return;
    const { step, ...choices } = { ...view, ...unreported };
    this.#report();
    const focused = this.element.contains(document.activeElement) && document.activeElement.dataset.focus;
    const before = this.frames.map(({ spec, panel }) => ({ kind: spec.kind, memory: panel.remember?.() }));
    this.#clear();
    this.scene = scene;
    this.words = scene.words;
    this.step = this.#clipped(step);
    this.choices = choices;
    this.#build();
    this.#readStyle();
    this.frames.forEach((frame, i) => {
      frame.start(this, before[i]?.kind === frame.spec.kind ? before[i].memory : undefined, scene.choices[i]);
      frame.label(this);
      this.#sizes.observe(frame.body);
      this.#due.resized.add(frame);
    });
    this.#fillReadouts();
    this.fitter.fit({ afresh: true });
    this.#due.step = true;
    this.#paint();
    if (focused)
      this.element.querySelector(`[data-focus="${CSS.escape(focused)}"]`)?.focus({ preventScroll: true });
    await Promise.all(this.frames.map(({ panel }) => panel.ready));
  }

  // What panels read

  get isHeard() {
    return this.listener !== null;
  }

  at = (value) => at(value, this.step);
  markup = (words) => markup(words, this);
  text = (words) => plainText(words, this);

  /** What panels that share node ids have in common: the `hover`, `probe` and `selected` nodes. */
  link(name) {
    if (!this.#links.has(name)) this.#links.set(name, { hover: null, probe: null, selected: null });
    return this.#links.get(name);
  }

  // What panels do

  point(name, change) {
    const link = this.link(name);
    if (Object.entries(change).every(([part, node]) => link[part] === node)) return;
    Object.assign(link, change);
    this.repaint();
  }

  select(name, node) {
    this.point(name, { selected: node });
    this.listener?.("select", [node]);
  }

  emit(name, value) {
    this.listener?.("event", [name, value]);
  }

  /** Of the steps that `playing` passes, Python hears only the one at which it is stopped. */
  goTo(step, { playing = false } = {}) {
    this.#moveTo(step);
    this.#unreported.step = this.step;
    if (playing) return;
    this.control?.pause();
    this.#reportSoon();
  }

  choose(name, text) {
    this.choices[name] = this.#unreported[name] = text;
    this.#reportSoon();
  }

  /** A drag has begun: Python hears nothing until the pointer lifts. */
  hold() {
    const listening = new AbortController();
    this.#held = true;
    clearTimeout(this.reportTimer);
    this.#lifted = new Promise((lift) => {
      for (const type of ["pointerup", "pointercancel", "contextmenu"])
        addEventListener(type, lift, { signal: listening.signal });
    }).then(() => {
      listening.abort();
      this.#held = false;
      this.#report();
    });
  }

  repaint() {
    this.#due.frame ||= requestAnimationFrame(() => this.#paint());
  }

  // What the host does

  get view() {
    return { step: this.step, ...this.choices };
  }

  /** Go where Python says, but for what a hand is changing. */
  async obey(view) {
    const { step, ...choices } = { ...view, ...this.#unreported };
    const differs = (name) => (choices[name] ?? "") !== (this.choices[name] ?? "");
    if (Object.keys({ ...choices, ...this.choices }).some(differs)) await this.load(this.scene, view);
    else if (!this.#held) this.#moveTo(step);
    for (const { panel } of this.frames) panel.resend?.();
  }

  /** Follow a change of theme or of presenter mode. */
  refresh() {
    if (this.#readStyle())
      this.#resized(
        this.frames.map(({ body }) => ({ target: body })),
        true,
      );
  }

  destroy() {
    this.#clear();
    this.forgetClicker();
    this.fitter.observer.disconnect();
    this.#alive.abort();
    this.element.remove();
  }

  #clipped(step) {
    return clamp(step, 0, (this.scene.steps?.values.length ?? 1) - 1);
  }

  #moveTo(asked) {
    const step = this.#clipped(asked);
    if (step === this.step) return;
    this.step = step;
    // What was under the pointer may be gone.
    for (const link of this.#links.values()) link.hover = null;
    this.tooltip.hide();
    this.#due.step = true;
    this.repaint();
  }

  /** Python must know the view before it hears of a press on any other control. */
  #leave(target, stopPlaying = true) {
    if (this.#held || this.element.contains(target)) return;
    if (stopPlaying) this.control?.pause();
    this.#report();
  }

  #reportSoon() {
    clearTimeout(this.reportTimer);
    if (!this.#held) this.reportTimer = setTimeout(() => this.#report(), REPORT_AFTER_MS);
  }

  #report() {
    if (Object.keys(this.#unreported).length) this.listener?.("view", [this.#unreported]);
    this.#unreported = {};
  }

  #build() {
    const { scene } = this;
    this.control = scene.steps && new StepControl(scene.steps, this);
    this.caption = html("div", { class: "dt-caption", "aria-live": "polite" });
    this.freeCaption = neverShrink(this.caption);
    const panels = html("div", { class: "dt-panels" }, arrange(scene.layout, this.frames));
    panels.style.setProperty("--dt-height", `${scene.height}px`);
    this.element.classList.toggle("dt-pictured", stretches(scene.layout));
    const foot = html("div", { class: "dt-foot" }, scene.caption ? this.caption : null, legend(scene.legend));
    set(this.element, { "aria-label": scene.title });
    this.element.replaceChildren(
      ...[this.control?.element, panels, foot, this.tooltip.element].filter(Boolean),
    );
  }

  /** Words and tables take their room first, so that each picture is drawn once, in what is left. */
  #fillReadouts() {
    this.control?.show(this.step);
    setMarkup(this.caption, this.markup(this.scene.caption));
    for (const { spec, panel, body } of this.frames) {
      if (stretches(spec)) continue;
      panel.resize?.(body.clientWidth, body.clientHeight);
      panel.show?.(this.step);
      panel.light?.();
    }
  }

  #clear() {
    cancelAnimationFrame(this.#due.frame);
    clearTimeout(this.reportTimer);
    this.#due = { step: false, frame: 0, resized: new Set() };
    this.#unreported = {};
    this.#sizes.disconnect();
    this.#links.clear();
    this.control?.pause();
    this.freeCaption?.();
    this.tooltip.hide();
    for (const frame of this.frames.splice(0)) frame.panel.destroy?.();
  }

  /** Returns whether anything changed. */
  #readStyle() {
    if (!this.element.isConnected) return false;
    const theme = themeAround(this.host);
    const { fontSize, fontFamily } = getComputedStyle(this.element);
    const scale = parseFloat(fontSize) / BASE_FONT_PX || 1;
    if (theme === this.theme && scale === this.scale && fontFamily === this.font) return false;
    this.element.dataset.theme = theme;
    Object.assign(this, { theme, scale, font: fontFamily, color: colorReader(this.element) });
    return true;
  }

  #resized(entries, restyled = this.#readStyle()) {
    for (const frame of this.frames) {
      const size = `${frame.body.clientWidth} ${frame.body.clientHeight}`;
      // A stage is hidden as its tab closes, and redrawing it then would hold up the next tab.
      const changed = size !== frame.size && frame.body.clientWidth > 0;
      if (restyled || (changed && entries.some(({ target }) => target === frame.body)))
        this.#due.resized.add(frame);
    }
    if (this.#due.resized.size) this.repaint();
  }

  #paint() {
    const { step: stepped, resized } = this.#due;
    this.#due = { step: false, frame: 0, resized: new Set() };
    if (stepped) this.control?.show(this.step);
    for (const frame of resized) {
      const [width, height] = [frame.body.clientWidth, frame.body.clientHeight];
      frame.size = `${width} ${height}`;
      // A hidden stage has no size; its pictures are drawn at a stand-in one until it shows.
      frame.panel.resize?.(width || 400, height || 300);
    }
    for (const frame of this.frames) if (stepped || resized.has(frame)) frame.panel.show?.(this.step);
    for (const frame of this.frames) {
      frame.panel.light?.();
      frame.label(this);
    }
    setMarkup(this.caption, this.markup(this.scene.caption));
    set(this.element, { "data-step": this.step });
  }
}
