// Reports the values that a settings slider is dragged past: see dtlab/shell/slider.py.

let page; // the latest call from Streamlit
let drag = null;
let awaited = null; // the number of the report that the page has yet to answer

function report(held) {
  const { slider, input } = drag;
  drag.reported = input.valueAsNumber;
  awaited = performance.now();
  page.setStateValue("drag", { slider, number: awaited, value: drag.reported, held });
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
  drag.moved = true;
  // Streamlit has moved the thumb by the next frame.
  requestAnimationFrame(follow);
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
  if (!awaited || awaited !== page.data.answered) return;
  awaited = null;
  follow();
}
