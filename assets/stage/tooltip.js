// One floating note for the whole stage.

import { clamp, html, must } from "./dom.js";

export class Tooltip {
  element = html("div", { class: "dt-tooltip", hidden: "", "aria-hidden": "true" });

  /**
   * Show elements or text under the box `near`, given in the window's coordinates; above it if need be.
   * @param {(Node | string)[]} content @param {Bounds} near
   */
  show(content, near) {
    const tip = this.element;
    tip.replaceChildren(...content);
    tip.hidden = false;
    const stage = must(tip.parentElement).getBoundingClientRect();
    const left = clamp(
      (near.left + near.right - tip.offsetWidth) / 2,
      stage.left,
      stage.right - tip.offsetWidth,
    );
    const fitsBelow = near.bottom + 12 + tip.offsetHeight < Math.min(innerHeight, stage.bottom + 40);
    const top = fitsBelow ? near.bottom + 12 : near.top - 12 - tip.offsetHeight;
    tip.style.translate = `${Math.round(left - stage.left)}px ${Math.round(top - stage.top)}px`;
  }

  hide() {
    this.element.hidden = true;
  }
}
