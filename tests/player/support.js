// Seeded random trees, plain recursive answers about them, and a stand-in for the browser's text measurement.

const measuring = { measureText: (text) => ({ width: 6.5 * [...text].length }) };
globalThis.document = { createElement: () => ({ append() {}, getContext: () => measuring }) };

export const STEPS = 6;

/** Runs `check` with a new generator for each seed, and names the seed that fails. */
export function forSeeds(count, check) {
  for (let seed = 1; seed <= count; seed++) {
    let state = Math.imul(seed, 0x9e3779b9);
    /** An integer from `low` to `high`, both included. */
    const random = (low, high) => {
      state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
      return low + Math.floor((state / 2 ** 32) * (high - low + 1));
    };
    try {
      check(random);
    } catch (cause) {
      throw new Error(`Seed ${seed}: ${cause.message}`, { cause });
    }
  }
}

/** A drawing with splits of two to four ways. Half are nested trees, which grow or shrink by step. */
export function randomDrawing(random, splits) {
  const [parent, weight, leaves] = [[-1], [1], [0]];
  for (let split = 0; split < splits; split++) {
    const [node] = leaves.splice(random(0, leaves.length - 1), 1);
    const shares = Array.from({ length: random(0, 3) ? 2 : random(3, 4) }, () => random(1, 9));
    for (const share of shares) {
      leaves.push(parent.length);
      parent.push(node);
      weight.push((weight[node] * share) / sum(shares));
    }
  }
  // As in Python's nestings, a node is split only while its parent is.
  const [start, stop] = [[random(0, 1)], [STEPS]];
  for (const above of parent.slice(1)) {
    start.push(start[above] + random(0, 1));
    stop.push(stop[above] - (random(0, 3) ? 0 : 1));
  }
  const words = (most) =>
    parent.map(() => Array.from({ length: random(1, most) }, () => "w".repeat(random(1, 9))).join(" "));
  return {
    parent,
    weight,
    nesting: random(0, 1) ? { start, stop } : null,
    undrawn: parent.map(() => 0),
    question: words(4).map((name) => `${name} ≤ ${random(0, 999)}`),
    edge: words(2),
    answer: words(2),
    share: words(1),
    tally: words(1),
    brief: words(1),
    rows: words(1),
    impurity: words(1),
    tag: words(1),
  };
}

export const sum = (values) => values.reduce((total, value) => total + value, 0);

export function childrenAt({ parent, nesting }, node, step) {
  if (nesting && (step < nesting.start[node] || step >= nesting.stop[node])) return [];
  return [...parent.keys()].filter((child) => parent[child] === node);
}

export function leavesAt(drawing, node, step) {
  const children = childrenAt(drawing, node, step);
  return children.length ? children.flatMap((child) => leavesAt(drawing, child, step)) : [node];
}

/** From the root down to the node itself. */
export function ancestry(drawing, node) {
  return node < 0 ? [] : [...ancestry(drawing, drawing.parent[node]), node];
}
