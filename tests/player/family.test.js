import assert from "node:assert/strict";
import { test } from "node:test";
import { familyOf } from "../../assets/stage/tree/family.js";
import { ancestry, childrenAt, forSeeds, leavesAt, randomDrawing, STEPS, sum } from "./support.js";

function forNodes(check) {
  forSeeds(100, (random) => {
    const drawing = randomDrawing(random, random(0, 20));
    for (const node of leavesAt({ parent: drawing.parent }, 0, 0)) drawing.undrawn[node] = random(0, 1) * 7;
    const step = random(0, STEPS - 1);
    for (const node of drawing.parent.keys()) check(familyOf(drawing), drawing, node, step);
  });
}

test("children and leaves are those that recursion finds, in order", () =>
  forNodes((family, drawing, node, step) => {
    assert.deepEqual(family.childrenAt(node, step), childrenAt(drawing, node, step));
    assert.deepEqual(family.leaves(step, node), leavesAt(drawing, node, step));
  }));

test("a count of leaves includes those left undrawn", () =>
  forNodes((family, drawing, node, step) => {
    const counts = leavesAt(drawing, node, step).map((leaf) => drawing.undrawn[leaf] || 1);
    assert.equal(family.leafCounts(step)[node], sum(counts));
  }));

test("a path ends at the node, or at the leaf that stands for it", () =>
  forNodes((family, drawing, node, step) => {
    const leaves = leavesAt(drawing, 0, step);
    const end = ancestry(drawing, node).find((each) => leaves.includes(each)) ?? node;
    assert.deepEqual(family.path(node, step), ancestry(drawing, end));
  }));

test("below a node lie those whose ancestry holds it", () =>
  forNodes((family, drawing, top) => {
    const inside = drawing.parent.map((_, node) => +ancestry(drawing, node).includes(top));
    assert.deepEqual([...family.below(top)], inside);
  }));

test("a node that the tree lacks has no path", () => {
  const family = familyOf({ parent: [-1, 0, 0], nesting: null });
  for (const node of [null, -1, 3]) assert.deepEqual([family.has(node), family.path(node, 0)], [false, []]);
});
