// Place boxes as a tidy tree: each subtree moves as close to its left neighbour as their outlines allow,
// and a parent sits midway over its children (Reingold and Tilford).

/**
 * `boxes` lists {width, height, level, children} with parents first. Gives each box its centre `x`, and
 * returns the tree's left and right edges and the height of each level.
 */
export function tidy(boxes, gap) {
  const heights = [];
  for (const box of boxes.toReversed()) {
    heights[box.level] = Math.max(heights[box.level] ?? 0, box.height);
    box.outline = [[-box.width / 2, box.width / 2], ...pack(box.children, gap)];
  }
  boxes[0].x = 0;
  for (const box of boxes) for (const child of box.children) child.x = box.x + child.offset;
  const edges = boxes[0].outline.flat();
  return { left: Math.min(...edges), right: Math.max(...edges), heights };
}

/** Gives siblings their `offset` from the parent, and returns their joint outline: [left, right] by level. */
function pack(siblings, gap) {
  const joint = [];
  for (const box of siblings) {
    const needs = box.outline.slice(0, joint.length).map(([left], level) => joint[level][1] + gap - left);
    box.offset = needs.length ? Math.max(...needs) : 0;
    box.outline.forEach(
      ([left, right], level) => (joint[level] = [joint[level]?.[0] ?? left + box.offset, right + box.offset]),
    );
  }
  const middle = (siblings.at(-1)?.offset ?? 0) / 2;
  for (const box of siblings) box.offset -= middle;
  return joint.map(([left, right]) => [left - middle, right - middle]);
}
