// A copy of inline SVG that needs no stylesheet.

import { compact, set, svg } from "../dom.js";
import { fixedWidth, font, localReference, paint, rounded } from "./styles.js";

const INHERITED = [
  "stroke-width",
  "stroke-dasharray",
  "stroke-dashoffset",
  "stroke-linecap",
  "stroke-linejoin",
  "fill-rule",
  "paint-order",
  "text-anchor",
  "dominant-baseline",
  "shape-rendering",
  "text-rendering",
  "visibility",
  "marker-start",
  "marker-end",
];
/** A stylesheet can set these too. @type {Record<string, string[] | undefined>} */
const GEOMETRY = { circle: ["cx", "cy", "r"], rect: ["x", "y", "width", "height", "rx", "ry"] };
const PAGE_ONLY = /^(class|style|role|tabindex|pointer-events|cursor|data-.*|aria-.*)$/;
const KEYWORDS = { crispedges: "crispEdges", geometricprecision: "geometricPrecision" };

/** @param {CSSStyleDeclaration} style @param {string} name */
function plainValue(style, name) {
  const value = localReference(style.getPropertyValue(name)).replace(/(\d)px/g, "$1");
  // CSS reports keywords in lower case, and attributes are read by the letter.
  return KEYWORDS[/** @type {keyof typeof KEYWORDS} */ (value)] ?? value;
}

/** What an element hands down to its children. @param {CSSStyleDeclaration} style @returns {Attributes} */
function inheritedOf(style) {
  return {
    ...paint("fill", style.fill, Number(style.fillOpacity)),
    ...paint("stroke", style.stroke, Number(style.strokeOpacity)),
    ...font(style),
    ...Object.fromEntries(INHERITED.map((name) => [name, plainValue(style, name)])),
  };
}

/** @param {Element} element @param {CSSStyleDeclaration} style @returns {Attributes} */
function ownOf(element, style) {
  const lengths = (GEOMETRY[element.localName] ?? []).filter((name) =>
    style.getPropertyValue(name).endsWith("px"),
  );
  const effects = style.clipPath === "none" ? [] : ["clip-path"];
  const isOneLine = element instanceof SVGTextElement && !element.childElementCount;
  return {
    ...Object.fromEntries([...lengths, ...effects].map((name) => [name, plainValue(style, name)])),
    ...(element instanceof SVGStopElement && paint("stop", style.stopColor, Number(style.stopOpacity))),
    ...(element instanceof SVGImageElement && { style: `image-rendering:${style.imageRendering}` }),
    ...(isOneLine && fixedWidth(element.getComputedTextLength())),
    opacity: style.opacity !== "1" && style.opacity,
  };
}

/** @param {Element} element */
function matrixOf(element) {
  const isDrawn = element instanceof SVGGraphicsElement && !element.closest("defs, clipPath, marker, text *");
  const matrix = isDrawn && element.getScreenCTM();
  return matrix ? DOMMatrix.fromMatrix(matrix) : null;
}

/** @param {DOMMatrix} matrix */
function transformOf({ a, b, c, d, e, f }) {
  const numbers = [a, b, c, d, e, f].map((number) => rounded(number, 4)).join(" ");
  return numbers !== "1 0 0 1 0 0" && `matrix(${numbers})`;
}

/**
 * The outermost copy is placed in the window's pixels. Null if there is nothing to see.
 * @param {Element} element @param {Attributes} inherited @returns {Element | null}
 */
export function copyShapes(element, inherited = {}, outer = new DOMMatrix()) {
  const style = getComputedStyle(element);
  if (style.display === "none" || style.opacity === "0") return null;
  if (element.matches("title, style, foreignObject, .draglayer, .hoverlayer")) return null;
  const matrix = matrixOf(element);
  if (matrix && matrix.a * matrix.d === matrix.b * matrix.c) return null;

  const copy = element.localName === "svg" ? svg("g") : /** @type {Element} */ (element.cloneNode());
  for (const name of copy.getAttributeNames()) if (PAGE_ONLY.test(name)) copy.removeAttribute(name);
  const handedDown = inheritedOf(style);
  // Such a line would get thinner as the picture is enlarged.
  if (matrix && style.vectorEffect === "non-scaling-stroke")
    handedDown["stroke-width"] = rounded(parseFloat(style.strokeWidth) / Math.hypot(matrix.a, matrix.b));
  for (const [name, value] of Object.entries(handedDown))
    set(copy, { [name]: value !== inherited[name] && value });
  set(copy, ownOf(element, style));
  // Measured, since a stylesheet may have moved the element too.
  if (matrix) set(copy, { transform: transformOf(outer.inverse().multiply(matrix)) });
  const children = [...element.childNodes].map((child) =>
    child instanceof Element ? copyShapes(child, handedDown, matrix ?? outer) : child.cloneNode(),
  );
  copy.append(...compact(children));
  return copy.matches("g:empty, text:empty, defs:empty") ? null : copy;
}
