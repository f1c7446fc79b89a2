import assert from "node:assert/strict";
import { test } from "node:test";
import { tidy } from "../../assets/stage/tree/tidy.js";
import { forSeeds, randomDrawing } from "./support.js";

const EPSILON = 1e-6;
const leftOf = (box) => box.x - box.width / 2;
const rightOf = (box) => box.x + box.width / 2;
const preorder = (box) => [box, ...box.children.flatMap(preorder)];

function forLayouts(check) {
  forSeeds(200, (random) => {
    const boxes = [];
    for (const above of randomDrawing(random, random(0, 30)).parent) {
      const level = above < 0 ? 0 : boxes[above].level + 1;
      boxes.push({ width: random(5, 200), height: random(0, 60), level, children: [] });
      boxes[above]?.children.push(boxes.at(-1));
    }
    const gap = random(0, 14);
    check({ boxes, gap, ...tidy(boxes, gap) });
  });
}

test("each level keeps the tree's order, a gap apart", () =>
  forLayouts(({ boxes, gap }) => {
    const edges = [];
    for (const box of preorder(boxes[0])) {
      assert.ok(leftOf(box) >= (edges[box.level] ?? -Infinity) + gap - EPSILON);
      edges[box.level] = rightOf(box);
    }
  }));

test("the root is at zero, and a parent midway between its outer children", () =>
  forLayouts(({ boxes }) => {
    assert.equal(boxes[0].x, 0);
    for (const { x, children } of boxes)
      if (children.length) assert.ok(Math.abs(x - (children[0].x + children.at(-1).x) / 2) < EPSILON);
  }));

test("no subtree could move closer to its left siblings", () =>
  forLayouts(({ boxes, gap }) => {
    for (const { children } of boxes)
      for (let i = 1; i < children.length; i++) {
        const before = children.slice(0, i).flatMap(preorder);
        const gaps = preorder(children[i]).flatMap((box) =>
          before.filter(({ level }) => level === box.level).map((other) => leftOf(box) - rightOf(other)),
        );
        assert.ok(Math.abs(Math.min(...gaps) - gap) < EPSILON);
      }
  }));

test("the edges and heights are those of the outermost and tallest boxes", () =>
  forLayouts(({ boxes, left, right, heights }) => {
    assert.ok(Math.abs(left - Math.min(...boxes.map(leftOf))) < EPSILON);
    assert.ok(Math.abs(right - Math.max(...boxes.map(rightOf))) < EPSILON);
    const tallest = [];
    for (const { level, height } of boxes) tallest[level] = Math.max(tallest[level] ?? 0, height);
    assert.deepEqual(heights, tallest);
  }));
