// The dots themselves. They outlive a scene, and glide from wherever they are to their next spots.

import { clamp, prefersReducedMotion, svg } from "../dom.js";
import { markerPath } from "../swatches.js";

const GLIDE_MS = 800;
const FOLLOW_MS = 320;
const DESCENT_MS = 1500;
const STAGGER_MS = { glide: 250, descent: 1100 };

/**
 * A dot that follows a hand gets a new spot at every move, so it must not start slowly.
 * @param {number} share of the time @param {number} ms
 */
const eased = (share, ms) => (ms === FOLLOW_MS ? 1 - (1 - share) ** 3 : (1 - Math.cos(Math.PI * share)) / 2);

/** What hides a dot's answer. @param {DotsSpec["cover"]} kind @param {number} place @param {number} size */
function coverOf(kind, place, size) {
  const stripes = "M-1.22 0H1.22M-1.14-.3Q0-.95 1.14-.3M-1.14 .3Q0 .95 1.14 .3";
  const parts =
    kind === "melon"
      ? [svg("ellipse", { rx: 1.36, ry: 1.08 }), svg("path", { d: stripes })]
      : [svg("ellipse", { rx: 1, ry: 1 })];
  return svg(
    "g",
    { class: `dt-cover dt-cover-${kind}`, transform: `rotate(${((place * 47) % 70) - 35}) scale(${size})` },
    ...parts,
  );
}

class Dot {
  x = 0;
  y = 0;
  radius = 0;
  isInTree = false;
  /** @type {Spot | null} */
  spot = null;
  /** @type {{points: Pair[], lengths: number[], radius: number, start: number, ms: number} | null} */
  trip = null;

  /** @param {Swatch} swatch @param {SVGElement} cover */
  constructor(swatch, cover) {
    this.element = svg(
      "g",
      { class: "dt-dot dt-away" },
      markerPath(swatch),
      svg("circle", { r: 1.55 }),
      cover,
    );
  }

  /** @param {Spot} spot @param {Pair[]} via @param {number} start @param {number} ms */
  travel(spot, via, start, ms) {
    /** @type {Pair[]} */
    const points = [[this.x, this.y], ...via, [spot.x, spot.y]];
    const lengths = [0];
    for (let i = 1; i < points.length; i++)
      lengths.push(
        lengths[i - 1] + Math.hypot(points[i][0] - points[i - 1][0], points[i][1] - points[i - 1][1]),
      );
    this.trip = { points, lengths, radius: this.radius, start, ms };
    this.element.classList.toggle("dt-falling", via.length > 0);
    // A dot that goes down a tree shows its own answer only once the tree has given one.
    if (!via.length) this.element.classList.toggle("dt-covered", Boolean(spot.covered));
  }

  /** @param {number} now */
  advance(now) {
    const { trip, spot } = this;
    if (!trip || !spot || now < trip.start) return;
    const share = trip.ms ? eased(clamp((now - trip.start) / trip.ms, 0, 1), trip.ms) : 1;
    const { points, lengths } = trip;
    const covered = share * lengths[lengths.length - 1];
    const leg = Math.max(
      1,
      lengths.findIndex((length) => length >= covered),
    );
    const part = (covered - lengths[leg - 1]) / (lengths[leg] - lengths[leg - 1] || 1);
    [this.x, this.y] = [0, 1].map((axis) => (1 - part) * points[leg - 1][axis] + part * points[leg][axis]);
    this.radius = (1 - share) * trip.radius + share * spot.radius;
    const [x, y, radius] = [this.x, this.y, this.radius].map((value) => value.toFixed(1));
    this.element.setAttribute("transform", `translate(${x} ${y}) scale(${radius})`);
    if (share < 1) return;
    this.trip = null;
    this.element.classList.remove("dt-falling");
    this.element.classList.toggle("dt-covered", Boolean(spot.covered));
  }
}

export class DotField {
  element = svg("g", { class: "dt-dot-field" });
  #frame = 0;

  /** @param {DotsSpec} spec */
  constructor({ points: { swatch, swatches, size }, cover }) {
    this.kinds = String(swatch);
    this.dots = swatch.map(
      (kind, place) => new Dot(swatches[kind], coverOf(cover, place, size?.[place] ?? 1)),
    );
    this.element.append(...this.dots.map(({ element }) => element));
  }

  /**
   * Dots without a spot fade away. `pace` is "at once" for a new size of picture, and "quick" under a hand.
   * @param {Map<number, Spot>} spots @param {"at once" | "quick" | "slow"} pace
   */
  move(spots, pace) {
    const [now, isStill] = [performance.now(), pace === "at once" || prefersReducedMotion()];
    const order = new Map([...spots.keys()].map((dot, place) => [dot, place / spots.size]));
    for (const [index, dot] of this.dots.entries()) {
      const [spot, before] = [spots.get(index) ?? null, dot.spot];
      const falls = Boolean(spot?.via) && !dot.isInTree;
      [dot.spot, dot.isInTree] = [spot, Boolean(spot?.via)];
      dot.element.classList.toggle("dt-away", !spot);
      if (!spot) dot.trip = null;
      if (!spot || (before?.x === spot.x && before.y === spot.y && before.radius === spot.radius)) continue;
      const lateness = pace === "slow" ? (order.get(index) ?? 0) : 0;
      if (isStill || !before) dot.travel(spot, [], 0, 0);
      else if (falls) dot.travel(spot, spot.via?.() ?? [], now + lateness * STAGGER_MS.descent, DESCENT_MS);
      else
        dot.travel(
          spot,
          [],
          now + lateness * STAGGER_MS.glide,
          pace === "slow" || before.covered ? GLIDE_MS : FOLLOW_MS,
        );
    }
    this.#advance(now);
  }

  /** The dots will start from the root of the next tree, even if they lie in the leaves of this one. */
  leaveTree() {
    for (const dot of this.dots) dot.isInTree = false;
  }

  /** @param {string} name @param {number[]} chosen */
  mark(name, chosen) {
    const marked = new Set(chosen);
    for (const [index, { element }] of this.dots.entries()) element.classList.toggle(name, marked.has(index));
  }

  /** @param {Pair} point @param {number} reach */
  nearest([x, y], reach) {
    const distances = this.dots.map((dot) => (dot.spot ? Math.hypot(dot.x - x, dot.y - y) : Infinity));
    const least = Math.min(...distances);
    return least <= reach ? distances.indexOf(least) : null;
  }

  /** @param {number} now */
  #advance(now) {
    cancelAnimationFrame(this.#frame);
    for (const dot of this.dots) dot.advance(now);
    const isMoving = this.dots.some(({ trip }) => trip);
    this.element.toggleAttribute("data-moving", isMoving);
    if (isMoving) this.#frame = requestAnimationFrame(() => this.#advance(performance.now()));
  }
}
