// The stage as it stands, as an SVG or a PNG file.

import { html, must, svg } from "../dom.js";
import { fontFaces, setInCommonFont } from "./fonts.js";
import { Painter } from "./painter.js";
import { paint } from "./styles.js";

const MARGIN_PX = 16;
const GAP_PX = 8;
const PNG_SCALE = 2;
// Safari on a phone refuses a larger canvas.
const MOST_PIXELS = 16e6;
// biome-ignore lint/suspicious/noControlCharactersInRegex: a user's text may hold them, and XML may not.
const NOT_XML = /[\0-\x08\v\f\x0e-\x1f\ufffe\uffff\p{Surrogate}]/gu;

/** The title, and the slider's setting in place of the slider. @param {Player} player */
function heading({ scene: { title, steps }, step }) {
  const setting = steps && html("span", {}, `${steps.label} `, html("b", {}, steps.values[step]));
  return html("div", { class: "dt-saved-heading" }, html("strong", {}, title), setting);
}

/** The heading, the panels and the foot, one under the other. @param {Player} player */
function drawing(player) {
  const stage = player.element;
  const painter = new Painter();
  let height = MARGIN_PX - GAP_PX;
  /** @param {Element} part */
  const stacked = (part) => {
    const box = part.getBoundingClientRect();
    const shift = [MARGIN_PX - box.left, height + GAP_PX - box.top];
    height += GAP_PX + box.height;
    return svg("g", { transform: `translate(${shift.join(" ")})` }, ...painter.element(part));
  };
  const top = stage.appendChild(heading(player));
  const background = paint("fill", getComputedStyle(top).backgroundColor);
  const parts = [stacked(top), stacked(must(stage.querySelector(".dt-panels")))];
  top.remove();
  // A long legend cannot scroll in a file.
  stage.classList.add("dt-saving");
  parts.push(stacked(must(stage.querySelector(".dt-foot"))));
  stage.classList.remove("dt-saving");
  const size = { width: stage.offsetWidth + 2 * MARGIN_PX, height: Math.ceil(height + MARGIN_PX) };
  const root = svg(
    "svg",
    { ...size, viewBox: `0 0 ${size.width} ${size.height}` },
    svg("title", {}, player.scene.title),
    painter.definitions,
    svg("rect", { ...size, ...background }),
    ...parts,
  );
  root.setAttributeNS("http://www.w3.org/XML/1998/namespace", "xml:space", "preserve");
  return root;
}

/** @param {Element} picture */
const sourceOf = (picture) => new XMLSerializer().serializeToString(picture).replace(NOT_XML, "\ufffd");

/** @param {Player} player */
export async function svgFile(player) {
  const picture = drawing(player);
  setInCommonFont(picture);
  return new Blob(['<?xml version="1.0" encoding="UTF-8"?>\n', sourceOf(picture)], { type: "image/svg+xml" });
}

/** @param {Player} player @returns {Promise<Blob>} */
export async function pngFile(player) {
  const picture = drawing(player);
  picture.append(svg("style", {}, await fontFaces(picture)));
  const source = encodeURIComponent(sourceOf(picture));
  const image = html("img", { src: `data:image/svg+xml;charset=utf-8,${source}` });
  await image.decode();
  const scale = Math.min(PNG_SCALE, Math.sqrt(MOST_PIXELS / (image.width * image.height)));
  const [width, height] = [image.width, image.height].map((length) => Math.floor(scale * length));
  const canvas = html("canvas", { width, height });
  must(canvas.getContext("2d")).drawImage(image, 0, 0, width, height);
  return new Promise((made) => canvas.toBlob((file) => made(must(file))));
}
