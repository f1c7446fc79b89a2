// Lines of text or of a formula.

import { html, neverShrink, setMarkup } from "../dom.js";

/** @param {PanelFrame} frame @param {TextSpec} spec @param {Stage} stage @returns {Panel} */
export function create({ body }, spec, stage) {
  const lines = spec.lines.map(() => html("div", { class: "dt-line" }));
  const block = html("div", {}, ...lines);
  body.append(block);
  return {
    light() {
      for (const [i, line] of lines.entries()) setMarkup(line, stage.markup(spec.lines[i]));
    },
    destroy: neverShrink(block),
  };
}
