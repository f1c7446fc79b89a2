// The axes of a partition, and the plot that they frame.

import { compact, svg } from "../dom.js";
import { textWidth } from "../tree/cards.js";

const LONGEST_TICK_PX = 90;

/** @param {string} text @param {number} limit @param {(text: string) => number} width */
function shortened(text, limit, width) {
  const letters = [...text];
  if (width(text) <= limit) return text;
  while (letters.length > 1 && width(`${letters.join("")}…`) > limit) letters.pop();
  return `${letters.join("")}…`;
}

/**
 * From 0 at the axis's low end to 1 at its high end, even where the difference is too large for a float.
 * @param {number} value @param {Axis} axis
 */
function shareOf(value, { low, high }) {
  const scale = Number.isFinite(high - low) ? 1 : 0.5;
  return (value * scale - low * scale) / (high * scale - low * scale);
}

/** @param {number} share @param {Axis} axis */
const valueAt = (share, { low, high }) => (1 - share) * low + share * high;

/**
 * Returns the plot, and the parts that draw its axes.
 * @param {{x: Axis, y: Axis}} axes @param {number} width @param {number} height @param {Stage} stage
 */
export function drawAxes({ x, y }, width, height, { font, scale }) {
  /** @param {string} text */
  const measure = (text) => textWidth(text, font) * scale;
  const yLabels = y.ticks.map(([, label]) => shortened(label, LONGEST_TICK_PX * scale, measure));
  const left = Math.ceil(Math.max(0, ...yLabels.map(measure)) + 26 * scale);
  const [right, top, bottom] = [width - 8, 4, Math.round(height - 36 * scale)];
  /** @type {InvertiblePlot} */
  const plot = {
    left,
    right,
    top,
    bottom,
    x: (value) => left + shareOf(value, x) * (right - left),
    y: (value) => bottom - shareOf(value, y) * (bottom - top),
    dataX: (pixel) => valueAt((pixel - left) / (right - left), x),
    dataY: (pixel) => valueAt((bottom - pixel) / (bottom - top), y),
  };
  // Where the labels would collide, every second or third is kept.
  const slot = (right - left) / Math.max(1, x.ticks.length);
  const xLabels = x.ticks.map(([, label]) =>
    shortened(label, Math.max(slot - 6, LONGEST_TICK_PX * 1.3 * scale), measure),
  );
  const every = Math.ceil((Math.max(0, ...xLabels.map(measure)) + 6) / slot);
  /** @param {[number, string]} tick @param {number} i */
  const xTick = ([value], i) =>
    i % every === 0 &&
    svg(
      "text",
      { x: Math.min(plot.x(value), width - measure(xLabels[i]) / 2), y: bottom + 16 * scale },
      xLabels[i],
    );
  /** @param {[number, string]} tick @param {number} i */
  const yTick = ([value], i) =>
    svg("text", { x: left - 6, y: plot.y(value) + 4 * scale, class: "dt-tick-y" }, yLabels[i]);
  const notches = [
    ...x.ticks.map(([value]) => `M${plot.x(value)} ${bottom}v4`),
    ...y.ticks.map(([value]) => `M${left} ${plot.y(value)}h-4`),
  ];
  /** @param {string} text @param {number} room @param {string} transform */
  const title = (text, room, transform) =>
    svg("text", { class: "dt-axis-title", transform }, shortened(text, room, measure));
  const parts = [
    svg("path", { d: `M${left} ${top}H${right}V${bottom}H${left}z${notches.join("")}` }),
    ...x.ticks.map(xTick),
    ...y.ticks.map(yTick),
    title(x.title, right - left, `translate(${(left + right) / 2} ${height - 4 * scale})`),
    title(y.title, bottom - top, `translate(${12 * scale} ${(top + bottom) / 2}) rotate(-90)`),
  ];
  return { plot, parts: compact(parts) };
}
