// The elements of one node, and how they glide from one plan to the next.

import { must, prefersReducedMotion, set, svg } from "../dom.js";
import { evidence, textWidth } from "./cards.js";
import { labelCentre, midwayLabels } from "./labels.js";
import { miniature, miniatureWidth } from "./miniature.js";

const GLIDE_MS = 70;
const MINIATURE_DROP = 14;

export class Sprite {
  /** @type {CardBox} */ box;
  /** @type {Card} */ card;
  /** @type {number | undefined} */ folded;
  /** @type {Sprite | undefined} */ parent;
  /** @type {Pose | null} */ goal = null;
  /** @type {Map<number, Pair> | null} */ places = null;
  labelMidway = false;

  /** @param {TreeLayers} layers @param {Pose} start */
  constructor(layers, start) {
    this.now = { ...start };
    this.edge = layers.edges.appendChild(svg("path", { class: "dt-edge" }));
    this.label = layers.labels.appendChild(svg("g", { class: "dt-edge-label" }));
    this.element = layers.nodes.appendChild(svg("g", { class: "dt-node", role: "treeitem", tabindex: -1 }));
  }

  /** @param {CardBox} box @param {Plan} plan @param {TreeContext} context */
  update(box, { cards }, { drawing, family, step, words }) {
    const { card, folded } = box;
    this.box = box;
    if (card === this.card && folded === this.folded) return;
    this.card = card;
    this.folded = folded;
    this.places = null;
    const { node, isLeaf } = card;
    const parts = cards.draw(card);
    if (folded) {
      const small = miniature(drawing, family, node, step, miniatureWidth(folded));
      parts.unshift(
        svg(
          "g",
          { class: "dt-miniature", transform: `translate(0 ${card.height + MINIATURE_DROP})` },
          ...small.parts,
        ),
      );
      this.places = small.places;
    }
    if (!isLeaf) parts.push(foldButton(card, folded, cards.font, words));
    this.element.replaceChildren(...parts);
    this.element.classList.toggle("dt-leaf", isLeaf);
    const said = [
      drawing.condition[node],
      isLeaf ? words.answers.replace("{answer}", () => drawing.answer[node]) : `${drawing.question[node]}?`,
    ];
    set(this.element, {
      "data-node": node,
      "data-focus": `node-${node}`,
      "aria-level": family.path(node, step).length,
      "aria-expanded": isLeaf ? null : String(!folded),
      "aria-label": [...said, evidence(drawing, card), drawing.impurity[node], isLeaf && drawing.note[node]]
        .filter(Boolean)
        .join("; "),
    });
    this.label.replaceChildren(...(node ? cards.drawEdgeLabel(card) : []));
    this.edge.style.strokeWidth = String(1.25 + 9 * drawing.weight[node]);
    this.edge.style.setProperty("--dt-tint", drawing.swatches[drawing.swatch[node]].color);
  }

  /**
   * Where the last node of `path` that this card's miniature shows is, relative to the card.
   * @param {number[]} path @returns {Pair | undefined}
   */
  deepestPlace(path) {
    const place = path.map((node) => this.places?.get(node)).findLast(Boolean);
    return place && [place[0], place[1] + this.card.height + MINIATURE_DROP];
  }

  place() {
    const { x, y, bend, opacity } = this.now;
    set(this.element, { transform: `translate(${x} ${y})` });
    for (const part of [this.element, this.edge, this.label])
      set(part, { opacity: opacity < 1 ? opacity : null });
    if (!this.parent) return;
    const from = { x: this.parent.now.x, y: this.parent.now.y + this.parent.card.height - 2 };
    // An edge ends its curve above a label that stands over the card, lest it run through its neighbours'.
    const end = this.labelMidway ? bend : Math.max(from.y, bend - this.card.edgeHeight);
    const middle = (from.y + end) / 2;
    set(this.edge, { d: `M${from.x} ${from.y}C${from.x} ${middle} ${x} ${middle} ${x} ${end}V${y + 2}` });
    const [across, down] = labelCentre([from.x, from.y + 2], this.now, this.card, this.labelMidway);
    set(this.label, { transform: `translate(${across} ${down})` });
  }

  remove() {
    for (const part of [this.element, this.edge, this.label]) part.remove();
  }
}

/** @param {Card} card @param {number | undefined} folded @param {string} font @param {Labels} words */
function foldButton(card, folded, font, words) {
  const text = folded ? `+${folded}` : "−";
  const width = Math.max(16, textWidth(text, font, 600) + 8);
  return svg(
    "g",
    {
      class: folded ? "dt-fold dt-folded" : "dt-fold",
      transform: `translate(0 ${card.height + 4})`,
      "aria-hidden": "true",
    },
    svg("title", {}, folded ? words.unfold : words.fold),
    svg("rect", { x: -width / 2, y: -7, width, height: 14, rx: 7 }),
    svg("text", { y: 4 }, text),
  );
}

/**
 * Move `now` part of the way to `goal`. Returns whether there is still a way to go.
 * @param {Record<string, number>} now @param {Record<string, number>} goal @param {number} share
 */
export function approach(now, goal, share) {
  let moving = false;
  for (const name in goal) {
    const gap = goal[name] - now[name];
    const near = Math.abs(gap) * (1 - share) < (name === "opacity" ? 0.03 : name === "zoom" ? 0.001 : 0.3);
    now[name] = near ? goal[name] : now[name] + gap * share;
    moving ||= !near;
  }
  return moving;
}

/** All the sprites of a panel. A sprite belongs to a place in the tree, so it glides between trees too. */
export class Sprites {
  /** @type {Map<string, Sprite>} */
  #byKey = new Map();
  #frame = 0;
  /** @type {Map<number, Sprite>} */
  byNode = new Map();

  /**
   * `alsoMove(share)` runs in every frame, and returns whether it needs another.
   * @param {TreeLayers} layers @param {(share: number) => boolean} alsoMove
   */
  constructor(layers, alsoMove) {
    this.layers = layers;
    this.alsoMove = alsoMove;
  }

  /** @param {Plan} plan @param {TreeContext} context */
  follow(plan, context) {
    for (const sprite of this.#byKey.values()) sprite.goal = null;
    this.byNode.clear();
    const midway = midwayLabels(plan);
    for (const box of plan.boxes) {
      const parent = this.#byKey.get(box.parent?.key ?? "");
      const start = { ...(parent?.now ?? { x: 0, y: 0 }), opacity: 0 };
      if (!this.#byKey.has(box.key))
        this.#byKey.set(box.key, new Sprite(this.layers, { ...start, bend: start.y }));
      const sprite = must(this.#byKey.get(box.key));
      sprite.update(box, plan, context);
      sprite.labelMidway = midway.has(box);
      Object.assign(sprite, { parent, goal: { x: box.x, y: box.y, bend: box.bend, opacity: 1 } });
      this.byNode.set(box.card.node, sprite);
    }
    for (const [key, sprite] of this.#byKey) {
      if (sprite.goal) continue;
      sprite.remove();
      this.#byKey.delete(key);
    }
  }

  move({ instantly = false } = {}) {
    cancelAnimationFrame(this.#frame);
    let before = performance.now();
    /** @param {number} share */
    const advance = (share) => {
      let moving = false;
      for (const sprite of this.byNode.values()) {
        moving = approach(sprite.now, must(sprite.goal), share) || moving;
        sprite.place();
      }
      moving = this.alsoMove(share) || moving;
      set(this.layers.nodes, { "data-moving": moving && "" });
      if (moving) this.#frame = requestAnimationFrame(tick);
    };
    /** @param {number} time */
    const tick = (time) => {
      const elapsed = Math.max(8, time - before);
      before = time;
      advance(1 - Math.exp(-elapsed / GLIDE_MS));
    };
    advance(instantly || prefersReducedMotion() ? 1 : 0.2);
  }

  stop() {
    cancelAnimationFrame(this.#frame);
  }
}
