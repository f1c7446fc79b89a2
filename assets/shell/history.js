// One action of the visitor is one step of Back. Streamlit would make two of opening a page, first its
// bare address and then its settings, and Back would undo those settings instead of leaving the page.
if (!window.dtHistory) {
  const state = (window.dtHistory = { hasActed: false });
  const hear = (types, hasActed) =>
    types.forEach((type) => addEventListener(type, () => (state.hasActed = hasActed), true));
  hear(["pointerup", "click", "keydown", "input", "change", "drop"], true);
  hear(["popstate"], false);

  const push = history.pushState.bind(history);
  history.pushState = (data, unused, url) => {
    const isStep = state.hasActed || new URL(url, location.href).pathname !== location.pathname;
    state.hasActed = false;
    if (isStep) push(data, unused, url);
    else history.replaceState(data, unused, url);
  };
}
