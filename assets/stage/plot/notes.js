// Where a label goes on a plot, so that it covers no other and no line runs through it.

import { around, encloses, overlap } from "../bounds.js";
import { clamp } from "../dom.js";

// Lines are kept as points this far apart.
const SPACING_PX = 4;
const MOST_POINTS_PER_SEGMENT = 500;
// In points of a line, what it costs to cover a label or a handle, to leave the plot, and to be less usual.
const COST = { solid: 1000, outside: 100, rank: 0.1 };
const SHARES_ALONG = [0, 0.15, 0.3, 0.45, 0.6, 0.75, 0.9, 1];

/** What is drawn on a plot so far. */
export class Taken {
  /** @type {Bounds[]} */
  solids = [];
  /** Lines through points in pixels, broken at each NaN. @type {number[][][]} */
  lines = [];
  /** @type {number[][] | undefined} */
  #points;

  /**
   * Take the best of `places`, which run from the most usual to the least. Returns its index.
   * @param {Bounds[]} places @param {Bounds} plot @param {number | undefined} before its last one
   */
  choose(places, plot, before) {
    const points = (this.#points ??= this.lines.flatMap(pointsAlong));
    const costs = places.map((place, rank) => {
      const { left, right, top, bottom } = place;
      let crossed = 0;
      for (const [x, y] of points) crossed += +(x > left && x < right && y > top && y < bottom);
      const covered = this.solids.filter((solid) => overlap(solid, place)).length;
      // A label keeps its side while that is as good, lest it flicker under a drag.
      const unusual = rank === before ? -1 : rank;
      return crossed + COST.solid * covered + COST.outside * +!encloses(plot, place) + COST.rank * unusual;
    });
    const best = costs.indexOf(Math.min(...costs));
    this.solids.push(places[best]);
    return best;
  }
}

/** @param {number[][]} line */
function pointsAlong(line) {
  const points = [];
  for (const [i, [x, y]] of line.entries()) {
    const [fromX, fromY] = line[i - 1] ?? [x, y];
    const count = Math.min(Math.hypot(x - fromX, y - fromY) / SPACING_PX, MOST_POINTS_PER_SEGMENT);
    for (let k = 1; k < count; k++)
      points.push([fromX + ((x - fromX) * k) / count, fromY + ((y - fromY) * k) / count]);
    points.push([x, y]);
  }
  return points;
}

/** Places for a label of this size, at `gap` from a point. @param {number[]} point @param {Pair} size @param {number} gap */
export function placesAround([x, y], [width, height], gap) {
  const [across, down] = [width / 2 + gap, height / 2 + gap];
  const corners = [0.5, 1, 1.5, 2, 2.5].map((lines) => 0.4 * gap + lines * height);
  const offsets = [
    ...[-corners[0], corners[0], 0].flatMap((up) => [across, -across].map((side) => [side, up])),
    [0, -down],
    [0, down],
    ...corners.slice(1).flatMap((up) =>
      [across, -across].flatMap((side) => [
        [side, -up],
        [side, up],
      ]),
    ),
  ];
  return offsets.map(([right, below]) => around(x + right, y + below, width, height));
}

/**
 * Places on either side of a line across the plot, from its right or lower end.
 * @param {number} pixel @param {boolean} upright @param {Pair} size @param {Bounds} plot
 */
export function placesAlong(pixel, upright, [width, height], { left, right, top, bottom }) {
  return SHARES_ALONG.flatMap((share) =>
    [1, -1].map((side) => {
      const x = upright ? pixel + side * (width / 2 + 4) : right - width / 2 - share * (right - left - width);
      const y = upright
        ? bottom - 3 - height / 2 - share * (bottom - top - height - 3)
        : pixel - side * (height / 2 + 2);
      return around(x, y, width, height);
    }),
  );
}

/** The same place, pushed onto a canvas of this size. @param {Bounds} place @param {Pair} size */
export function keptWithin({ left, right, top, bottom }, [width, height]) {
  const [x, y] = [clamp(left, 0, width - (right - left)), clamp(top, 0, height - (bottom - top))];
  return { left: x, right: x + right - left, top: y, bottom: y + bottom - top };
}
