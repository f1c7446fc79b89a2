// Who is whose child, and which nodes are leaves at a step. Parents come before their children.

import { must } from "../dom.js";

/** @type {WeakMap<Nodes, Family>} */
const known = new WeakMap();

/** For a drawing or for regions: anything with `parent` and `nesting`. @param {Nodes} tree */
export function familyOf(tree) {
  if (!known.has(tree)) known.set(tree, new Family(tree));
  return must(known.get(tree));
}

export class Family {
  /** @param {Nodes} nodes */
  constructor({ parent, nesting, undrawn }) {
    this.parent = parent;
    this.nesting = nesting;
    this.undrawn = undrawn;
    this.children = parent.map(() => /** @type {number[]} */ ([]));
    for (let node = 1; node < parent.length; node++) this.children[parent[node]].push(node);
  }

  /** @param {number | null} node */
  has(node) {
    return node != null && node >= 0 && node < this.parent.length;
  }

  /** @param {number} node @param {number} step */
  isSplit(node, step) {
    const { nesting } = this;
    return (
      this.children[node].length > 0 &&
      (!nesting || (nesting.start[node] <= step && step < nesting.stop[node]))
    );
  }

  /** @param {number} node @param {number} step */
  childrenAt(node, step) {
    return this.isSplit(node, step) ? this.children[node] : [];
  }

  /**
   * From the root to the node, or to the leaf that stands for it at this step.
   * @param {number | null} node @param {number} step
   */
  path(node, step) {
    const path = [];
    for (let here = node !== null && this.has(node) ? node : -1; here >= 0; here = this.parent[here])
      path.unshift(here);
    const leaf = path.findIndex((here) => !this.isSplit(here, step));
    return leaf < 0 ? path : path.slice(0, leaf + 1);
  }

  /** @param {number} step */
  leaves(step, top = 0) {
    const leaves = [];
    const waiting = [top];
    while (waiting.length) {
      const node = must(waiting.pop());
      if (this.isSplit(node, step)) waiting.push(...this.children[node].toReversed());
      else leaves.push(node);
    }
    return leaves;
  }

  /** For every node, how many leaves it has at or below it. @param {number} step */
  leafCounts(step) {
    const counts = new Int32Array(this.parent.length);
    for (let node = counts.length - 1; node >= 0; node--) {
      if (!this.isSplit(node, step)) counts[node] = this.undrawn?.[node] || 1;
      if (node) counts[this.parent[node]] += counts[node];
    }
    return counts;
  }

  /** For every node, 1 if it is `top` or lies below it. @param {number} top */
  below(top) {
    const inside = new Uint8Array(this.parent.length);
    inside[top] = 1;
    for (let node = top + 1; node < inside.length; node++) inside[node] = inside[this.parent[node]];
    return inside;
  }
}
