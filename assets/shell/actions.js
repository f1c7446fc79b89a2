// For the buttons of dtlab/shell/actions.py, each of which is replaced by a new one once it has acted.

if (!window.dtGuardsActions) {
  window.dtGuardsActions = true;
  let action;

  const focusSuccessor = (button, name) => {
    const watcher = new MutationObserver(() => {
      if (document.activeElement === button) return;
      watcher.disconnect();
      if (document.activeElement === document.body) document.querySelector(`[class*="${name}"] button`)?.focus();
    });
    watcher.observe(document.body, { childList: true, subtree: true });
  };

  const hear = (event) => {
    // The second click is dropped wherever it lands, since the buttons may have moved.
    if (event.detail > 1 && action) return (event.stopPropagation(), event.preventDefault());
    const holder = event.target.closest?.('[class*="st-key-dt-action-"]');
    action = holder?.className.match(/st-key-dt-action-\S+-/)[0];
    const isByKeyboard = event.detail === 0;
    if (action && isByKeyboard) focusSuccessor(event.target, action);
  };
  addEventListener("click", hear, { capture: true });
}
