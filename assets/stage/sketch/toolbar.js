// The buttons that choose the class and the tool.

import { html, set } from "../dom.js";
import { markerIcon } from "../swatches.js";

export class Toolbar {
  /** `choose` receives {pen} or {tool}. */
  constructor(parent, { pens, words }, tools, choose) {
    const button = (choice, ...label) => {
      const focus = `sketch-${Object.values(choice)}`;
      return html(
        "button",
        { type: "button", class: "dt-button", "data-focus": focus, onclick: () => choose(choice) },
        ...label,
      );
    };
    this.pens = pens.map((swatch, pen) => button({ pen }, markerIcon(swatch), swatch.label));
    this.tools = new Map(tools.map((tool) => [tool, button({ tool }, words[tool])]));
    parent.append(
      html("div", { role: "group", "aria-label": words.pens }, ...this.pens),
      html("div", { role: "group", "aria-label": words.tools }, ...this.tools.values()),
    );
  }

  show({ pen, tool }) {
    this.pens.forEach((button, i) => set(button, { "aria-pressed": String(i === pen && tool !== "erase") }));
    for (const [name, button] of this.tools) set(button, { "aria-pressed": String(name === tool) });
  }
}
