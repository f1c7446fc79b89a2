// For the buttons of dtlab/shell/actions.py, each of which is replaced by a new one once it has acted.

if (!window.dtGuardsActions) {
  window.dtGuardsActions = true;
  /** @type {string | undefined} */
  let action;

  /** @param {EventTarget | null} button @param {string} className */
  const focusSuccessor = (button, className) => {
    const watcher = new MutationObserver(() => {
      if (document.activeElement === button) return;
      watcher.disconnect();
      if (document.activeElement === document.body)
        /** @type {HTMLElement | null} */ (document.querySelector(`[class*="${className}"] button`))?.focus();
    });
    watcher.observe(document.body, { childList: true, subtree: true });
  };

  /** @param {MouseEvent} event */
  const onClick = (event) => {
    // The second click is dropped wherever it lands, since the buttons may have moved.
    if (event.detail > 1 && action) {
      event.stopPropagation();
      event.preventDefault();
      return;
    }
    const holder = /** @type {Element} */ (event.target).closest?.('[class*="st-key-dt-action-"]');
    action = holder?.className.match(/st-key-dt-action-\S+-/)?.[0];
    const isByKeyboard = event.detail === 0;
    if (action && isByKeyboard) focusSuccessor(event.target, action);
  };
  addEventListener("click", onClick, { capture: true });
}
