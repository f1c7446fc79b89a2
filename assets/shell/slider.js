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

function follow() {
  if (!drag?.moved || awaited || drag.input.valueAsNumber === drag.reported) return;
  const isSlow = answerTimes.get(drag.slider) > SLOW_MS;
  if (isSlow && performance.now() - drag.moved < REST_MS) return;
  drag.isLive = true;
  report(true);
}

function begin({ target }) {
  const slider = page.data.sliders.find((name) => target.closest(`.${name}`));
  const input = slider && target.closest(`.${slider}`).querySelector("input[type=range]");
  if (!input || drag) return;
  const mine = (drag = { slider, input, reported: input.valueAsNumber });
  const eachFrame = () => drag === mine && (follow(), requestAnimationFrame(eachFrame));
  eachFrame();
}

/** Streamlit says nothing of a slider that is released where it began, so the end is always reported. */
function end() {
  if (drag?.isLive) report(false);
  drag = awaited = null;
}

addEventListener("pointerdown", begin, true);
addEventListener("pointermove", () => drag && (drag.moved = performance.now()), true);
for (const type of ["pointerup", "pointercancel"]) addEventListener(type, end, true);

export default function (call) {
  page = call;
  if (!awaited || awaited.number !== page.data.answered) return;
  answerTimes.set(awaited.slider, performance.now() - awaited.number);
  awaited = null;
  follow();
}
