// Rectangles, for keeping labels clear of each other.

/** @param {number} x @param {number} y @param {number} width @param {number} height @returns {Bounds} */
export const around = (x, y, width, height) => ({
  left: x - width / 2,
  right: x + width / 2,
  top: y - height / 2,
  bottom: y + height / 2,
});

/** @param {Bounds} bounds @returns {Pair} */
export const centreOf = ({ left, right, top, bottom }) => [(left + right) / 2, (top + bottom) / 2];

/** @param {Bounds} a @param {Bounds} b */
export const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

/** @param {Bounds} outer @param {Bounds} inner */
export const encloses = (outer, inner) =>
  outer.left <= inner.left &&
  inner.right <= outer.right &&
  outer.top <= inner.top &&
  inner.bottom <= outer.bottom;
