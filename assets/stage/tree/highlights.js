// What is lit in a tree: paths, rings and their labels, and the tooltip's words.

import { compact, html, must, set, svg } from "../dom.js";
import { markerIcon } from "../swatches.js";
import { textWidth } from "./cards.js";

const MOST_CLASSES = 6;
const MOST_CONDITIONS = 6;

export class Highlights {
  /** @type {Element[]} */
  #pinned = [];
  #shown = "";

  /** @param {TreeSpec} spec @param {Stage} stage @param {import("./sprites.js").Sprites} sprites */
  constructor(spec, stage, sprites) {
    this.spec = spec;
    this.stage = stage;
    this.sprites = sprites;
  }

  /** @param {Family} family @param {boolean} isReplanned */
  update(family, isReplanned) {
    const { spec, stage, sprites } = this;
    const { hover, probe, selected } = stage.link(spec.link);
    /** @type {ShownMark[]} */
    const marks = spec.marks.map(({ node, style, label }) => ({
      node: stage.at(node),
      style,
      label: stage.text(label),
    }));
    marks.push(
      { node: probe, style: "path", label: stage.text(spec.probe_label) },
      { node: selected, style: "selected" },
      { node: hover, style: "hover" },
    );
    const summary = JSON.stringify(marks);
    if (summary === this.#shown && !isReplanned) return;
    this.#shown = summary;

    for (const element of this.#pinned.splice(0)) element.remove();
    const lit = new Set();
    /** @type {Map<Sprite, string[]>} */
    const styles = new Map();
    for (const mark of marks) {
      const path = family.path(mark.node, stage.step);
      const isPath = mark.style === "path";
      if (!path.length || (!isPath && path.at(-1) !== mark.node)) continue;
      if (isPath || mark.style === "hover") for (const node of path) lit.add(node);
      const sprite = must(sprites.byNode.get(must(path.findLast((node) => sprites.byNode.has(node)))));
      if (sprite.card.node === path.at(-1)) styles.set(sprite, [...(styles.get(sprite) ?? []), mark.style]);
      else this.#pin(sprite, spot(sprite.deepestPlace(path), mark.style));
      if (mark.label) this.#pin(sprite, flag(sprite, mark, stage.font));
    }
    for (const [node, sprite] of sprites.byNode) {
      for (const part of [sprite.element, sprite.edge, sprite.label])
        part.classList.toggle("dt-lit", lit.has(node));
      set(sprite.element, {
        "data-marks": styles.get(sprite)?.join(" "),
        "aria-selected": spec.selectable && String(node === selected),
      });
    }
  }

  /** @param {Sprite} sprite @param {Element | undefined} element */
  #pin(sprite, element) {
    if (element) this.#pinned.push(sprite.element.appendChild(element));
  }
}

/**
 * A ring around a node inside a miniature.
 * @param {Pair | undefined} place @param {string} style
 */
function spot(place, style) {
  return (
    place && svg("circle", { class: "dt-spot", "data-style": style, cx: place[0], cy: place[1], r: 5.5 })
  );
}

/**
 * A mark's label, clear of the edges' labels: under a leaf, beside the root, or above on the outer side.
 * @param {Sprite} sprite @param {ShownMark} mark @param {string} font
 */
function flag({ card, box }, { label = "", style }, font) {
  const width = textWidth(label, font, 600) + 12;
  const outward = (box.parent && Math.sign(box.x - box.parent.x)) || 1;
  let [x, y] = [outward * (width / 2 + 8), -7];
  if (card.isLeaf) [x, y] = [0, card.height + 6];
  else if (!box.parent) [x, y] = [(card.width + width) / 2 + 6, card.height / 2];
  return svg(
    "g",
    { class: "dt-flag", "data-style": style, transform: `translate(${x} ${y})` },
    svg("rect", { x: -width / 2, y: -8, width, height: 16, rx: 8 }),
    svg("text", { y: 4 }, label),
  );
}

/**
 * Everything about a node, for the tooltip.
 * @param {Drawing} drawing @param {Family} family @param {Sprite} sprite @param {Stage} stage
 */
export function details(drawing, family, { card, folded }, { step, words }) {
  const { node, isLeaf } = card;
  const conditions = family
    .path(node, step)
    .slice(1)
    .map((each) => drawing.condition[each]);
  if (conditions.length > MOST_CONDITIONS) conditions.splice(0, conditions.length - MOST_CONDITIONS, "…");
  const classes = (drawing.counts?.[node] ?? [])
    .map((count, i) => ({ count, swatch: drawing.swatches[i] }))
    .filter(({ count }) => count > 0)
    .sort((a, b) => b.count - a.count);
  /** @param {{count: number, swatch: Swatch}} share */
  const classLine = ({ count, swatch }) =>
    html(
      "div",
      { class: "dt-tip-class" },
      markerIcon(swatch),
      swatch.label,
      html("b", {}, String(Number(count.toFixed(2)))),
    );
  return compact([
    html(
      "b",
      {},
      isLeaf ? words.answers.replace("{answer}", () => drawing.answer[node]) : `${drawing.question[node]}?`,
    ),
    html("div", {}, `${drawing.rows[node]} · ${drawing.impurity[node]}`),
    ...classes.slice(0, MOST_CLASSES).map(classLine),
    classes.length > MOST_CLASSES && html("div", {}, "…"),
    isLeaf && drawing.note[node] && html("div", {}, drawing.note[node]),
    folded && html("div", {}, words.folded.replace("{count}", String(folded))),
    conditions.length > 0 &&
      html("div", { class: "dt-tip-path" }, ...conditions.map((condition) => html("div", {}, condition))),
  ]);
}
