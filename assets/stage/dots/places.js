// Where dots lie, in pixels: in a heap, along a strip, or in the leaves of a tree.

const LEAF_GAP = 0.7; // in dots

/**
 * The centre of the dot at `place` in a heap that fills row by row from its floor.
 * @param {number} place @param {number} columns @param {number} size @param {Pair} base @returns {Pair}
 */
export function inHeap(place, columns, size, [middle, floor]) {
  const [column, row] = [place % columns, Math.floor(place / columns)];
  return [middle + (column + 0.5 - columns / 2) * size, floor - (row + 0.5) * size];
}

/**
 * For each of `xs`, the smallest step up or down at which it touches no dot before it.
 * @param {number[]} xs @param {number} size
 */
export function swarm(xs, size) {
  /** @type {number[]} */
  const ys = [];
  for (const x of xs) {
    const near = ys.map((y, other) => [xs[other] - x, y]).filter(([across]) => Math.abs(across) < size);
    const touching = near.flatMap(([across, y]) =>
      [-1, 1].map((up) => y + up * Math.sqrt(size ** 2 - across ** 2)),
    );
    const free = [0, ...touching].filter((y) =>
      near.every(([dx, at]) => Math.hypot(dx, at - y) > size - 1e-6),
    );
    ys.push(free.reduce((best, y) => (Math.abs(y) < Math.abs(best) ? y : best)));
  }
  return ys;
}

/**
 * Heaps side by side: the largest dot, up to `largest`, at which all of them fit, and each one's columns.
 * @param {number[]} counts @param {number} width @param {number} height @param {number} largest
 */
export function fitHeaps(counts, width, height, largest) {
  for (let size = largest; ; size *= 0.96) {
    const rows = Math.max(1, Math.floor(height / size));
    const columns = counts.map((count) => Math.max(1, Math.ceil(count / rows)));
    if (columns.reduce((sum, each) => sum + each + LEAF_GAP, 0) * size <= width) return { size, columns };
  }
}

/**
 * Leaves stand on one floor, each with room for `counts[leaf]` dots. A parent lies midway over its children.
 * @param {Family} family @param {number} step @param {number[]} counts @param {Bounds} box
 * @param {{heap: number, dot: number, level: number}} most pixels @returns {TreePlaces}
 */
export function placeTree(family, step, counts, box, most) {
  const leaves = family.leaves(step);
  const width = box.right - box.left;
  const needed = leaves.map((leaf) => counts[leaf]);
  const fit = fitHeaps(needed, width, most.heap, most.dot);
  const slack = (width - fit.size * fit.columns.reduce((sum, each) => sum + each)) / leaves.length;
  const [x, y, columns] = [0, 0, 0].map(() => family.parent.map(() => 0));
  let left = box.left;
  for (const [place, leaf] of leaves.entries()) {
    const room = fit.columns[place] * fit.size + slack;
    [x[leaf], columns[leaf]] = [left + room / 2, fit.columns[place]];
    left += room;
  }
  const depth = (/** @type {number} */ node) => family.path(node, step).length - 1;
  const heapTop = box.bottom - most.heap;
  const level = Math.min(most.level, (heapTop - box.top) / Math.max(1, ...leaves.map(depth)));
  for (let node = x.length - 1; node >= 0; node--) {
    const children = family.childrenAt(node, step);
    if (children.length) x[node] = (x[children[0]] + x[children[children.length - 1]]) / 2;
    y[node] = children.length ? box.top + level * depth(node) : heapTop;
  }
  return { x, y, columns, leaves, size: fit.size, floor: box.bottom };
}

/**
 * A branch leaves its parent sideways, turns, and falls straight to its child. Points along it, in order.
 * @param {Pair} parent @param {Pair} child @returns {Pair[]}
 */
export function alongBranch([x0, y0], [x1, y1]) {
  const radius = Math.min(Math.abs(x1 - x0), y1 - y0, 26);
  const side = Math.sign(x1 - x0);
  const turn = [0, 1, 2, 3, 4, 5, 6].map((part) => {
    const angle = (part / 6) * (Math.PI / 2);
    return /** @type {Pair} */ ([
      x1 - side * radius * (1 - Math.sin(angle)),
      y0 + radius * (1 - Math.cos(angle)),
    ]);
  });
  return [[x0, y0], ...turn, [x1, y1]];
}
