// Where the labels of edges and of marks go, so that none is covered.

import { around, centreOf, encloses, overlap } from "../bounds.js";
import { MINIATURE_HEIGHT, miniatureWidth } from "./miniature.js";

/** A leaf's marker sticks out this far from its card. */
export const BADGE_PX = 5;
export const FLAG_PX = 16;
const SHORT_LABEL_PX = 34;
// A label's words end this far inside its plate.
const LABEL_PADDING_PX = 3;
const FLAG_GAP_PX = 3;
const SEARCH = { stride: 6, reach: 200 };

/**
 * The middle of an edge's label: midway along the edge, or over the card, where the plan has kept room.
 * @param {Pair} from @param {{x: number, bend: number}} to @param {Card} card @param {boolean} isMidway
 * @returns {Pair}
 */
export function labelCentre([fromX, fromY], { x, bend }, { edgeHeight }, isMidway) {
  return isMidway ? [(fromX + x) / 2, (fromY + bend) / 2] : [x, bend - edgeHeight / 2 - BADGE_PX + 1];
}

/** @param {CardBox} box @param {boolean} isMidway */
function labelBounds(box, isMidway) {
  const parent = /** @type {CardBox} */ (box.parent);
  const centre = labelCentre([parent.x, parent.y + parent.height], box, box.card, isMidway);
  return around(...centre, box.card.edgeWidth - 2 * LABEL_PADDING_PX, box.card.edgeHeight);
}

/** @param {CardBox} box */
export const cardBounds = ({ x, y, card }) => around(x, y + card.height / 2, card.width, card.height);

/** A card, with its marker or its miniature. @param {CardBox} box */
function solidsOf(box) {
  const card = cardBounds(box);
  if (box.card.isLeaf) return [card, around(card.left + 2, card.top + 1, 2 * BADGE_PX, 2 * BADGE_PX)];
  if (!box.folded) return [card];
  const height = MINIATURE_HEIGHT + 18;
  return [card, around(box.x, card.bottom + height / 2, Math.max(28, miniatureWidth(box.folded)), height)];
}

/** The boxes whose labels go midway: short ones, in pairs that are both clear there. @param {Plan} plan */
export function midwayLabels({ boxes }) {
  const solids = boxes.flatMap(solidsOf);
  const pairs = boxes.map((box) => boxes.filter(({ parent }) => parent === box));
  const clear = pairs.filter((pair) => {
    if (pair.length !== 2 || pair.some(({ card }) => card.edgeWidth >= SHORT_LABEL_PX)) return false;
    const [a, b] = pair.map((box) => labelBounds(box, true));
    const isApart = b.left - a.right >= LABEL_PADDING_PX;
    return isApart && !solids.some((solid) => overlap(solid, a) || overlap(solid, b));
  });
  return new Set(clear.flat());
}

/** Everything that a mark's label must leave in sight. @param {Plan} plan */
export function obstaclesOf(plan) {
  const midway = midwayLabels(plan);
  const labels = plan.boxes.filter((box) => box.parent).map((box) => labelBounds(box, midway.has(box)));
  return [...plan.boxes.flatMap(solidsOf), ...labels];
}

/** Offsets from `-reach` to `reach`. @param {number} reach */
const strides = (reach) =>
  Array.from({ length: 2 * Math.ceil(reach / SEARCH.stride) + 1 }, (_, i) => (i % 2 ? i + 1 : -i) / 2).map(
    (count) => count * SEARCH.stride,
  );

/**
 * A free place for the label of a mark on `target`: beside it or under it if that can be, or else the nearest.
 * @param {Bounds} target @param {number} width @param {Bounds[]} obstacles @param {Bounds} view
 * @param {"left" | "right" | "under"} best
 */
export function flagPlace(target, width, obstacles, view, best) {
  const centre = centreOf(target);
  const across = (target.right - target.left + width) / 2 + 2 * FLAG_GAP_PX;
  const down = (target.bottom - target.top + FLAG_PX) / 2 + 2;
  /** @param {number[]} offset */
  const at = ([x, y], gap = 0) => around(centre[0] + x, centre[1] + y, width + gap, FLAG_PX + gap / 3);
  /** @param {number[]} offset */
  const isFree = (offset) => {
    const spaced = at(offset, FLAG_GAP_PX);
    return encloses(view, spaced) && !obstacles.some((obstacle) => overlap(obstacle, spaced));
  };
  const sides = (best === "left" ? [-1, 1] : [1, -1]).map((side) => [side * across, 0]);
  const usual = best === "under" ? [[0, down], ...sides] : sides;
  const beside = usual.find(isFree);
  if (beside) return at(beside);

  /** @param {number[]} offset */
  const distance = ([x, y]) =>
    Math.hypot(Math.max(0, Math.abs(x) - across), Math.max(0, Math.abs(y) - down)) + Math.hypot(x, y) / 4;
  let nearest = null;
  for (const y of strides(SEARCH.reach))
    for (const x of strides(SEARCH.reach))
      if ((!nearest || distance([x, y]) < distance(nearest)) && isFree([x, y])) nearest = [x, y];
  return at(nearest ?? usual[0]);
}
