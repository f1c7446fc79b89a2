// Bars divided among classes.

import { html, setMarkup } from "../dom.js";
import { markerIcon } from "../swatches.js";

// With more classes than this, only those present are listed.
const FEW_CLASSES = 4;

/** @param {Bar} bar @param {BarsSpec} spec @param {Stage} stage */
function barRow(bar, spec, stage) {
  const label = html("span", { class: "dt-bar-label" });
  const note = html("span", { class: "dt-bar-note" });
  const pieces = spec.swatches.map(({ color }) => html("span", { style: `background:${color}` }));
  const numbers = spec.swatches.map(() => document.createTextNode(""));
  const counts = spec.swatches.map((swatch, i) =>
    html(
      "span",
      { class: "dt-bar-count", title: swatch.label },
      markerIcon(swatch),
      html("span", { class: "dt-unseen" }, `${swatch.label} `),
      numbers[i],
    ),
  );
  const words = html("div", { class: "dt-bar-words" }, label, ...counts, note);
  return {
    element: html("div", { class: "dt-bar" }, words, html("div", { class: "dt-bar-track" }, ...pieces)),
    update() {
      const now = stage.at(bar.counts);
      const total = spec.total || now.reduce((sum, count) => sum + count, 0) || 1;
      setMarkup(label, stage.markup(bar.label));
      setMarkup(note, stage.markup(bar.note));
      now.forEach((count, i) => {
        pieces[i].style.width = `${(100 * count) / total}%`;
        numbers[i].data = String(Number(count.toFixed(2)));
        counts[i].hidden = !count && now.length > FEW_CLASSES;
      });
    },
  };
}

/** @param {PanelFrame} frame @param {BarsSpec} spec @param {Stage} stage @returns {Panel} */
export function create({ body }, spec, stage) {
  const rows = spec.bars.map((bar) => barRow(bar, spec, stage));
  body.append(...rows.map((row) => row.element));
  return {
    light() {
      for (const row of rows) row.update();
    },
  };
}
