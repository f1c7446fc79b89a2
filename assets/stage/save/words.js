// A page's text as SVG text, line by line where the browser has set it.

import { overlap } from "../bounds.js";
import { svg } from "../dom.js";
import { ascent, fixedWidth, font, paint, rounded } from "./styles.js";

/** @param {Text} node */
function linesOf(node) {
  const range = new Range();
  /** @type {(Bounds & {start: number, end: number})[]} */
  const lines = [];
  for (const { 0: letter, index: start } of node.data.matchAll(/\S/gu)) {
    const end = start + letter.length;
    range.setStart(node, start);
    range.setEnd(node, end);
    // The first letter of a line may also have an empty box at the end of the line before.
    const box = [...range.getClientRects()].at(-1);
    if (!box) continue;
    const { left, right, top, bottom, height } = box;
    const line = lines.at(-1);
    if (line && top < line.top + height / 2)
      Object.assign(line, { end, left: Math.min(left, line.left), right: Math.max(right, line.right) });
    else lines.push({ start, end, left, right, top, bottom });
  }
  return lines;
}

/**
 * Lines that have scrolled out of `visible` stay out of the file.
 * @param {Text} node @param {CSSStyleDeclaration} style @param {Bounds | undefined} visible
 */
export function copyWords(node, style, visible) {
  const look = {
    ...font(style),
    ...paint("fill", style.color),
    style: `font-variant-numeric:${style.fontVariantNumeric}`,
  };
  return linesOf(node)
    .filter((line) => !visible || overlap(line, visible))
    .map(({ start, end, left, right, top }) =>
      svg(
        "text",
        { x: rounded(left), y: rounded(top + ascent(style)), ...look, ...fixedWidth(right - left) },
        node.data.slice(start, end).replace(/[ \t\r\n]+/g, " "),
      ),
    );
}
