// What is lit in a tree: paths, rings and their labels, and the tooltip's words.

import { around, centreOf } from "../bounds.js";
import { clamp, compact, html, must, set, svg } from "../dom.js";
import { markerIcon } from "../swatches.js";
import { evidence, textWidth } from "./cards.js";
import { cardBounds, FLAG_PX, flagPlace, obstaclesOf } from "./labels.js";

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

  /**
   * `view` is the part of the plan's plane in which a label can be seen.
   * @param {Family} family @param {Plan} plan @param {Bounds} view @param {boolean} isReplanned
   */
  update(family, plan, view, isReplanned) {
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
    const [lit, said] = [new Set(), new Set()];
    /** @type {Map<Sprite, string[]>} */
    const styles = new Map();
    /** @type {Bounds[] | undefined} */
    let obstacles;
    for (const mark of marks) {
      const path = family.path(mark.node, stage.step);
      const isPath = mark.style === "path";
      if (!path.length || (!isPath && path.at(-1) !== mark.node)) continue;
      if (isPath || mark.style === "hover") for (const node of path) lit.add(node);
      const sprite = must(sprites.byNode.get(must(path.findLast((node) => sprites.byNode.has(node)))));
      const isOnCard = sprite.card.node === path.at(-1);
      const place = isOnCard ? undefined : sprite.deepestPlace(path);
      if (isOnCard) styles.set(sprite, [...(styles.get(sprite) ?? []), mark.style]);
      else this.#pin(sprite, spot(place, mark.style));
      // Rings that say the same, such as links that tie for weakest, share one label.
      if (!mark.label || (!isPath && said.has(mark.label))) continue;
      said.add(mark.label);
      this.#flag(sprite, place, mark, (obstacles ??= obstaclesOf(plan)), view);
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

  /**
   * The label of a mark on a card, or on a `place` in its miniature. A line ties them together.
   * @param {Sprite} sprite @param {Pair | undefined} place @param {ShownMark} mark
   * @param {Bounds[]} obstacles @param {Bounds} view
   */
  #flag(sprite, place, { label = "", style }, obstacles, view) {
    const { box } = sprite;
    const width = textWidth(label, this.stage.font, 600) + 12;
    const target = place ? around(box.x + place[0], box.y + place[1], 0, 0) : cardBounds(box);
    const outward = box.parent && box.x < box.parent.x ? "left" : "right";
    const bounds = flagPlace(target, width, obstacles, view, box.card.isLeaf ? "under" : outward);
    obstacles.push(bounds);
    const [x, y] = centreOf(bounds);
    this.#pin(
      sprite,
      svg(
        "g",
        { class: "dt-flag", "data-style": style, transform: `translate(${x - box.x} ${y - box.y})` },
        svg("rect", { x: -width / 2, y: -FLAG_PX / 2, width, height: FLAG_PX, rx: FLAG_PX / 2 }),
        svg("text", { y: 4 }, label),
      ),
    );
    const from = centreOf(target);
    const to = [clamp(from[0], bounds.left + FLAG_PX / 2, bounds.right - FLAG_PX / 2), y];
    const leader = svg("path", { class: "dt-leader", "data-style": style, d: `M${from}L${to}` });
    this.#pinned.push(this.sprites.layers.edges.appendChild(leader));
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
    !isLeaf && drawing.exact[node] && html("div", {}, drawing.exact[node]),
    html("div", {}, `${evidence(drawing, card)} · ${drawing.impurity[node]}`),
    ...classes.slice(0, MOST_CLASSES).map(classLine),
    classes.length > MOST_CLASSES && html("div", {}, "…"),
    isLeaf && drawing.note[node] && html("div", {}, drawing.note[node]),
    folded && html("div", {}, words.folded.replace("{count}", String(folded))),
    conditions.length > 0 &&
      html("div", { class: "dt-tip-path" }, ...conditions.map((condition) => html("div", {}, condition))),
  ]);
}
