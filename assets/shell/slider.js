// Reports the values that a settings slider is dragged past: see dtlab/shell/slider.py.

// A slider whose page is slower than this is followed only where the hand rests, so little work is wasted.
const SLOW_MS = 600;
const REST_MS = 200;

let page; // the latest call from Streamlit
let drag = null;
let awaited = null; // the report that the page has yet to answer
const answerTimes = new Map();

function report(held) {
  const { slider, input } = drag;
  drag.reported = input.valueAsNumber;
  awaited = { slider, number: performance.now() };
  page.setStateValue("drag", { ...awaited, value: drag.reported, held });
}

function uncoverPicture(element) {
  const popUp = element.closest('[data-testid="stPopoverBody"]');
  if (!popUp) return;
  element.style.setProperty("--dt-backdrop", getComputedStyle(popUp).backgroundColor);
  [popUp.dataset.dtAside, element.dataset.dtAside] = [true, false];
}

function follow() {
  // A slider that the page has moved is a new one to the browser, and has slipped from the hand.
  if (drag && !drag.input.isConnected) return end();
  if (!drag?.moved || awaited || drag.input.valueAsNumber === drag.reported) return;
  const isSlow = answerTimes.get(drag.slider) > SLOW_MS;
  if (isSlow && performance.now() - drag.moved < REST_MS) return;
  if (!drag.isLive) uncoverPicture(drag.element);
  drag.isLive = true;
  report(true);
}

function begin({ target }) {
  const slider = page.data.sliders.find((name) => target.closest(`.${name}`));
  const element = slider && target.closest(`.${slider}`);
  const input = element?.querySelector("input[type=range]");
  if (input) drag ??= { slider, element, input, reported: input.valueAsNumber };
}

function move() {
  if (!drag) return;
  drag.moved = performance.now();
  // Streamlit has moved the thumb by the next frame.
  requestAnimationFrame(follow);
  clearTimeout(drag.resting);
  drag.resting = setTimeout(follow, REST_MS + 1);
}

/** Streamlit says nothing of a slider that is released where it began, so the end is always reported. */
function end() {
  if (drag?.isLive) report(false);
  if (drag) for (const element of document.querySelectorAll("[data-dt-aside]")) delete element.dataset.dtAside;
  drag = awaited = null;
}

addEventListener("pointerdown", begin, true);
addEventListener("pointermove", move, true);
for (const type of ["pointerup", "pointercancel"]) addEventListener(type, end, true);

export default function (call) {
  page = call;
  if (!awaited || awaited.number !== page.data.answered) return;
  answerTimes.set(awaited.slider, performance.now() - awaited.number);
  awaited = null;
  follow();
}
