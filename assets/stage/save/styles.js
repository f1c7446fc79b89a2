// Computed styles, as attributes that any program which reads SVG understands.

import { html, must } from "../dom.js";

const pixel = must(html("canvas", { width: 1, height: 1 }).getContext("2d", { willReadFrequently: true }));
/** @type {Map<string, number[]>} */
const channelsByColor = new Map();

/** Red, green, blue and alpha of any CSS colour, each up to 255. @param {string} color */
function channels(color) {
  if (!channelsByColor.has(color)) {
    pixel.clearRect(0, 0, 1, 1);
    pixel.fillStyle = color;
    pixel.fillRect(0, 0, 1, 1);
    channelsByColor.set(color, [...pixel.getImageData(0, 0, 1, 1).data]);
  }
  return must(channelsByColor.get(color));
}

/** @param {number} value */
export const rounded = (value, decimals = 2) => Number(value.toFixed(decimals));

/** @param {string} color */
export const isClear = (color) => channels(color)[3] === 0;

/** A browser may put the page's address before a reference. @param {string} value */
export const localReference = (value) => value.replace(/^url\(.*(#[^"')]+)["']?\)/, "url($1)");

/**
 * SVG 1.1 knows neither rgba() nor color(), so a colour is #rrggbb and an opacity.
 * @param {"fill" | "stroke" | "stop"} part @param {string} color @returns {Record<string, string | number>}
 */
export function paint(part, color, opacity = 1) {
  const name = part === "stop" ? "stop-color" : part;
  if (color === "none" || color.startsWith("url("))
    return { [name]: localReference(color), [`${part}-opacity`]: opacity };
  const [red, green, blue, alpha] = channels(color);
  const hex = [red, green, blue].map((channel) => channel.toString(16).padStart(2, "0")).join("");
  return { [name]: `#${hex}`, [`${part}-opacity`]: rounded((opacity * alpha) / 255) };
}

/** @param {CSSStyleDeclaration} style */
export function font({ fontFamily, fontSize, fontStyle, fontWeight }) {
  return {
    "font-family": fontFamily.endsWith("serif") ? fontFamily : `${fontFamily}, sans-serif`,
    "font-size": rounded(parseFloat(fontSize)),
    "font-style": fontStyle,
    "font-weight": fontWeight,
  };
}

/**
 * A reader that lacks the font squeezes its own into the same width.
 * @param {number} width
 */
export const fixedWidth = (width) => ({ textLength: rounded(width), lengthAdjust: "spacingAndGlyphs" });

/** @param {string} text @param {string} font as CSS writes it */
export function measure(text, font) {
  pixel.font = font;
  return pixel.measureText(text);
}

/** How far the baseline lies below the top of a line's letters. @param {CSSStyleDeclaration} style */
export function ascent({ fontStyle, fontWeight, fontSize, fontFamily }) {
  return measure("x", `${fontStyle} ${fontWeight} ${fontSize} ${fontFamily}`).fontBoundingBoxAscent;
}
