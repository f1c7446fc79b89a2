// Decide which nodes get a card and where, so that the words stay legible in the space there is.

import { clamp, must } from "../dom.js";
import { Cards } from "./cards.js";
import { familyOf } from "./family.js";
import { BADGE_PX } from "./labels.js";
import { MINIATURE_HEIGHT, miniatureWidth } from "./miniature.js";
import { tidy } from "./tidy.js";

// From roomy to tight. `flat` puts the row count beside the question, to save height. `stagger` drops every
// other leaf by a level, so that neighbours can overlap.
/** @type {CardStyle[]} */
const STYLES = [
  { splitWidth: 190, leafWidth: 120, padding: 9, gap: 14 },
  { splitWidth: 132, leafWidth: 60, padding: 6, gap: 6 },
  { splitWidth: 190, leafWidth: 120, padding: 6, gap: 6, flat: true },
  { splitWidth: 78, leafWidth: 54, padding: 4, gap: 4 },
  { splitWidth: 78, leafWidth: 54, padding: 4, gap: 4, stagger: true },
];
const FOLDING_STYLES = [1, 2];
const TIGHT_STYLES = [1, 3, 4];
// `least` makes letters of 10 px: better than a cut or a fold, where a tree is a little too wide.
const ZOOM = { least: 10 / 12, comfortable: 1.15, most: 1.45 };
/** Below this zoom the words would be a smear, so cards show as blocks of colour. */
export const WORDLESS_BELOW = 0.7;
const MOST_SPREAD = 1.8;
// A tree of up to this many leaves is folded unasked only if it is too wide.
const ALWAYS_WHOLE = 8;
const MOST_OPEN = { fitted: 40, whole: 250 };
const EDGE_ROOM = { least: 5, comfortable: 16, most: 48 };
const MINIATURE_OVERHANG = 24 - EDGE_ROOM.least;
export const MARGIN = 8;

export class Planner {
  step = 0;
  leafCounts = new Int32Array();
  /** @type {Room} */ room;

  /** @param {Drawing} drawing @param {CardOptions} options */
  constructor(drawing, options) {
    this.drawing = drawing;
    this.family = familyOf(drawing);
    this.cards = STYLES.map((style) => new Cards(drawing, style, options));
    this.byWeight = drawing.parent
      .map((_, node) => node)
      .sort((a, b) => drawing.weight[b] - drawing.weight[a] || a - b);
  }

  /**
   * The `wanted` splits, parents first, are opened as far as the width allows.
   * @param {number} step @param {Room} room @param {Folds} folds @param {number[]} wanted
   */
  plan(step, room, folds, wanted = []) {
    this.step = step;
    this.room = room;
    this.leafCounts = this.family.leafCounts(step);
    const splits = this.#splits(folds.closed);
    const small = this.leafCounts[0] <= ALWAYS_WHOLE;
    if (splits.length <= MOST_OPEN.fitted) {
      const plan = this.#bestStyle(new Set(splits));
      if (plan.zoom >= 1 || splits.length <= 1 || (small && plan.zoomAcross >= ZOOM.least))
        return this.#placed(plan);
    }
    if (folds.whole)
      return this.#placed(this.#layout(new Set(splits.slice(0, MOST_OPEN.whole)), this.cards[1]), true);
    const { open, cards } = this.#folded(splits, new Set(wanted), small);
    const fitted = open.size;
    for (const node of splits) if (folds.opened.has(node)) open.add(node);
    return this.#placed(this.#layout(open, cards), false, open.size > fitted);
  }

  /** The split nodes that could be shown, those with the most rows first. @param {Set<number>} closed */
  #splits(closed) {
    const reached = new Set([-1]);
    return this.byWeight.filter(
      (node) =>
        reached.has(this.drawing.parent[node]) &&
        this.family.isSplit(node, this.step) &&
        !closed.has(node) &&
        reached.add(node),
    );
  }

  /** @param {Set<number>} open */
  #bestStyle(open) {
    // A panel can grow taller but not wider, so where nothing fits, width decides.
    /** @param {TreeLayout} plan */
    const score = (plan) => (plan.zoom >= 1 ? 2 + plan.zoom : Math.min(1, plan.zoomAcross) + plan.zoom / 100);
    let best = null;
    for (const cards of this.cards) {
      const plan = this.#layout(open, cards);
      if (!best || score(plan) > score(best)) best = plan;
      // Cards change shape only when they must, so that a growing tree keeps its look.
      if (best.zoom >= this.room.scale * (cards === this.cards[0] ? ZOOM.comfortable : 1)) break;
    }
    return must(best);
  }

  /**
   * The style in which most can be open, and what is open in it.
   * @param {number[]} splits @param {Set<number>} wanted @param {boolean} small
   */
  #folded(splits, wanted, small) {
    const legible = Math.max(1, 0.85 * this.room.scale);
    /** @param {TreeLayout} plan */
    const isNarrowEnough = (plan) => plan.zoomAcross >= ZOOM.least;
    /** @param {TreeLayout} plan */
    const fits = small ? isNarrowEnough : (/** @type {TreeLayout} */ plan) => plan.zoom >= legible;
    const path = splits.filter((node) => wanted.has(node));
    /** @param {number[]} styles @param {number[]} first */
    const best = (styles, first) =>
      styles
        .map((style) => {
          const [open, cards] = [new Set(splits.slice(0, 1)), this.cards[style]];
          this.#openWhile(isNarrowEnough, first, open, cards);
          const reached = open.size;
          this.#openWhile(fits, splits, open, cards);
          const isSliced = !isNarrowEnough(this.#layout(open, cards));
          return { open, cards, score: isSliced ? 0 : reached * splits.length + open.size };
        })
        .reduce((most, each) => (each.score > most.score ? each : most));
    /** @param {ReturnType<typeof best>} choice */
    const serves = ({ open, score }) => score > 0 && path.every((node) => open.has(node));
    // A click on a card that is in view must not rearrange the others.
    const usual = best(small ? TIGHT_STYLES : FOLDING_STYLES, []);
    if (serves(usual)) return usual;
    const along = best(FOLDING_STYLES, path);
    return serves(along) ? along : best(TIGHT_STYLES, path);
  }

  /**
   * Add to `open` each of `splits` with which the tree still `fits`.
   * @param {(plan: TreeLayout) => boolean} fits @param {number[]} splits @param {Set<number>} open
   * @param {Cards} cards
   */
  #openWhile(fits, splits, open, cards) {
    let tries = MOST_OPEN.fitted;
    for (const node of splits) {
      if (open.has(node) || !open.has(this.drawing.parent[node])) continue;
      if (!fits(this.#layout(open.add(node), cards))) open.delete(node);
      if (--tries === 0) break;
    }
  }

  /** @param {Set<number>} open @param {Cards} cards */
  #layout(open, cards) {
    const { family, step } = this;
    /** @type {Box[]} */
    const boxes = [];
    /** @param {Box | null} above @param {Omit<Box, "level" | "children" | "x">} parts @returns {Box} */
    const add = (above, parts) => {
      const box = { ...parts, level: above ? above.level + 1 : 0, children: [], x: 0 };
      above?.children.push(box);
      boxes.push(box);
      return box;
    };
    /** @param {Box | null} parent @param {number} node @param {number} branch @param {boolean} dropped */
    const addCard = (parent, node, branch, dropped) => {
      const card = cards.measure(node, !family.isSplit(node, step) && !this.drawing.undrawn[node]);
      const above = dropped ? add(parent, { width: card.edgeWidth, height: 0 }) : parent;
      add(above, {
        card,
        parent,
        key: `${parent?.key ?? ""}/${branch}`,
        width: Math.max(card.width, card.edgeWidth),
        height: card.height,
      });
    };
    addCard(null, 0, 0, false);
    for (const box of boxes) {
      if (!box.card || box.card.isLeaf) continue;
      const { node } = box.card;
      if (!open.has(node)) {
        box.folded = this.leafCounts[node];
        add(box, { width: miniatureWidth(box.folded), height: MINIATURE_HEIGHT - 6 });
        continue;
      }
      let besideLeaf = false;
      family.children[node].forEach((child, branch) => {
        const isLeaf = !family.isSplit(child, step);
        const dropped = Boolean(cards.style.stagger) && isLeaf && besideLeaf;
        addCard(box, child, branch, dropped);
        besideLeaf = isLeaf && !dropped;
      });
    }
    return this.#measured(boxes, cards);
  }

  /** @param {Box[]} boxes @param {Cards} cards @returns {TreeLayout} */
  #measured(boxes, cards) {
    const { left, right, heights } = tidy(boxes, cards.style.gap);
    const labels = heights.map(() => 0);
    for (const { card, parent } of boxes)
      if (parent && card)
        labels[parent.level + 1] = Math.max(labels[parent.level + 1], card.edgeHeight + BADGE_PX - 1);
    // Miniatures on the last level have no labels above them to hang into.
    const overhang = boxes.length > 1 && labels.at(-1) === 0 ? MINIATURE_OVERHANG : 0;
    const solid = [...heights, ...labels].reduce((sum, height) => sum + height, overhang);
    const leastHeight = solid + (heights.length - 1) * EDGE_ROOM.least;
    const zoomAcross = (this.room.width - 2 * MARGIN) / (right - left);
    // Edges are squeezed to keep the words legible, but not to make them large.
    /** @param {number} room */
    const zoomWith = (room) => (this.room.height - 2 * MARGIN) / (solid + (heights.length - 1) * room);
    const zoom = Math.min(
      zoomAcross,
      zoomWith(EDGE_ROOM.least),
      Math.max(this.room.scale, zoomWith(EDGE_ROOM.comfortable)),
    );
    return { boxes, cards, left, right, heights, labels, solid, leastHeight, zoomAcross, zoom };
  }

  /**
   * Choose the zoom, spread the levels over the height that is left, and give each card its `y`.
   * What the visitor has unfolded keeps its letters' size, and pans.
   * @param {TreeLayout} plan @returns {Plan}
   */
  #placed(plan, whole = false, isUnfolded = false) {
    const { heights, labels } = plan;
    // A question with very many branches pans too, unless most of it would be off a phone.
    const pans = whole || isUnfolded || (plan.zoomAcross < WORDLESS_BELOW && !this.room.isNarrow);
    // Half of each margin goes before the words shrink.
    const zoom = clamp(
      plan.zoom,
      pans ? 1 : Math.min(1, (this.room.width - MARGIN) / (plan.right - plan.left)),
      ZOOM.most * Math.sqrt(this.room.scale),
    );
    const spare =
      (this.room.height - 2 * MARGIN) / (whole ? Math.min(zoom, plan.zoomAcross) : zoom) - plan.solid;
    const between = clamp(spare / (heights.length - 1 || 1), EDGE_ROOM.least, EDGE_ROOM.most);
    const tops = [0];
    for (let level = 1; level < heights.length; level++)
      tops.push(tops[level - 1] + heights[level - 1] + between + labels[level]);
    const boxes = /** @type {CardBox[]} */ (plan.boxes.filter((box) => box.card));
    const spread = clamp((0.9 * plan.zoomAcross) / zoom, 1, MOST_SPREAD);
    for (const box of boxes)
      Object.assign(box, {
        x: box.x * spread,
        y: tops[box.level],
        bend: tops[box.parent ? box.parent.level + 1 : 0],
      });
    const height = Math.max(
      ...boxes.map((box) => box.y + box.height + (box.folded ? MINIATURE_HEIGHT + 18 : 0)),
    );
    const leaves = this.leafCounts[0];
    const left = Math.min(plan.left, ...boxes.map((box) => box.x - box.width / 2));
    const right = Math.max(plan.right, ...boxes.map((box) => box.x + box.width / 2));
    // In a phone's column there is room for a panel to grow.
    const mustFit = !pans && (leaves <= ALWAYS_WHOLE || Boolean(this.room.isNarrow));
    return { ...plan, boxes, left, right, zoom, height, leaves, mustFit };
  }
}
