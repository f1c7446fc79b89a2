// Marker shapes, for SVG and for canvas, and the legend.

import { html, must, svg } from "./dom.js";

// A longer legend may scroll, so the keyboard must be able to reach it.
const LONG_LEGEND = 8;

// Paths of about equal area around the origin, of radius 1.
export const SHAPES = {
  circle: "M-1 0a1 1 0 1 0 2 0a1 1 0 1 0-2 0",
  square: "M-.88-.88h1.76v1.76h-1.76z",
  triangle: "M0-1.25L1.2 .9H-1.2z",
  wedge: "M0 1.25L1.2-.9H-1.2z",
  diamond: "M0-1.25L1.25 0 0 1.25-1.25 0z",
  cross: "M-.42-1.15h.84v.73h.73v.84h-.73v.73h-.84v-.73h-.73v-.84h.73z",
  x: "M0-.5l.6-.6.5.5-.6.6.6.6-.5.5-.6-.6-.6.6-.5-.5.6-.6-.6-.6.5-.5z",
  star: "M0-1.4l.4.85.93.12-.68.64.17.92L0 .68l-.82.45.17-.92-.68-.64.93-.12z",
  line: "M-1.5-.25h3v.5h-3z",
  dash: "M-1.5-.25h1.2v.5h-1.2zM.3-.25h1.2v.5H.3z",
  area: "M-1.4-1h2.8v2h-2.8z",
};

/** @param {Swatch} swatch @param {string} [transform] */
export function markerPath({ shape, color, hollow }, transform) {
  const paint = hollow ? `fill:none;stroke:${color};stroke-width:.35` : `fill:${color}`;
  return svg("path", { d: SHAPES[shape], transform, style: paint, opacity: shape === "area" ? 0.35 : null });
}

/** @param {Swatch} swatch */
export function markerIcon(swatch) {
  return svg(
    "svg",
    { class: "dt-marker", viewBox: "-1.5 -1.5 3 3", "aria-hidden": "true" },
    markerPath(swatch),
  );
}

/**
 * A marker on a small canvas of its own, 3.2 radii wide, to be stamped many times.
 * @param {Swatch} swatch @param {number} radius @param {Stage} stage
 */
export function markerSprite({ shape, color, hollow }, radius, stage) {
  const size = Math.ceil(3.2 * radius * devicePixelRatio);
  const context = must(html("canvas", { width: size, height: size }).getContext("2d"));
  const path = new Path2D(SHAPES[shape]);
  context.setTransform(size / 3.2, 0, 0, size / 3.2, size / 2, size / 2);
  context.lineJoin = "round";
  context.lineWidth = hollow ? 0.38 : 0.42;
  context.fillStyle = stage.color(color);
  context.strokeStyle = stage.color(hollow ? color : "var(--dt-card)");
  context.stroke(path);
  if (!hollow) context.fill(path);
  return context.canvas;
}

/** @param {Swatch | ColorBar} entry */
function legendEntry(entry) {
  if (!("colors" in entry)) return html("li", {}, markerIcon(entry), entry.label);
  const ramp = html("span", {
    class: "dt-ramp",
    style: `background:linear-gradient(to right,${entry.colors})`,
  });
  return html("li", {}, html("b", {}, entry.label), entry.low, ramp, entry.high);
}

/** @param {Scene["legend"]} entries */
export function legend(entries) {
  return entries.length
    ? html(
        "ul",
        { class: "dt-legend", tabindex: entries.length > LONG_LEGEND && "0" },
        ...entries.map(legendEntry),
      )
    : null;
}
