// A row of headline figures.

import { html, setMarkup } from "../dom.js";

/** @type {("label" | "value" | "note")[]} */
const PARTS = ["label", "value", "note"];

/** @param {PanelFrame} frame @param {TilesSpec} spec @param {Stage} stage @returns {Panel} */
export function create({ body }, spec, stage) {
  const tiles = spec.tiles.map(() =>
    html("div", { class: "dt-tile" }, ...PARTS.map((part) => html("div", { class: `dt-tile-${part}` }))),
  );
  body.append(...tiles);
  return {
    light() {
      spec.tiles.forEach((tile, i) => {
        for (const [place, part] of PARTS.entries())
          setMarkup(tiles[i].children[place], stage.markup(tile[part]));
        tiles[i].style.borderLeftColor = stage.at(tile.color) ?? "";
        tiles[i].classList.toggle("dt-tinted", Boolean(tile.color));
      });
    },
  };
}
