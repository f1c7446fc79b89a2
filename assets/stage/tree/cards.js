// A node's card: its words, wrapped to a width, over its class bar.

import { compact, html, must, svg } from "../dom.js";
import { markerPath } from "../swatches.js";

export const FONT_PX = 12;
const LINE_PX = 14;
const BAR_PX = 5;
const ASIDE_GAP_PX = 7;
const MOST_LINES = 3;
// A word may stick out this far past the wrapping width before it is broken.
const OVERHANG = 1.7;

const measuringContext = must(html("canvas").getContext("2d"));

/** @param {string} text @param {string} font */
export function textWidth(text, font, weight = 400) {
  measuringContext.font = `${weight} ${FONT_PX}px ${font}`;
  return measuringContext.measureText(text).width;
}

/**
 * Break at spaces, but keep a comparison with its number, which is never cut.
 * @param {string} text @param {number} limit @param {(text: string) => number} width
 */
function wrap(text, limit, width) {
  if (width(text) <= limit) return [text];
  const [, name, test] = text.match(/^(.*) ([≤>] [-\d][-+\d.e: ]*)$/su) ?? [null, text, null];
  const pieces = name
    .split(/(?<=[\s_])/u)
    .flatMap((word) => (width(word) > limit * OVERHANG ? [...word] : [word]));
  let lines = [""];
  for (const piece of pieces) {
    if (lines.at(-1) && width((lines[lines.length - 1] + piece).trimEnd()) > limit) lines.push("");
    lines[lines.length - 1] += piece;
  }
  lines = lines.map((line) => line.trimEnd());
  if (lines.length > MOST_LINES) lines = [...lines.slice(0, MOST_LINES - 1), `${lines[MOST_LINES - 1]}…`];
  if (!test) return lines;
  const joined = `${lines.at(-1)} ${test}`;
  return width(joined) <= limit ? [...lines.slice(0, -1), joined] : [...lines, test];
}

/** Measures and draws the cards of one drawing in one style. */
export class Cards {
  /** @type {Map<number, Card>} */
  #measured = new Map();

  /** @param {Drawing} drawing @param {CardStyle} style @param {CardOptions} options */
  constructor(drawing, style, { font, showImpurity }) {
    this.drawing = drawing;
    this.style = style;
    this.font = font;
    this.showImpurity = showImpurity;
  }

  /** @param {number} node @param {boolean} isLeaf */
  measure(node, isLeaf) {
    const key = 2 * node + +isLeaf;
    if (!this.#measured.has(key)) this.#measured.set(key, this.#measure(node, isLeaf));
    return must(this.#measured.get(key));
  }

  /** @param {number} node @param {boolean} isLeaf @returns {Card} */
  #measure(node, isLeaf) {
    const { drawing, style, font } = this;
    const limit = isLeaf ? style.leafWidth : style.splitWidth;
    /** @param {string} text @param {number} weight */
    const lines = (text, weight) => {
      /** @param {string} part */
      const width = (part) => textWidth(part, font, weight);
      return wrap(text, limit, width).map((line) => ({ text: line, weight, width: width(line) }));
    };
    const facts = compact([
      drawing.rows[node],
      this.showImpurity && drawing.impurity[node],
      isLeaf && drawing.tag[node],
    ]);
    const together = facts.join(" · ");
    const small = textWidth(together, font) <= limit ? [together] : facts;
    const all = [
      ...lines((isLeaf ? drawing.answer : drawing.question)[node], 600),
      ...small.map((text) => ({ text, weight: 400, width: textWidth(text, font) })),
    ];
    if (style.flat && !isLeaf && all[1].weight === 400) {
      const [{ width }, aside] = [all[0], all.splice(1, 1)[0]];
      Object.assign(all[0], { aside: aside.text, width: width + ASIDE_GAP_PX + aside.width });
    }
    const edge = wrap(drawing.edge[node], style.splitWidth, (part) => textWidth(part, font));
    return {
      node,
      isLeaf,
      lines: all,
      width: Math.ceil(Math.max(30, ...all.map((line) => line.width))) + 2 * style.padding,
      height: all.length * LINE_PX + BAR_PX + 8,
      edge,
      edgeWidth: Math.ceil(Math.max(...edge.map((line) => textWidth(line, font)))) + 8,
      edgeHeight: edge.length * LINE_PX,
    };
  }

  /** The card's parts, with the origin at the middle of its top edge. @param {Card} card */
  draw({ node, isLeaf, lines, width, height }) {
    const swatch = this.drawing.swatches[this.drawing.swatch[node]];
    const box = { x: -width / 2, width, height, rx: isLeaf ? 10 : 5 };
    const words = lines.map(({ text, weight, aside }, i) =>
      svg(
        "text",
        { y: 14.5 + i * LINE_PX, class: weight > 400 ? "dt-main" : null },
        text,
        aside && svg("tspan", { dx: ASIDE_GAP_PX }, aside),
      ),
    );
    return compact([
      svg("rect", { ...box, class: "dt-card", style: isLeaf ? `--dt-tint:${swatch.color}` : null }),
      ...this.#bar(node, swatch, width - 14, height - BAR_PX - 3.5),
      ...words,
      isLeaf &&
        this.drawing.counts &&
        svg("g", { class: "dt-badge" }, markerPath(swatch, `translate(${2 - width / 2} 1) scale(4.5)`)),
    ]);
  }

  /** @param {number} node @param {Swatch} answer @param {number} width @param {number} y */
  #bar(node, answer, width, y) {
    const { counts, swatches } = this.drawing;
    /** @param {number} x @param {number} share @param {string} color */
    const piece = (x, share, color) =>
      svg("rect", { x, y, width: share * width, height: BAR_PX - 1, style: `fill:${color}` });
    if (!counts) return [piece(-width / 2, 1, answer.color)];
    const total = counts[node].reduce((sum, count) => sum + count, 0);
    let before = 0;
    return counts[node].map((count, i) => {
      before += count;
      return count > 0 && piece(((before - count) / total - 0.5) * width, count / total, swatches[i].color);
    });
  }

  /** The label of the edge into the card, centred on the origin. @param {Card} card */
  drawEdgeLabel({ edge, edgeWidth: width, edgeHeight: height }) {
    const words = edge.map((text, i) => svg("text", { y: 11 - height / 2 + i * LINE_PX }, text));
    return [svg("rect", { x: -width / 2, y: -height / 2, width, height, rx: 7 }), ...words];
  }
}
