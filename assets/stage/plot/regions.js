// The regions that Python sent: boxes [left, right, bottom, top], or polygons as lists of corners.

import { must, set, svg } from "../dom.js";
import { familyOf } from "../tree/family.js";

/** @param {RegionShape} shape @returns {shape is number[]} */
const isBox = (shape) => typeof shape[0] === "number";

/** @param {RegionShape} shape @param {number} x @param {number} y */
function contains(shape, x, y) {
  if (isBox(shape)) return shape[0] < x && x <= shape[1] && shape[2] < y && y <= shape[3];
  // A ray from a point inside crosses the outline an odd number of times.
  return shape.reduce((inside, [x1, y1], i) => {
    const [x0, y0] = must(shape.at(i - 1));
    return inside !== (y0 > y !== y1 > y && x < x0 + ((y - y0) / (y1 - y0)) * (x1 - x0));
  }, false);
}

/** @param {RegionShape} shape */
function cornersOf(shape) {
  if (!isBox(shape)) return shape;
  const [left, right, bottom, top] = shape;
  return [
    [left, bottom],
    [right, bottom],
    [right, top],
    [left, top],
  ];
}

/** @param {RegionShape[]} shapes @param {Plot} plot */
function outline(shapes, plot) {
  const pixel = (/** @type {number[]} */ [x, y]) => `${plot.x(x).toFixed(1)} ${plot.y(y).toFixed(1)}`;
  return shapes.map((shape) => `M${cornersOf(shape).map(pixel).join("L")}z`).join("");
}

export class RegionLayer {
  /** @type {Map<number, SVGPathElement>} */
  #paths = new Map();
  #outlined = "";
  fills = svg("g", { class: "dt-regions" });
  rings = svg("g", { class: "dt-outlines" });
  /** @type {Regions} */ regions;
  /** @type {Plot} */ plot;
  /** @type {Family} */ family;
  /** @type {number[]} */ leaves = [];

  /** @param {Regions} regions @param {number} step @param {Plot} plot */
  show(regions, step, plot) {
    if (regions !== this.regions || plot !== this.plot) {
      this.#paths.clear();
      this.#outlined = "";
      this.fills.replaceChildren();
    }
    this.regions = regions;
    this.plot = plot;
    this.family = familyOf(regions);
    this.leaves = this.family.leaves(step);
    const shown = new Set(this.leaves);
    for (const [node, path] of this.#paths) {
      if (shown.has(node)) continue;
      path.remove();
      this.#paths.delete(node);
    }
    for (const node of this.leaves) {
      if (this.#paths.has(node)) continue;
      const style = `fill:${regions.color[node]};fill-opacity:${regions.opacity[node]}`;
      this.#paths.set(
        node,
        this.fills.appendChild(
          svg("path", { d: outline(regions.shapes[node], plot), style, "data-node": node }),
        ),
      );
    }
    set(this.fills, { "data-crowded": this.leaves.length > 60 && "" });
  }

  /** @param {number} x @param {number} y */
  leafAt(x, y) {
    return (
      this.leaves.find((node) =>
        this.regions.shapes[node].some((shape) => shape.length && contains(shape, x, y)),
      ) ?? null
    );
  }

  /** @param {ShownMark[]} marks */
  outline(marks) {
    const shown = marks.filter(({ node }) => this.family.has(node));
    const summary = JSON.stringify(shown);
    if (summary === this.#outlined) return;
    this.#outlined = summary;
    /** @param {ShownMark} mark */
    const ring = ({ node, style }) =>
      svg("path", {
        d: outline(this.regions.shapes[must(node)], this.plot),
        "data-style": style,
        "data-node": node,
      });
    this.rings.replaceChildren(...shown.map(ring));
  }
}
