// Reports the values that a settings slider is dragged past: see dtlab/shell/slider.py.

/** The latest call from Streamlit. @type {SliderCall} */
let page;
/** @type {SliderDrag | null} */
let drag = null;
/** The number of the report that the page has yet to answer. @type {number | null} */
let awaited = null;

/** @param {SliderDrag} drag @param {boolean} held */
function report(drag, held) {
  const { slider, input } = drag;
  drag.reported = input.valueAsNumber;
  awaited = performance.now();
  page.setStateValue("drag", { slider, number: awaited, value: drag.reported, held });
}

/** @param {HTMLElement} element */
function uncoverPicture(element) {
  const popUp = element.closest('[data-testid="stPopoverBody"]');
  if (!popUp) return;
  element.style.setProperty("--dt-backdrop", getComputedStyle(popUp).backgroundColor);
  popUp.setAttribute("data-dt-aside", "true");
  element.setAttribute("data-dt-aside", "false");
}

function follow() {
  // A slider that the page has moved is a new one to the browser, and has slipped from the hand.
  if (drag && !drag.input.isConnected) return end();
  if (!drag?.moved || awaited || drag.input.valueAsNumber === drag.reported) return;
  if (!drag.isLive) uncoverPicture(drag.element);
  drag.isLive = true;
  report(drag, true);
}

/** @param {Event} event */
function begin(event) {
  const target = /** @type {Element} */ (event.target);
  const slider = page.data.sliders.find((name) => target.closest(`.${name}`));
  if (!slider) return;
  const element = /** @type {HTMLElement} */ (target.closest(`.${slider}`));
  /** @type {HTMLInputElement | null} */
  const input = element.querySelector("input[type=range]");
  if (input) drag ??= { slider, element, input, reported: input.valueAsNumber };
}

function move() {
  if (!drag || drag.moved) return;
  drag.moved = true;
  watch(drag);
}

/** Streamlit may move the thumb some frames after the hand has come to rest. @param {SliderDrag} watched */
function watch(watched) {
  if (drag !== watched) return;
  follow();
  requestAnimationFrame(() => watch(watched));
}

/** Streamlit says nothing of a slider that is released where it began, so the end is always reported. */
function end() {
  if (drag?.isLive) report(drag, false);
  if (drag)
    for (const element of document.querySelectorAll("[data-dt-aside]"))
      element.removeAttribute("data-dt-aside");
  drag = awaited = null;
}

addEventListener("pointerdown", begin, true);
addEventListener("pointermove", move, true);
for (const type of ["pointerup", "pointercancel"]) addEventListener(type, end, true);

/** @param {SliderCall} call */
export default function (call) {
  page = call;
  if (!awaited || awaited !== page.data.answered) return;
  awaited = null;
  follow();
}
