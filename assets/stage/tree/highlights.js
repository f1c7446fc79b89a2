// What is lit in a tree: paths, rings and their labels, and the tooltip's words.

import { html, set, svg } from "../dom.js";
import { markerIcon } from "../swatches.js";
import { textWidth } from "./cards.js";

const MOST_CLASSES = 6;
const MOST_CONDITIONS = 6;

export class Highlights {
  #pinned = [];
  #shown = "";

  constructor(spec, stage, troupe) {
    Object.assign(this, { spec, stage, troupe });
  }

  update(family, replanned) {
    const { spec, stage, troupe } = this;
    const { hover, probe, selected } = stage.link(spec.link);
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
    if (summary === this.#shown && !replanned) return;
    this.#shown = summary;

    for (const element of this.#pinned.splice(0)) element.remove();
    const lit = new Set();
    const styles = new Map();
    for (const mark of marks) {
      const path = family.path(mark.node, stage.step);
      const isPath = mark.style === "path";
      if (!path.length || (!isPath && path.at(-1) !== mark.node)) continue;
      if (isPath || mark.style === "hover") for (const node of path) lit.add(node);
      const sprite = troupe.byNode.get(path.findLast((node) => troupe.byNode.has(node)));
      if (sprite.card.node === path.at(-1)) styles.set(sprite, [...(styles.get(sprite) ?? []), mark.style]);
      else
        this.#pin(
          sprite,
          spot(sprite.placeOf(path.findLast((node) => sprite.places?.has(node))), mark.style),
        );
      if (mark.label) this.#pin(sprite, flag(sprite, mark, stage.font));
    }
    for (const [node, sprite] of troupe.byNode) {
      for (const part of [sprite.element, sprite.edge, sprite.label])
        part.classList.toggle("dt-lit", lit.has(node));
      set(sprite.element, {
        "data-marks": styles.get(sprite)?.join(" "),
        "aria-selected": spec.selectable && String(node === selected),
      });
    }
  }

  #pin(sprite, element) {
    if (element) this.#pinned.push(sprite.element.appendChild(element));
  }
}

/** A ring around a node inside a miniature. */
function spot(place, style) {
  return (
    place && svg("circle", { class: "dt-spot", "data-style": style, cx: place[0], cy: place[1], r: 5.5 })
  );
}

/** A mark's label, clear of the edges' labels: under a leaf, beside the root, or above on the outer side. */
function flag({ card, box }, { label, style }, font) {
  const width = textWidth(label, font, 600) + 12;
  const outward = Math.sign(box.x - box.parent?.x) || 1;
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

/** Everything about a node, for the tooltip. */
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
  const classLine = ({ count, swatch }) =>
    html(
      "div",
      { class: "dt-tip-class" },
      markerIcon(swatch),
      swatch.label,
      html("b", {}, String(Number(count.toFixed(2)))),
    );
  return [
    html(
      "b",
      {},
      isLeaf ? words.answers.replace("{answer}", () => drawing.answer[node]) : `${drawing.question[node]}?`,
    ),
    html("div", {}, `${drawing.rows[node]} · ${drawing.impurity[node]}`),
    ...classes.slice(0, MOST_CLASSES).map(classLine),
    classes.length > MOST_CLASSES && html("div", {}, "…"),
    isLeaf && drawing.note[node] && html("div", {}, drawing.note[node]),
    folded && html("div", {}, words.folded.replace("{count}", folded)),
    conditions.length > 0 &&
      html("div", { class: "dt-tip-path" }, ...conditions.map((condition) => html("div", {}, condition))),
  ].filter(Boolean);
}
