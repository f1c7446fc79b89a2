import assert from "node:assert/strict";
import { test } from "node:test";
import { alongBranch, inHeap, placeTree, swarm } from "../../assets/stage/dots/places.js";
import { familyOf } from "../../assets/stage/tree/family.js";
import { forSeeds, randomDrawing, STEPS } from "./support.js";

const EPSILON = 1e-5;

function assertApart(points, size) {
  for (const [i, [x, y]] of points.entries())
    for (const [otherX, otherY] of points.slice(0, i))
      assert(Math.hypot(x - otherX, y - otherY) > size - EPSILON);
}

test("no two dots of a swarm overlap, and a lone dot lies on the line", () =>
  forSeeds(50, (random) => {
    const xs = [...Array.from({ length: random(1, 120) }, () => random(0, 300)), 900];
    const ys = swarm(xs, 11);
    assertApart(
      xs.map((x, i) => [x, ys[i]]),
      11,
    );
    assert.equal(ys.at(-1), 0);
  }));

test("every dot of every leaf lies inside the picture, below the branches, and clear of the others", () =>
  forSeeds(60, (random) => {
    const family = familyOf(randomDrawing(random, random(0, 30)));
    const box = { left: 4, right: random(300, 1200), top: 10, bottom: random(200, 700) };
    const counts = family.parent.map(() => random(0, 9));
    const places = placeTree(family, random(0, STEPS - 1), counts, box, { heap: 70, dot: 20, level: 150 });
    const { leaves, x, y, columns, size, floor } = places;
    const dots = leaves.flatMap((leaf) =>
      Array.from({ length: counts[leaf] }, (_, place) =>
        inHeap(place, columns[leaf], size, [x[leaf], floor]),
      ),
    );
    assertApart(dots, size);
    for (const [across, down] of dots)
      assert(box.left < across && across < box.right && y[leaves[0]] < down && down < box.bottom);
    assert(leaves.every((leaf, place) => !place || x[leaves[place - 1]] < x[leaf]));
  }));

test("a branch runs from parent to child, and never upwards", () =>
  forSeeds(50, (random) => {
    const [parent, child] = [
      [random(0, 99), 0],
      [random(0, 99), random(1, 99)],
    ];
    const points = alongBranch(parent, child);
    assert.deepEqual([points[0], points.at(-1)], [parent, child]);
    assert(points.every(([, y], i) => !i || y >= points[i - 1][1] - EPSILON));
  }));
