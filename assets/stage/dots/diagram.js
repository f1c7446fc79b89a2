// A tree drawn as thin branches over bins, so that dots can run down it and lie in its leaves.

import { compact, must, svg } from "../dom.js";
import { textWidth } from "../tree/cards.js";
import { familyOf } from "../tree/family.js";
import { alongBranch, inHeap, placeTree } from "./places.js";

const MOST_SPLITS_WITH_REPLIES = 3;
const ROOM_PER_LEAF_PX = 45;
const LETTERS = 1.12; // times the size that `textWidth` measures

/** Writes labels where they cover no earlier one, and leaves out the rest. */
export class Labeller {
  /** @type {Bounds[]} */
  #taken = [];

  /** @param {Bounds} box @param {Stage} stage */
  constructor(box, stage) {
    this.box = box;
    this.stage = stage;
  }

  /** @param {string} text @param {Pair} centre @param {string} kind "question", "reply", "answer" or "term" */
  write(text, [x, y], kind) {
    const { font, scale } = this.stage;
    const isPill = kind === "question" || kind === "cut";
    const half = ((LETTERS * textWidth(text, font, 600)) / 2 + (isPill ? 8 : 2)) * scale;
    const rise = (isPill ? 11 : 8) * scale;
    const middle = Math.max(this.box.left + half, Math.min(this.box.right - half, x));
    const room = { left: middle - half, right: middle + half, top: y - rise, bottom: y + rise };
    /** @param {Bounds} other */
    const meets = (other) =>
      room.left < other.right &&
      other.left < room.right &&
      room.top < other.bottom &&
      other.top < room.bottom;
    if (!text || this.#taken.some(meets) || 2 * half > this.box.right - this.box.left) return null;
    this.#taken.push(room);
    return svg(
      "g",
      { class: `dt-dots-label dt-dots-${kind}` },
      isPill && svg("rect", { x: room.left, y: room.top, width: 2 * half, height: 2 * rise, rx: rise }),
      svg("text", { x: middle, y: y + 4.5 * scale }, text),
    );
  }
}

/**
 * The tinted box around a heap.
 * @param {Pair} base @param {number} columns @param {number} size @param {number} height @param {string} color
 */
export function bin([x, floor], columns, size, height, color) {
  const [width, margin] = [(columns + 0.4) * size, 0.2 * size];
  return svg("rect", {
    x: x - width / 2,
    y: floor - height - margin,
    width,
    height: height + 2 * margin,
    rx: Math.min(0.4 * size, 10),
    class: "dt-dots-bin",
    style: `fill:${color}`,
  });
}

export class Diagram {
  element = svg("g", { class: "dt-diagram" });
  labels = svg("g");
  #path = svg("path", { class: "dt-dots-path" });
  /** @type {TreePlaces} */
  places;

  /** @param {DotsSpec} spec @param {Stage} stage */
  constructor(spec, stage) {
    this.spec = spec;
    this.stage = stage;
    this.drawing = must(spec.drawing);
    this.family = familyOf(this.drawing);
  }

  /** The leaf that holds a dot at this step. @param {number} dot */
  leafOf(dot) {
    return must(this.family.path(this.spec.point_leaf[dot], this.stage.step).at(-1));
  }

  /** @param {Bounds} box */
  draw(box) {
    const { drawing, family, spec, stage } = this;
    const { step, scale } = stage;
    const holdsDots = spec.home === "tree";
    const inner = { ...box, top: box.top + 14 * scale, bottom: box.bottom - 25 * scale };
    const heap = holdsDots ? (inner.bottom - inner.top) * 0.34 : 10 * scale;
    const most = { heap, dot: (holdsDots ? 22 : 12) * scale, level: 150 * scale };
    const places = placeTree(
      family,
      step,
      holdsDots ? this.#room() : family.parent.map(() => 1),
      inner,
      most,
    );
    this.places = places;
    const nodes = [...new Set(places.leaves.flatMap((leaf) => family.path(leaf, step)))].sort(
      (a, b) => a - b,
    );
    /** @param {number} node */
    const branch = (node) =>
      svg("path", {
        d: `M${this.#branch(node).join("L")}`,
        class: "dt-dots-branch",
        style: `stroke-width:${(1.2 + 7 * drawing.weight[node]) * scale}`,
      });
    /** @param {number} leaf */
    const leafBin = (leaf) => {
      const { color } = drawing.swatches[drawing.swatch[leaf]];
      const element = bin([places.x[leaf], places.floor], places.columns[leaf], places.size, heap, color);
      element.classList.toggle("dt-dots-bin", holdsDots);
      return element;
    };
    this.element.replaceChildren(...nodes.slice(1).map(branch), this.#path, ...places.leaves.map(leafBin));
    this.labels.replaceChildren(...this.#labels(nodes, box));
  }

  /** Each dot's spot in the heap of its leaf, in the order given. @param {number[]} dots */
  spots(dots) {
    const { places, family, stage } = this;
    const filled = family.parent.map(() => 0);
    return dots.map((dot) => {
      const leaf = this.leafOf(dot);
      const [x, y] = inHeap(filled[leaf]++, places.columns[leaf], places.size, [
        places.x[leaf],
        places.floor,
      ]);
      const route = family.path(leaf, stage.step);
      return { x, y, radius: 0.33 * places.size, via: () => this.#route(route) };
    });
  }

  /** Light the way from the root to a node. @param {number | null} node */
  light(node) {
    const route = this.#route(this.family.path(node, this.stage.step));
    this.#path.setAttribute("d", route.length ? `M${route.join("L")}` : "");
  }

  /** @param {number} node @returns {Pair} */
  #at(node) {
    return [this.places.x[node], this.places.y[node]];
  }

  /** @param {number} node */
  #branch(node) {
    return alongBranch(this.#at(this.family.parent[node]), this.#at(node));
  }

  /** @param {number[]} nodes from the root */
  #route(nodes) {
    return nodes.flatMap((node, depth) => (depth ? this.#branch(node) : [this.#at(node)]));
  }

  /** A leaf has room for these dots or for the absent ones, so the tree stays still when they change places. */
  #room() {
    const present = new Set(this.spec.present);
    const [here, absent] = [0, 0].map(() => this.family.parent.map(() => 0));
    for (const dot of this.spec.point_leaf.keys()) (present.has(dot) ? here : absent)[this.leafOf(dot)]++;
    return here.map((count, node) => Math.max(count, absent[node]));
  }

  /** @param {number[]} nodes @param {Bounds} box */
  #labels(nodes, box) {
    const { drawing, family, places, spec, stage } = this;
    const { scale, step } = stage;
    const labeller = new Labeller(box, stage);
    const isRoomy = box.right - box.left >= ROOM_PER_LEAF_PX * scale * places.leaves.length;
    const splits = nodes.filter((node) => family.isSplit(node, step));
    // In a large tree, replies would lie across other branches, so a node states what sends a row left.
    const hasReplies = splits.length <= MOST_SPLITS_WITH_REPLIES;
    /** @param {number} node */
    const drop = (node) =>
      Math.min(...family.children[node].map((child) => places.y[child])) - places.y[node];
    /** @param {number} node */
    const question = (node) =>
      (!node || (isRoomy && drop(node) >= 23 * scale)) &&
      labeller.write(
        hasReplies ? drawing.question[node] : drawing.condition[family.children[node][0]],
        this.#at(node),
        "question",
      );
    /** @param {number} child */
    const reply = (child) => {
      const [x, y] = this.#at(family.parent[child]);
      const down = Math.max(20 * scale, Math.min(drop(family.parent[child]) / 2, 44 * scale));
      const out =
        Math.sign(places.x[child] - x) * (textWidth(drawing.edge[child], stage.font) / 2 + 12) * scale;
      return labeller.write(drawing.edge[child], [places.x[child] + out, y + down], "reply");
    };
    /** @param {number} leaf */
    const answer = (leaf) =>
      labeller.write(
        drawing.swatches[drawing.swatch[leaf]].label,
        [places.x[leaf], places.floor + 16 * scale],
        "answer",
      );
    const questions = splits.map(question);
    const replies = hasReplies ? nodes.slice(1).map(reply) : [];
    const answers = places.leaves.map(answer);
    const terms = spec.terms.length ? this.#terms(labeller) : [];
    return compact([...questions, ...replies, ...(answers.every(Boolean) ? answers : []), ...terms]);
  }

  /** Name the root, the last of its branches, and the last leaf. @param {Labeller} labeller */
  #terms(labeller) {
    const { places, spec, stage } = this;
    const [root, branch, leaf] = spec.terms;
    const last = must(places.leaves.at(-1));
    const [{ scale, font }, x] = [stage, places.x[last]];
    /** @param {string} text @param {number} y */
    const beside = (text, y) =>
      labeller.write(text, [x - (textWidth(text, font, 600) / 2 + 14) * scale, y], "term");
    return [
      labeller.write(`↑ ${root}`, [places.x[0], places.y[0] + 24 * scale], "term"),
      beside(`${branch} →`, 0.45 * places.y[0] + 0.55 * places.y[last]),
      beside(`${leaf} ↓`, places.y[last] - 16 * scale),
    ];
  }
}
