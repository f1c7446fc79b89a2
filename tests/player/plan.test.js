import assert from "node:assert/strict";
import { test } from "node:test";
import { ancestry, childrenAt, forSeeds, leavesAt, randomDrawing, STEPS, sum } from "./support.js";

// These measure text, so they load after the stand-in for it.
const { noFolds } = await import("../../assets/stage/tree/folds.js");
const { MARGIN, Planner } = await import("../../assets/stage/tree/plan.js");

const EPSILON = 1e-6;
const nodesOf = (plan) => plan.boxes.map((box) => box.card.node);
const boxOf = (plan, node) => plan.boxes.find((box) => box.card.node === node);
const inTreeOrder = (a, b) => a.key.localeCompare(b.key);
const places = (plan) => plan.boxes.map(({ card, x, y, folded }) => [card.node, x, y, folded]);

/** Trees of 1 to about 150 leaves, in panels from a phone's to a projector's. */
function forTrees(check) {
  forSeeds(150, (random) => {
    const drawing = randomDrawing(random, random(0, 1) ? random(0, 6) : random(7, 110));
    const room = { width: random(300, 1600), height: random(200, 800), scale: random(0, 1) ? 1 : 1.5 };
    room.isNarrow = room.width < 600;
    const step = random(0, STEPS - 1);
    const planner = new Planner(drawing, { font: "serif", showImpurity: random(0, 1) === 1 });
    const planWith = (folds, wanted) => planner.plan(step, room, { ...noFolds(), ...folds }, wanted);
    check({ drawing, room, step, planWith, random, leaves: leavesAt(drawing, 0, step) });
  });
}

/** Each of those trees as it opens, shown whole, and after random folding. */
function forPlans(check) {
  forTrees((tree) => {
    const some = (odds) => new Set([...tree.drawing.parent.keys()].filter(() => !tree.random(0, odds)));
    for (const folds of [{}, { whole: true }, { opened: some(1), closed: some(8) }])
      check(tree.planWith(folds), tree);
  });
}

test("every leaf has a card or lies in one miniature, in the tree's order", () =>
  forPlans((plan, { drawing, step, leaves }) => {
    assert.equal(new Set(nodesOf(plan)).size, plan.boxes.length);
    const ends = plan.boxes.filter((box) => box.card.isLeaf || box.folded).sort(inTreeOrder);
    assert.deepEqual(
      ends.flatMap((box) => leavesAt(drawing, box.card.node, step)),
      leaves,
    );
    assert.equal(sum(ends.map((box) => box.folded ?? 1)), leaves.length);
    assert.equal(plan.leaves, leaves.length);
  }));

test("cards never overlap, and lie within the plan's edges", () =>
  forPlans(({ boxes, left, right, height }) => {
    for (const [i, a] of boxes.entries()) {
      assert.ok(a.x - a.width / 2 >= left - EPSILON && a.x + a.width / 2 <= right + EPSILON);
      assert.ok(a.y >= 0 && a.y + a.height <= height + EPSILON);
      for (const b of boxes.slice(0, i)) {
        const isBeside = Math.abs(a.x - b.x) >= (a.width + b.width) / 2;
        assert.ok(isBeside || a.y >= b.y + b.height || b.y >= a.y + a.height);
      }
    }
  }));

test("a parent is centred above its children, which keep their order", () =>
  forPlans((plan, { drawing, step }) => {
    for (const box of plan.boxes.filter(({ card, folded }) => !card.isLeaf && !folded)) {
      const children = childrenAt(drawing, box.card.node, step).map((node) => boxOf(plan, node));
      assert.ok(Math.abs(box.x - (children[0].x + children.at(-1).x) / 2) < EPSILON);
      for (const [i, child] of children.entries()) {
        assert.ok(child.y - child.card.edgeHeight > box.y + box.height);
        assert.ok(i === 0 || child.x > children[i - 1].x);
      }
    }
  }));

const widthOf = (plan) => (plan.right - plan.left) * plan.zoom;
const openIn = (plan) => plan.boxes.filter(({ card, folded }) => !card.isLeaf && !folded);

test("words shrink only to fit the width, and below 10 px only if no fold would help", () =>
  forPlans((plan, { room }) => {
    if (plan.zoom < 1) assert.ok(Math.abs(widthOf(plan) - (room.width - MARGIN)) < EPSILON);
    assert.ok(12 * plan.zoom >= 10 - EPSILON || openIn(plan).length <= 1);
  }));

test("no tree opens cut off at the side, whichever leaf is pointed at", () =>
  forTrees(({ drawing, planWith, room, leaves, random }) => {
    const above = ancestry(drawing, leaves[random(0, leaves.length - 1)]).slice(0, -1);
    for (const plan of [planWith({}), planWith({}, above)]) {
      assert.ok(widthOf(plan) <= room.width - MARGIN + EPSILON);
      assert.equal(plan.mustFit, leaves.length <= 8 || room.isNarrow);
    }
  }));

test("given the width, a tree of up to 8 leaves is whole, and a leaf that is pointed at has a card", () =>
  forTrees(({ drawing, planWith, room, leaves, random }) => {
    if (room.width < 1000) return;
    if (leaves.length <= 8) assert.ok(planWith({}).boxes.every((box) => !box.folded));
    const leaf = leaves[random(0, leaves.length - 1)];
    room.width = 2500;
    assert.ok(boxOf(planWith({}, ancestry(drawing, leaf).slice(0, -1)), leaf));
  }));

test("the whole tree folds nothing", () =>
  forTrees(({ planWith }) => assert.ok(planWith({ whole: true }).boxes.every((box) => !box.folded))));

test("opening a leaf's ancestors gives it a card", () =>
  forTrees(({ drawing, planWith, leaves, random }) => {
    const leaf = leaves[random(0, leaves.length - 1)];
    assert.ok(boxOf(planWith({ opened: new Set(ancestry(drawing, leaf)) }), leaf).card.isLeaf);
  }));

test("closing a node hides just what is below it, and undoing that restores the plan", () =>
  forTrees(({ drawing, step, planWith, random }) => {
    const before = planWith({ whole: true });
    const splits = nodesOf(before).filter((node) => childrenAt(drawing, node, step).length);
    if (!splits.length) return;
    const node = splits[random(0, splits.length - 1)];
    const after = planWith({ whole: true, closed: new Set([node]) });
    const kept = nodesOf(before).filter((each) => !ancestry(drawing, each).slice(0, -1).includes(node));
    assert.deepEqual(new Set(nodesOf(after)), new Set(kept));
    assert.equal(boxOf(after, node).folded, leavesAt(drawing, node, step).length);
    assert.deepEqual(places(planWith({ whole: true })), places(before));
  }));

test("a wrapped question keeps its comparison in one piece", () =>
  forPlans(({ boxes }, { drawing }) => {
    for (const { card } of boxes.filter((box) => !box.card.isLeaf)) {
      const [comparison] = drawing.question[card.node].match(/≤ \d+$/);
      assert.ok(card.lines.some((line) => line.text.endsWith(comparison)));
    }
  }));
