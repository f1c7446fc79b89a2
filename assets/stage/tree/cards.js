// A node's card: its words, wrapped to a width, over its class bar.

import { compact, html, must, svg } from "../dom.js";
import { markerPath } from "../swatches.js";

export const FONT_PX = 12;
const LINE_PX = 14;
const BAR_PX = 5;
const ASIDE_GAP_PX = 7;
const MOST_LINES = 3;
// Python has cut a list short already, and its last line counts what was left out.
const MOST_LIST_LINES = 7;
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
  // A letter alone on its line, as in "y = 0.5", would save no room.
  if (width(text) <= limit || /^\w = \S+$/u.test(text)) return [text];
  const [, name, test] = text.match(/^(.*) ([≤>=] [-\d][-+\d.e: ]*)$/su) ?? [null, text, null];
  const pieces = name
    .split(/(?<=[\s_])(?<![=…] |… \d+ )/u)
    .flatMap((word) => (width(word) > limit * OVERHANG ? [...word] : [word]));
  let lines = [""];
  for (const piece of pieces) {
    if (lines.at(-1) && width((lines[lines.length - 1] + piece).trimEnd()) > limit) lines.push("");
    lines[lines.length - 1] += piece;
  }
  lines = lines.map((line) => line.trimEnd());
  const most = text.includes(", ") ? MOST_LIST_LINES : MOST_LINES;
  if (lines.length > most) lines = [...lines.slice(0, most - 1), `${lines[most - 1]}…`];
  if (!test) return lines;
  const joined = `${lines.at(-1)} ${test}`;
  return width(joined) <= limit ? [...lines.slice(0, -1), joined] : [...lines, test];
}

/** A card's rows, and for a leaf how sure it is. @param {Drawing} drawing @param {Card} card */
export function evidence(drawing, { node, isLeaf }) {
  return isLeaf ? compact([drawing.share[node], drawing.tally[node]]).join(" · ") : drawing.rows[node];
}

/** Measures and draws the cards of one drawing in one style. */
export class Cards {
  /** @type {Map<number, Card>} */
  #measured = new Map();
  /** @type {boolean | undefined} */
  #sharesFit;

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
    const { title, aside, rows } = isLeaf
      ? this.#leafWords(node)
      : { title: drawing.question[node], aside: "", rows: [drawing.rows[node]] };
    const facts = compact([
      ...rows,
      this.showImpurity && drawing.impurity[node],
      isLeaf && drawing.tag[node],
    ]);
    const together = facts.join(" · ");
    const small = (textWidth(together, font) <= limit ? [together] : facts).map((text) =>
      this.#line(text, 400),
    );
    const room = Math.max(limit, ...small.map((line) => line.width));
    const heading = wrap(title, room, (part) => textWidth(part, font, 600)).map((text) =>
      this.#line(text, 600),
    );
    if (aside) this.#putAside(heading[heading.length - 1], aside);
    const all = [...heading, ...small];
    if (style.flat && !isLeaf && all[1].weight === 400) this.#putAside(all[0], all.splice(1, 1)[0].text);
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

  /** As much as the style has room for. The leaves of a tree all read alike. @param {number} node */
  #leafWords(node) {
    const { drawing, style, font } = this;
    const [title, aside] = [drawing.answer[node], drawing.share[node]];
    // The last resort: a number loses its target's name, and how sure it is may not widen the card.
    if (style.stagger) {
      const name = drawing.counts ? title : title.replace(/^.* = /su, "");
      const room = Math.max(textWidth(name, font, 600), textWidth(drawing.rows[node], font));
      const fits = textWidth(drawing.tally[node], font) <= room;
      return {
        title: name,
        aside: "",
        rows: fits ? [drawing.tally[node]] : drawing.brief[node].split(/(?<=%) /u),
      };
    }
    this.#sharesFit ??= drawing.answer.every((answer, each) => {
      const last = wrap(answer, style.leafWidth, (part) => textWidth(part, font, 600)).at(-1) ?? "";
      return (
        textWidth(last, font, 600) + ASIDE_GAP_PX + textWidth(drawing.share[each], font) <= style.leafWidth
      );
    });
    return this.#sharesFit
      ? { title, aside, rows: [drawing.tally[node]] }
      : { title, aside: "", rows: [drawing.brief[node]] };
  }

  /** @param {string} text @param {number} weight @returns {CardLine} */
  #line(text, weight) {
    return { text, weight, width: textWidth(text, this.font, weight) };
  }

  /** @param {CardLine} line @param {string} aside */
  #putAside(line, aside) {
    Object.assign(line, { aside, width: line.width + ASIDE_GAP_PX + textWidth(aside, this.font) });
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
