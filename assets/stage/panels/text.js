// Lines of text or of a formula.

import { html, neverShrink, setMarkup } from "../dom.js";

export function create({ body }, spec, stage) {
  const lines = spec.lines.map(() => html("div", { class: "dt-line" }));
  const block = html("div", {}, ...lines);
  body.append(block);
  return {
    light: () => lines.forEach((line, i) => setMarkup(line, stage.markup(spec.lines[i]))),
    destroy: neverShrink(block),
  };
}
