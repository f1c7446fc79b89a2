// A picture cannot reach the page's fonts. It takes them along, or is set in one that every computer has.

import { set } from "../dom.js";
import { measure, rounded } from "./styles.js";

const COMMON_FONT = "Arial, Helvetica, sans-serif";

/** @param {CSSStyleSheet} sheet @returns {CSSFontFaceRule[]} */
function facesOf(sheet) {
  try {
    return [...sheet.cssRules].filter((rule) => rule instanceof CSSFontFaceRule);
  } catch {
    return []; // A page that is opened from disk may not read its stylesheets.
  }
}

/** @param {string} ranges such as "U+20-7E, U+142" @param {number[]} letters */
function coversAny(ranges, letters) {
  return (ranges || "U+0-10FFFF").split(",").some((range) => {
    const [low, high = low] = range
      .split(/[+-]/)
      .slice(1)
      .map((hex) => parseInt(hex, 16));
    return letters.some((letter) => low <= letter && letter <= high);
  });
}

/** @param {CSSFontFaceRule} face @returns {Promise<string>} */
async function withItsFile({ cssText, parentStyleSheet }) {
  const [, address] = cssText.match(/url\("([^"]+)"\)/) ?? [];
  if (!address || address.startsWith("data:")) return cssText;
  const response = await fetch(new URL(address, parentStyleSheet?.href ?? document.baseURI));
  if (!response.ok) return "";
  const reader = new FileReader();
  reader.readAsDataURL(await response.blob());
  await new Promise((read) => (reader.onloadend = read));
  return cssText.replace(/src:[^;]+/, `src: url("${reader.result}")`);
}

/**
 * The @font-face rules for a picture's words. Without one, the reader's own font stands in.
 * @param {Element} picture
 */
export async function fontFaces(picture) {
  /** @param {string} name */
  const used = (name) => [...picture.querySelectorAll(`[${name}]`)].map((part) => part.getAttribute(name));
  const [families, styles] = [used("font-family").join(), used("font-style")];
  const letters = [...new Set(picture.textContent)].map((letter) => letter.codePointAt(0) ?? 0);
  const needed = [...document.styleSheets]
    .flatMap(facesOf)
    .filter(
      ({ style }) =>
        families.includes(style.getPropertyValue("font-family").replaceAll('"', "")) &&
        styles.includes(style.getPropertyValue("font-style") || "normal") &&
        coversAny(style.getPropertyValue("unicode-range"), letters),
    );
  // With the connection lost, the picture is still worth having.
  return (await Promise.all(needed.map((face) => withItsFile(face).catch(() => "")))).join("\n");
}

/**
 * Drawing and slide programs ignore both a file's own fonts and `textLength`. So the words are set in a
 * common font, at the size and the spacing that give each line the width it had on the page.
 * @param {Element} picture
 */
export function setInCommonFont(picture) {
  const lines = [...picture.querySelectorAll("text[textLength]")].map((text) => {
    const [style, weight, size] = ["font-style", "font-weight", "font-size"].map((name) =>
      text.closest(`[${name}]`)?.getAttribute(name),
    );
    const { width } = measure(text.textContent, `${style} ${weight} ${size}px ${COMMON_FONT}`);
    return { text, width, room: Number(text.getAttribute("textLength")) };
  });
  /** @param {"room" | "width"} part */
  const total = (part) => lines.reduce((sum, line) => sum + line[part], 0);
  const scale = Math.min(1, total("room") / total("width")) || 1;
  for (const { text, width, room } of lines)
    set(text, { "letter-spacing": rounded((room - scale * width) / [...text.textContent].length) });
  for (const part of picture.querySelectorAll("[font-size]"))
    set(part, { "font-size": rounded(scale * Number(part.getAttribute("font-size"))) });
  for (const part of picture.querySelectorAll("[font-family]")) set(part, { "font-family": COMMON_FONT });
}
