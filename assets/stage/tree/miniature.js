// A folded subtree in outline, so that a large tree still visibly grows and shrinks.

import { must, svg } from "../dom.js";

export const MINIATURE_HEIGHT = 34;
const MOST_DOTS = 48;

/** @param {number} leaves */
export const miniatureWidth = (leaves) => Math.min(72, 8 * leaves);

/**
 * Returns its parts, with the origin at its top, and `places`: where each of its nodes is.
 * @param {Drawing} drawing @param {Family} family @param {number} top @param {number} step
 * @param {number} width
 */
export function miniature(drawing, family, top, step, width) {
  const [nodes, depths] = [[top], new Map([[top, 0]])];
  const depthOf = (/** @type {number} */ node) => must(depths.get(node));
  /** @type {Set<number>} */
  const opened = new Set();
  let dots = 1;
  for (const node of nodes) {
    const children = family.childrenAt(node, step);
    if (!children.length || (node !== top && dots + children.length - 1 > MOST_DOTS)) continue;
    dots += children.length - 1;
    opened.add(node);
    for (const child of children) {
      nodes.push(child);
      depths.set(child, depthOf(node) + 1);
    }
  }
  const drop = Math.min(14, MINIATURE_HEIGHT / (depthOf(nodes[nodes.length - 1]) || 1));
  /** @type {Map<number, Pair>} */
  const places = new Map();
  const tips = [];
  for (const waiting = [top]; waiting.length; ) {
    const node = must(waiting.pop());
    if (opened.has(node)) waiting.push(...family.children[node].toReversed());
    else places.set(node, [((tips.push(node) - 0.5) / dots - 0.5) * width, depthOf(node) * drop]);
  }
  let lines = "";
  for (const node of [...opened].reverse()) {
    const below = family.children[node].map((child) => must(places.get(child)));
    const [x, y] = [node === top ? 0 : (below[0][0] + must(below.at(-1))[0]) / 2, depthOf(node) * drop];
    places.set(node, [x, y]);
    for (const place of below) lines += `M${x} ${y}H${place[0]}V${place[1]}`;
  }
  const r = Math.max(1.6, Math.min(3, width / dots / 1.6));
  /** @param {number} node */
  const dot = (node) =>
    svg("circle", {
      cx: must(places.get(node))[0],
      cy: must(places.get(node))[1],
      r,
      style: `fill:${drawing.swatches[drawing.swatch[node]].color}`,
    });
  return { parts: [svg("path", { d: `M0-12V0${lines}` }), ...tips.map(dot)], places };
}
