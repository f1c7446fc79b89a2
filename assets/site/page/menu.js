// The list of steps closes as a menu does.

export function followMenu() {
  const menu = /** @type {HTMLDetailsElement} */ (document.querySelector(".contents"));
  addEventListener("click", ({ target }) => {
    if (!menu.contains(/** @type {Node} */ (target))) menu.open = false;
  });
  addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || !menu.open) return;
    menu.open = false;
    menu.querySelector("summary")?.focus();
  });
}
