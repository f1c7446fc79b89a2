// Redraw the stage's elements as plain SVG, in the window's pixels.

import { compact, svg } from "../dom.js";
import { sharpImage } from "../plot/layers.js";
import { copyShapes } from "./shapes.js";
import { isClear, paint, rounded } from "./styles.js";
import { copyWords } from "./words.js";

const LEFT_OUT = ".dt-tools, .dt-save, .dt-button, .dt-unseen";

/** A rectangle's attributes, `inset` from the edge of a box. @param {DOMRect} box */
function outline({ x, y, width, height }, radius = 0, inset = 0) {
  return {
    x: rounded(x + inset),
    y: rounded(y + inset),
    width: rounded(width - 2 * inset),
    height: rounded(height - 2 * inset),
    rx: radius > inset && rounded(radius - inset),
  };
}

/** @param {DOMRect} box @param {CSSStyleDeclaration} style */
function radiusOf({ width, height }, { borderTopLeftRadius: radius }) {
  const pixels = parseFloat(radius) * (radius.endsWith("%") ? width / 100 : 1);
  return Math.min(pixels, width / 2, height / 2);
}

export class Painter {
  definitions = svg("defs");

  /** @param {Element} element @param {Bounds} [visible] @returns {Element[]} */
  element(element, visible) {
    const style = getComputedStyle(element);
    const isHidden = style.display === "none" || style.visibility === "hidden" || style.opacity === "0";
    if (isHidden || element.matches(LEFT_OUT)) return [];
    const box = element.getBoundingClientRect();
    const radius = radiusOf(box, style);
    const clips = style.overflowX !== "visible" && style.display !== "contents";
    // Such as the slash of a fraction, which only screen readers get.
    const isSliver = clips && box.height <= 1.5;
    const content = isSliver ? [] : this.#content(element, style, clips ? box : visible);
    const parts = compact([
      this.#background(box, radius, style),
      ...this.#borders(box, radius, style),
      ...(clips ? [this.#clipped(content, box, radius)] : content),
    ]);
    const isFaint = style.opacity !== "1" && !(element instanceof SVGElement);
    return isFaint ? [svg("g", { opacity: style.opacity }, ...parts)] : parts;
  }

  /** @param {Element} element @param {CSSStyleDeclaration} style @param {Bounds | undefined} visible */
  #content(element, style, visible) {
    if (element instanceof SVGElement) return compact([copyShapes(element)]);
    if (element instanceof HTMLCanvasElement) {
      const image = svg("image", {
        ...outline(element.getBoundingClientRect()),
        preserveAspectRatio: "none",
      });
      image.setAttributeNS("http://www.w3.org/1999/xlink", "xlink:href", sharpImage(element));
      return [image];
    }
    const children = [...element.childNodes];
    // A table's head lies over the rows that have scrolled under it.
    if (element.localName === "table") children.reverse();
    return children.flatMap((child) => {
      if (child instanceof Text) return copyWords(child, style, visible);
      return child instanceof Element ? this.element(child, visible) : [];
    });
  }

  /** @param {DOMRect} box @param {number} radius @param {CSSStyleDeclaration} style */
  #background(box, radius, { backgroundColor, backgroundImage }) {
    const ramp = backgroundImage.startsWith("linear-gradient(") && backgroundImage.match(/\w+\([^()]*\)/g);
    if (!ramp)
      return (
        !isClear(backgroundColor) &&
        svg("rect", { ...outline(box, radius), ...paint("fill", backgroundColor) })
      );
    const stops = ramp.map((color, i) =>
      svg("stop", { offset: rounded(i / (ramp.length - 1)), ...paint("stop", color) }),
    );
    return svg("rect", { ...outline(box, radius), fill: this.#define(svg("linearGradient", {}, ...stops)) });
  }

  /**
   * A line all round, as at the top; then each side that differs from that.
   * @param {DOMRect} box @param {number} radius @param {CSSStyleDeclaration} style
   */
  #borders(box, radius, style) {
    const sides = ["top", "right", "bottom", "left"].map((side) => ({
      width: parseFloat(style.getPropertyValue(`border-${side}-width`)),
      color: style.getPropertyValue(`border-${side}-color`),
    }));
    const [top, right, bottom, left] = sides;
    const ring = sides.every(({ width }) => width > 0) && top;
    const strips = [
      new DOMRect(box.left, box.top, box.width, top.width),
      new DOMRect(box.right - right.width, box.top, right.width, box.height),
      new DOMRect(box.left, box.bottom - bottom.width, box.width, bottom.width),
      new DOMRect(box.left, box.top, left.width, box.height),
    ];
    const others = sides.map(({ width, color }, i) => {
      const isDrawn = !width || (ring && width === ring.width && color === ring.color);
      return !isDrawn && svg("rect", { ...outline(strips[i]), ...paint("fill", color) });
    });
    const line = ring && { fill: "none", "stroke-width": ring.width, ...paint("stroke", ring.color) };
    return [
      line && svg("rect", { ...outline(box, radius, top.width / 2), ...line }),
      this.#clipped(compact(others), box, radius),
    ];
  }

  /** @param {Element[]} parts @param {DOMRect} box @param {number} radius */
  #clipped(parts, box, radius) {
    if (!parts.length) return null;
    const path = this.#define(svg("clipPath", {}, svg("rect", outline(box, radius))));
    return svg("g", { "clip-path": path }, ...parts);
  }

  /** Returns a reference to it. @param {Element} definition */
  #define(definition) {
    definition.id = `saved-${this.definitions.childElementCount}`;
    this.definitions.append(definition);
    return `url(#${definition.id})`;
  }
}
