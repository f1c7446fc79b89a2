// The player shows one step of a scene that Python computed. Panels know it as `stage`: see docs/stage.md.

import { clamp, compact, html, must, neverShrink, set, setMarkup } from "./dom.js";
import { WordFitter } from "./fit.js";
import { arrange, prepare, stretches } from "./frames.js";
import { at, markup, plainText } from "./live.js";
import { leadingPicture, NARROW_PX } from "./narrow.js";
import { followClicker } from "./presenter.js";
import { SaveMenu } from "./save/menu.js";
import { StepControl } from "./steps.js";
import { legend } from "./swatches.js";
import { Tooltip } from "./tooltip.js";

const BASE_FONT_PX = 14;
const REPORT_AFTER_MS = 250;

/** @typedef {import("./frames.js").Frame} Frame */

/** Light text around the stage means a dark page. @param {Element} host */
function themeAround(host) {
  const [red, green, blue] = must(getComputedStyle(host).color.match(/[\d.]+/g)).map(Number);
  return 0.3 * red + 0.59 * green + 0.11 * blue > 128 ? "dark" : "light";
}

/** @param {Element | null} element @returns {string} */
function colorBehind(element) {
  if (!element) return "Canvas";
  const color = getComputedStyle(element).backgroundColor;
  return color.startsWith("rgb(") ? color : colorBehind(element.parentElement);
}

/**
 * Canvas and Plotly cannot read CSS variables, so this looks "var(--dt-ink)" up for them.
 * @param {Element} element @returns {(color: string) => string}
 */
function colorReader(element) {
  const style = getComputedStyle(element);
  const known = new Map();
  return (color) => {
    if (!color.startsWith("var(--dt-")) return color;
    if (!known.has(color)) known.set(color, style.getPropertyValue(color.slice(4, -1)).trim() || color);
    return known.get(color);
  };
}

const nothingDue = () => ({ step: false, frame: 0, resized: /** @type {Set<Frame>} */ (new Set()) });

/** @implements {Stage} */
export class Player {
  /** @type {Scene} */
  scene;
  /** @type {Labels} */
  words = {};
  font = "";
  scale = 1;
  color = (/** @type {string} */ css) => css;
  step = 0;
  /** What the visitor has set within the panels, as text by name. @type {Record<string, string | number>} */
  choices = {};
  /** @type {Frame[]} */
  frames = [];
  /**
   * Tells Python of a "view", a "select" or an "event", with a list of arguments. A downloaded file has none.
   * @type {((name: string, values: unknown[]) => void) | null}
   */
  listener = null;

  /** @type {Map<string, Link>} */
  #links = new Map();
  #due = nothingDue();
  #sizes = new ResizeObserver((entries) => this.#resized(entries));
  #alive = new AbortController();
  #theme = "";
  #held = false;
  /** @type {Promise<void> | null} */
  #lifted = null;
  /** @type {Partial<View>} */
  #unreported = {};
  #caption = html("div");
  /** @type {SaveMenu | undefined} */
  #saveMenu;

  /** @param {HTMLElement} host @param {{plotlyUrl?: string}} options */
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
    this.stopFollowingClicker = followClicker(this);
    const early = { capture: true, signal: this.#alive.signal };
    // A finger that comes down may only be about to scroll.
    addEventListener(
      "pointerdown",
      (event) => this.#beforeLeaving(event.target, event.pointerType !== "touch"),
      early,
    );
    addEventListener("click", ({ target }) => this.#beforeLeaving(target), early);
    this.element.addEventListener("focusout", ({ relatedTarget: next }) => next && this.#beforeLeaving(next));
  }

  /**
   * `view` holds the `step`, and the text of each choice by its name.
   * @param {Scene} scene @param {View} view
   */
  async load(scene, view) {
    // Cards are measured once, so their font must be there.
    await Promise.all([prepare(scene.layout, this), document.fonts.ready]);
    // A scene that arrives under a moving hand waits for it, and opens where it stopped.
    const unreported = this.#unreported;
    await this.#lifted;
    if (!this.element.isConnected) return;
    const { step, ...choices } = /** @type {View} */ ({ ...view, ...unreported });
    this.report();
    const active = document.activeElement;
    const focused = this.element.contains(active) && active?.getAttribute("data-focus");
    const before = this.frames.map(({ spec, panel }) => ({ kind: spec.kind, memory: panel.remember?.() }));
    this.#clear();
    this.scene = scene;
    this.words = scene.words;
    this.step = this.#clampStep(step);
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
    /** @type {HTMLElement | null} */
    const successor = focused ? this.element.querySelector(`[data-focus="${CSS.escape(focused)}"]`) : null;
    successor?.focus({ preventScroll: true });
    await Promise.all(this.frames.map(({ panel }) => panel.ready));
  }

  // What panels read

  get isHeard() {
    return this.listener !== null;
  }

  get isNarrow() {
    return this.element.clientWidth <= NARROW_PX;
  }

  /** @type {Stage["at"]} */
  at = (value) => at(value, this.step);
  /** @param {Words} words @returns {string} */
  markup = (words) => markup(words, this);
  /** @param {Words} words @returns {string} */
  text = (words) => plainText(words, this);

  /**
   * What panels that share node ids have in common: the `hover`, `probe` and `selected` nodes.
   * @param {string} name
   */
  link(name) {
    if (!this.#links.has(name)) this.#links.set(name, { hover: null, probe: null, selected: null });
    return must(this.#links.get(name));
  }

  // What panels do

  /** @param {string} name @param {Partial<Link>} change */
  point(name, change) {
    const link = this.link(name);
    if (Object.entries(change).every(([part, node]) => link[/** @type {keyof Link} */ (part)] === node))
      return;
    Object.assign(link, change);
    this.repaint();
  }

  /** @param {string} name @param {number} node */
  select(name, node) {
    this.point(name, { selected: node });
    this.listener?.("select", [node]);
  }

  /** @param {string} name @param {unknown} value */
  emit(name, value) {
    this.listener?.("event", [name, value]);
  }

  /**
   * Of the steps that `playing` passes, Python hears only the one at which it is stopped.
   * @param {number} step
   */
  goTo(step, { playing = false } = {}) {
    this.#moveTo(step);
    this.#unreported.step = this.step;
    if (playing) return;
    this.control?.pause();
    this.#reportSoon();
  }

  /** @param {string} name @param {string} text */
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
      this.report();
    });
  }

  repaint() {
    this.#due.frame ||= requestAnimationFrame(() => this.#paint());
  }

  // What the host does

  /** @returns {View} */
  get view() {
    return { step: this.step, ...this.choices };
  }

  /** Go where Python says, but for what a hand is changing. @param {View} view */
  async setView(view) {
    const { step, ...choices } = /** @type {View} */ ({ ...view, ...this.#unreported });
    const differs = (/** @type {string} */ name) => (choices[name] ?? "") !== (this.choices[name] ?? "");
    if (Object.keys({ ...choices, ...this.choices }).some(differs)) await this.load(this.scene, view);
    else if (!this.#held) this.#moveTo(step);
    for (const { panel } of this.frames) panel.resend?.();
  }

  /** Tell the listener now of what it has not heard. */
  report() {
    if (Object.keys(this.#unreported).length) this.listener?.("view", [this.#unreported]);
    this.#unreported = {};
  }

  /** Follow a change of theme or of presenter mode. */
  refresh() {
    if (this.#readStyle()) this.#resized([], true);
  }

  destroy() {
    this.#clear();
    this.stopFollowingClicker();
    this.fitter.observer.disconnect();
    this.#alive.abort();
    this.element.remove();
  }

  /** @param {number} step */
  #clampStep(step) {
    return clamp(step, 0, (this.scene.steps?.values.length ?? 1) - 1);
  }

  /** @param {number} asked */
  #moveTo(asked) {
    const step = this.#clampStep(asked);
    if (step === this.step) return;
    this.step = step;
    // What was under the pointer may be gone.
    for (const link of this.#links.values()) link.hover = null;
    this.tooltip.hide();
    this.#due.step = true;
    this.repaint();
  }

  /**
   * Python must know the view before it hears of a press on any other control.
   * @param {EventTarget | null} target
   */
  #beforeLeaving(target, stopPlaying = true) {
    if (this.#held || this.element.contains(/** @type {Node} */ (target))) return;
    if (stopPlaying) this.control?.pause();
    this.report();
  }

  #reportSoon() {
    clearTimeout(this.reportTimer);
    if (!this.#held) this.reportTimer = setTimeout(() => this.report(), REPORT_AFTER_MS);
  }

  #build() {
    const { scene } = this;
    this.control = scene.steps && new StepControl(scene.steps, this);
    this.#caption = html("div", { class: "dt-caption", "aria-live": "polite" });
    this.stopWatchingCaption = neverShrink(this.#caption);
    const panels = html("div", { class: "dt-panels" }, arrange(scene.layout, this.frames));
    panels.style.setProperty("--dt-height", `${scene.height}px`);
    leadingPicture(this.frames)?.element.classList.add("dt-leading");
    this.element.classList.toggle("dt-pictured", stretches(scene.layout));
    this.#saveMenu = new SaveMenu(this);
    const foot = html(
      "div",
      { class: "dt-foot" },
      scene.caption ? this.#caption : null,
      legend(scene.legend),
      this.#saveMenu.element,
    );
    set(this.element, { "aria-label": scene.title });
    this.element.replaceChildren(...compact([this.control?.element, panels, foot, this.tooltip.element]));
  }

  /** Words and tables take their room first, so that each picture is drawn once, in what is left. */
  #fillReadouts() {
    this.control?.show(this.step);
    setMarkup(this.#caption, this.markup(this.scene.caption));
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
    this.#due = nothingDue();
    this.#unreported = {};
    this.#sizes.disconnect();
    this.#links.clear();
    this.control?.pause();
    this.stopWatchingCaption?.();
    this.#saveMenu?.close();
    this.tooltip.hide();
    for (const frame of this.frames.splice(0)) frame.panel.destroy?.();
  }

  /** Returns whether anything changed. */
  #readStyle() {
    if (!this.element.isConnected) return false;
    const theme = themeAround(this.host);
    const { fontSize, fontFamily } = getComputedStyle(this.element);
    const scale = parseFloat(fontSize) / BASE_FONT_PX || 1;
    if (theme === this.#theme && scale === this.scale && fontFamily === this.font) return false;
    this.element.dataset.theme = theme;
    this.element.style.setProperty("--dt-page", colorBehind(this.host));
    [this.#theme, this.scale, this.font] = [theme, scale, fontFamily];
    this.color = colorReader(this.element);
    return true;
  }

  /** @param {ResizeObserverEntry[]} entries */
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
    this.#due = nothingDue();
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
    setMarkup(this.#caption, this.markup(this.scene.caption));
    set(this.element, { "data-step": this.step });
  }
}
