// One action of the visitor is one step of Back. Streamlit would make two of opening a page, first its
// bare address and then its settings, and Back would undo those settings instead of leaving the page.
if (!window.dtHistory) {
  const state = { hasActed: false };
  window.dtHistory = state;
  for (const type of ["pointerup", "click", "keydown", "input", "change", "drop"])
    addEventListener(type, () => (state.hasActed = true), true);
  addEventListener("popstate", () => (state.hasActed = false), true);

  const push = history.pushState.bind(history);
  history.pushState = (data, unused, url) => {
    const isStep = state.hasActed || new URL(url ?? "", location.href).pathname !== location.pathname;
    state.hasActed = false;
    if (isStep) push(data, unused, url);
    else history.replaceState(data, unused, url);
  };
}
