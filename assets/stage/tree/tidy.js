// Place boxes as a tidy tree: each subtree moves as close to its left neighbour as their outlines allow,
// and a parent sits midway over its children (Reingold and Tilford).

import { must } from "../dom.js";

/** @typedef {{offset: number, outline: Pair[]}} Subtree Its offset from its parent; [left, right] by level. */

/**
 * Gives each box its centre `x`. Parents come first. Returns the tree's edges and each level's height.
 * @param {Box[]} boxes @param {number} gap
 */
export function tidy(boxes, gap) {
  /** @type {number[]} */
  const heights = [];
  /** @type {Map<Box, Subtree>} */
  const subtrees = new Map();
  const subtreeOf = (/** @type {Box} */ box) => must(subtrees.get(box));
  for (const box of boxes.toReversed()) {
    heights[box.level] = Math.max(heights[box.level] ?? 0, box.height);
    const below = pack(box.children.map(subtreeOf), gap);
    subtrees.set(box, { offset: 0, outline: [[-box.width / 2, box.width / 2], ...below] });
  }
  boxes[0].x = 0;
  for (const box of boxes) for (const child of box.children) child.x = box.x + subtreeOf(child).offset;
  const edges = subtreeOf(boxes[0]).outline.flat();
  return { left: Math.min(...edges), right: Math.max(...edges), heights };
}

/**
 * Gives siblings their `offset`, and returns their joint outline.
 * @param {Subtree[]} siblings @param {number} gap @returns {Pair[]}
 */
function pack(siblings, gap) {
  /** @type {Pair[]} */
  const joint = [];
  for (const subtree of siblings) {
    const needs = subtree.outline.slice(0, joint.length).map(([left], level) => joint[level][1] + gap - left);
    subtree.offset = needs.length ? Math.max(...needs) : 0;
    for (const [level, [left, right]] of subtree.outline.entries())
      joint[level] = [joint[level]?.[0] ?? left + subtree.offset, right + subtree.offset];
  }
  const middle = (siblings.at(-1)?.offset ?? 0) / 2;
  for (const subtree of siblings) subtree.offset -= middle;
  return joint.map(([left, right]) => [left - middle, right - middle]);
}
