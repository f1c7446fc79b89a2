// What a visitor has folded and unfolded, as the short text that a link holds: see dtlab/stage/panels/tree.py.

/** @returns {Folds} */
export const noFolds = (whole = false) => ({ opened: new Set(), closed: new Set(), whole });

/**
 * A checksum of who is whose parent. Folds mean nothing in a tree of another shape.
 * @param {Live<Drawing>} drawing
 */
export function shapeOf(drawing) {
  const parent = "parent" in drawing ? drawing.parent : [];
  return (parent.reduce((sum, above) => Math.imul(sum, 31) + above + 2, 0) >>> 0).toString(16);
}

/** @param {Set<number>} nodes */
const toBits = (nodes) => [...nodes].reduce((bits, node) => bits | (1n << BigInt(node)), 0n).toString(16);

/** @param {string} text */
function fromBits(text) {
  const bits = [...BigInt(`0x${text}`).toString(2)].reverse();
  return new Set(bits.flatMap((bit, node) => (bit === "1" ? [node] : [])));
}

/** @param {Folds} folds @param {string} shape */
export function writeFolds({ opened, closed, whole }, shape) {
  return opened.size || closed.size || whole ? [shape, toBits(opened), toBits(closed), +whole].join("_") : "";
}

/** @param {string} text @param {string} shape @returns {Folds} */
export function readFolds(text, shape) {
  const [madeFor, opened, closed, whole] = text.split("_");
  if (madeFor !== shape) return noFolds();
  return { opened: fromBits(opened), closed: fromBits(closed), whole: whole === "1" };
}
