// Small helpers for building elements.

/**
 * For a value that the code has made sure of, where the types cannot tell.
 * @template T @param {T | null | undefined} value @returns {T}
 */
export function must(value) {
  if (value == null) throw new TypeError("A required value is missing.");
  return value;
}

/** @param {Event} event */
export const targetOf = (event) => /** @type {Element} */ (event.target);

/** @template T @param {(T | false | 0 | "" | null | undefined)[]} items */
export const compact = (items) => /** @type {T[]} */ (items.filter(Boolean));

/** @template {Element} E @param {E} element @param {Attributes} attributes @param {Child[]} children */
function fill(element, attributes, children) {
  set(element, attributes);
  element.append(...children.filter((child) => child != null && child !== false));
  return element;
}

/**
 * Set attributes; null, undefined and false remove them.
 * @param {Element} element @param {Attributes} attributes
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    else if (value == null || value === false) element.removeAttribute(name);
    else if (element.getAttribute(name) !== String(value)) element.setAttribute(name, String(value));
  }
}

/**
 * Strings among the children become text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag @param {Tag} tag @param {Attributes} attributes
 * @param {...Child} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag @param {Tag} tag @param {Attributes} attributes
 * @param {...Child} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @type {WeakMap<Element, string>} */
const shownMarkup = new WeakMap();

/**
 * For markup from `stage.markup`. It touches the page only if something changed.
 * @param {Element} element @param {string} markup
 */
export function setMarkup(element, markup) {
  if (shownMarkup.get(element) === markup) return;
  shownMarkup.set(element, markup);
  element.innerHTML = markup;
}

const ICONS = {
  play: "M5 3l8 5-8 5z",
  pause: "M5.5 3v10M10.5 3v10",
  previous: "M10 3.5L5.5 8l4.5 4.5",
  next: "M6 3.5L10.5 8 6 12.5",
  zoom_in: "M3.5 8h9M8 3.5v9",
  zoom_out: "M3.5 8h9",
  whole_tree: "M3 6V3h3M10 3h3v3M13 10v3h-3M6 13H3v-3",
  download: "M8 2.5v7.5M5 7l3 3 3-3M3 11.5v2h10v-2",
  ascending: "M8 12.5v-9M4.5 7L8 3.5 11.5 7",
  descending: "M8 3.5v9M4.5 9L8 12.5 11.5 9",
  reset_view: "M3.5 8a4.5 4.5 0 1 0 1.5-3.4M4.5 2v3h3",
};

/** @param {keyof typeof ICONS} name */
export function icon(name) {
  return svg(
    "svg",
    { class: `dt-icon dt-icon-${name}`, viewBox: "0 0 16 16", "aria-hidden": "true" },
    svg("path", { d: ICONS[name] }),
  );
}

/**
 * `name` picks both the icon and the label among the stage's words.
 * @param {keyof typeof ICONS} name @param {Labels} words @param {() => void} onclick
 */
export function iconButton(name, words, onclick) {
  const label = words[name];
  return html(
    "button",
    { type: "button", class: "dt-button", title: label, "aria-label": label, "data-focus": name, onclick },
    icon(name),
  );
}

/** A pointer that moves further than this is dragging, not clicking. */
export const CLICK_SLACK_PX = 4;

/** Each arrow key's direction on the screen, where y runs down. @type {Record<string, Pair | undefined>} */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

export const prefersReducedMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/**
 * Where a pointer event happened, in pixels from the element's top left corner.
 * @param {MouseEvent} event @param {Element} element @returns {Pair}
 */
export function pointerAt(event, element) {
  const box = element.getBoundingClientRect();
  return [event.clientX - box.left, event.clientY - box.top];
}

/**
 * Follow a drag that `begins(event)` accepts, by mouse, pen or touch.
 * @param {HTMLElement} element @param {DragHandlers} handlers
 */
export function onDrag(element, { begins = () => true, move }) {
  /** @type {number | null} */
  let pointer = null;
  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || !begins(event)) return;
    event.preventDefault();
    element.setPointerCapture((pointer = event.pointerId));
    move(event);
  });
  element.addEventListener("pointermove", (event) => event.pointerId === pointer && move(event));
  element.addEventListener("lostpointercapture", (event) => {
    if (event.pointerId !== pointer || event.target !== element) return;
    pointer = null;
  });
}

/**
 * Text that changes by step keeps the greatest height it has had, so the pictures beside it stay still.
 * @param {HTMLElement} element
 */
export function neverShrink(element) {
  let width = 0;
  element.classList.add("dt-never-shrinks");
  const observer = new ResizeObserver(() =>
    requestAnimationFrame(() => {
      const box = element.getBoundingClientRect();
      element.style.minHeight = box.width === width ? `${box.height}px` : "";
      if (box.width !== width) {
        observer.unobserve(element);
        observer.observe(element);
      }
      width = box.width;
    }),
  );
  observer.observe(element);
  return () => observer.disconnect();
}

/** Let such text within `root` start again from the height that it needs now. @param {Element} root */
export function forgetHeights(root) {
  /** @type {NodeListOf<HTMLElement>} */
  const texts = root.querySelectorAll(".dt-never-shrinks");
  for (const { style } of texts) style.minHeight = "";
}
