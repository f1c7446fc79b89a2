// The regions that Python sent: boxes [left, right, bottom, top], or polygons as lists of corners.

import { set, svg } from "../dom.js";
import { familyOf } from "../tree/family.js";

const isBox = (shape) => typeof shape[0] === "number";

function contains(shape, x, y) {
  if (isBox(shape)) return shape[0] < x && x <= shape[1] && shape[2] < y && y <= shape[3];
  // A ray from a point inside crosses the outline an odd number of times.
  return shape.reduce((inside, [x1, y1], i) => {
    const [x0, y0] = shape.at(i - 1);
    return inside !== (y0 > y !== y1 > y && x < x0 + ((y - y0) / (y1 - y0)) * (x1 - x0));
  }, false);
}

function outline(shapes, plot) {
  const cornersOf = (shape) =>
    isBox(shape)
      ? [
          [0, 2],
          [1, 2],
          [1, 3],
          [0, 3],
        ].map(([x, y]) => [shape[x], shape[y]])
      : shape;
  return shapes
    .map(
      (shape) =>
        `M${cornersOf(shape)
          .map(([x, y]) => `${plot.x(x).toFixed(1)} ${plot.y(y).toFixed(1)}`)
          .join("L")}z`,
    )
    .join("");
}

export class RegionLayer {
  #paths = new Map();
  #outlined = "";
  fills = svg("g", { class: "dt-regions" });
  rings = svg("g", { class: "dt-outlines" });

  show(regions, step, plot) {
    if (regions !== this.regions || plot !== this.plot) {
      this.#paths.clear();
      this.#outlined = "";
      this.fills.replaceChildren();
    }
    Object.assign(this, { regions, plot, family: familyOf(regions) });
    this.leaves = this.family.leaves(step);
    const shown = new Set(this.leaves);
    for (const [node, path] of this.#paths) if (!shown.has(node)) (path.remove(), this.#paths.delete(node));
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

  leafAt(x, y) {
    return (
      this.leaves.find((node) =>
        this.regions.shapes[node].some((shape) => shape.length && contains(shape, x, y)),
      ) ?? null
    );
  }

  /** Outline the regions of `marks`: a list of {node, style}. */
  outline(marks) {
    const shown = marks.filter(({ node }) => this.family.has(node));
    if (this.#outlined === (this.#outlined = JSON.stringify(shown))) return;
    const ring = ({ node, style }) =>
      svg("path", {
        d: outline(this.regions.shapes[node], this.plot),
        "data-style": style,
        "data-node": node,
      });
    this.rings.replaceChildren(...shown.map(ring));
  }
}
