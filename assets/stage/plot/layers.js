// The canvases of a picture: points and heat maps.

import { clamp, html, must } from "../dom.js";
import { markerSprite } from "../swatches.js";

const SAVED_PIXEL_RATIO = 3;

/** @type {WeakMap<Element, Layer>} */
const layers = new WeakMap();

/** A canvas as a data URL, with finer pixels than the screen may have. @param {HTMLCanvasElement} canvas */
export function sharpImage(canvas) {
  const layer = layers.get(canvas);
  /** @param {number} [ratio] */
  const drawAt = (ratio) => {
    if (!layer?.width) return;
    layer.fixedRatio = ratio;
    layer.resize(layer.width, layer.height);
    layer.redraw();
  };
  drawAt(SAVED_PIXEL_RATIO);
  const image = canvas.toDataURL();
  drawAt();
  return image;
}

/** A canvas that fills its panel and is sharp on any screen. */
export class Layer {
  element = html("canvas", { class: "dt-layer", "aria-hidden": "true" });
  context = must(this.element.getContext("2d"));
  width = 0;
  height = 0;
  /** @type {number | undefined} */
  fixedRatio;

  constructor() {
    layers.set(this.element, this);
  }

  get pixelRatio() {
    return this.fixedRatio ?? devicePixelRatio;
  }

  /** Draw again what was drawn last. */
  redraw = () => {};

  /** @param {number} width @param {number} height */
  resize(width, height) {
    this.width = width;
    this.height = height;
    Object.assign(this.element, {
      width: Math.round(width * this.pixelRatio),
      height: Math.round(height * this.pixelRatio),
    });
    this.context.setTransform(this.element.width / width, 0, 0, this.element.height / height, 0, 0);
  }

  /** Wipe it, and return its context. */
  fresh() {
    this.context.clearRect(0, 0, this.width, this.height);
    return this.context;
  }
}

/**
 * Run `draw` with drawing confined to these bounds.
 * @param {Context} context @param {Bounds} bounds @param {() => void} draw
 */
export function within(context, { left, right, top, bottom }, draw) {
  context.save();
  context.beginPath();
  context.rect(left, top, right - left, bottom - top);
  context.clip();
  draw();
  context.restore();
}

/** The rows of a partition. */
export class PointLayer extends Layer {
  /** @type {unknown[]} */
  #drawn = [];
  /** @type {HTMLCanvasElement[]} */
  sprites = [];
  radius = 0;

  /** @param {Points} points @param {Stage} stage */
  constructor(points, stage) {
    super();
    this.points = points;
    this.stage = stage;
  }

  /** @param {number} width @param {number} height */
  resize(width, height) {
    super.resize(width, height);
    const count = this.stage.at(this.points.x).length;
    this.radius = clamp(Math.sqrt((width * height) / (count || 1)) / 6, 2.2, 5.2 * this.stage.scale);
    this.sprites = this.points.swatches.map((swatch) =>
      markerSprite(swatch, (this.radius * this.pixelRatio) / devicePixelRatio, this.stage),
    );
    this.#drawn = [];
  }

  /**
   * `isLit(i)` picks the points that stay strong; `litKey` changes whenever it does.
   * @param {Plot} plot @param {((i: number) => boolean) | null} isLit @param {string | null} litKey
   */
  draw(plot, isLit, litKey) {
    const { points, stage } = this;
    const [xs, ys, swatch] = [stage.at(points.x), stage.at(points.y), stage.at(points.swatch)];
    const [sizes, ringed] = [stage.at(points.size), stage.at(points.ringed)];
    const now = [xs, ys, swatch, sizes, ringed, plot, litKey];
    if (now.every((part, i) => part === this.#drawn[i])) return;
    this.#drawn = now;
    this.redraw = () => this.draw(plot, isLit, litKey);
    const context = this.fresh();
    let litCount = 0;
    xs.forEach((x, i) => {
      const half = 1.6 * this.radius * (sizes?.[i] ?? 1);
      const y = ys[i];
      if (x === null || y === null || !half) return;
      const lit = !isLit || isLit(i);
      litCount += +lit;
      context.globalAlpha = lit ? 0.92 : 0.16;
      context.drawImage(this.sprites[swatch[i]], plot.x(x) - half, plot.y(y) - half, 2 * half, 2 * half);
    });
    this.element.dataset.lit = String(litCount);
    Object.assign(context, {
      globalAlpha: 1,
      lineWidth: 1.5,
      strokeStyle: this.stage.color("var(--dt-ink)"),
    });
    for (const i of ringed) {
      context.beginPath();
      context.arc(plot.x(xs[i] ?? 0), plot.y(ys[i] ?? 0), this.radius + 3.5, 0, 2 * Math.PI);
      context.stroke();
    }
  }
}

/** Adds `cells` to the raster. @param {Raster} raster */
export async function unpack(raster) {
  const packed = Uint8Array.from(atob(raster.packed), (character) => character.charCodeAt(0));
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
  const cells = new Uint8Array(await new Response(stream).arrayBuffer());
  const frameSize = raster.shape[1] * raster.shape[2];
  for (let i = frameSize; i < cells.length; i++) cells[i] += cells[i - frameSize];
  raster.cells = cells;
}

/** A heat map: see dtlab/stage/panels/raster.py. */
export class RasterLayer extends Layer {
  colors = new Uint32Array();

  /** @param {Raster} raster @param {Stage} stage */
  constructor(raster, stage) {
    super();
    this.raster = raster;
    this.stage = stage;
    const [, height, width] = raster.shape;
    this.small = must(html("canvas", { width, height }).getContext("2d"));
    this.image = new ImageData(width, height);
  }

  /** @param {number} width @param {number} height */
  resize(width, height) {
    super.resize(width, height);
    const bytes = this.raster.palette.flatMap(([color, opacity]) => {
      // A canvas hands any opaque colour back as #rrggbb.
      this.small.fillStyle = this.stage.color(color);
      return [...must(this.small.fillStyle.match(/\w\w/g)).map((hex) => parseInt(hex, 16)), 255 * opacity];
    });
    this.colors = new Uint32Array(Uint8ClampedArray.from(bytes).buffer);
  }

  /** @param {Plot} plot */
  draw(plot) {
    this.redraw = () => this.draw(plot);
    const { cells, shape, x, y, smooth } = this.raster;
    const pixels = new Uint32Array(this.image.data.buffer);
    const start = Math.min(this.stage.step, shape[0] - 1) * pixels.length;
    for (let i = 0; i < pixels.length; i++) pixels[i] = this.colors[cells[start + i]];
    this.small.putImageData(this.image, 0, 0);
    const context = this.fresh();
    within(context, plot, () => {
      context.imageSmoothingEnabled = smooth;
      context.transform(
        plot.x(x[1]) - plot.x(x[0]),
        0,
        0,
        plot.y(y[1]) - plot.y(y[0]),
        plot.x(x[0]),
        plot.y(y[0]),
      );
      context.drawImage(this.small.canvas, 0, 0, 1, 1);
    });
  }
}
