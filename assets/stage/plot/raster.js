// Heat maps: see dtlab/stage/panels/raster.py.

import { html } from "../dom.js";
import { Layer, within } from "./canvas.js";

/** Adds `cells` to the raster. */
export async function unpack(raster) {
  const packed = Uint8Array.from(atob(raster.packed), (character) => character.charCodeAt(0));
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
  const cells = new Uint8Array(await new Response(stream).arrayBuffer());
  const frameSize = raster.shape[1] * raster.shape[2];
  for (let i = frameSize; i < cells.length; i++) cells[i] += cells[i - frameSize];
  raster.cells = cells;
}

export class RasterLayer extends Layer {
  constructor(raster, stage) {
    super();
    Object.assign(this, { raster, stage });
    const [, height, width] = raster.shape;
    this.small = html("canvas", { width, height }).getContext("2d");
    this.image = new ImageData(width, height);
  }

  resize(width, height) {
    super.resize(width, height);
    const bytes = this.raster.palette.flatMap(([color, opacity]) => {
      // A canvas hands any opaque colour back as #rrggbb.
      this.small.fillStyle = this.stage.color(color);
      return [...this.small.fillStyle.match(/\w\w/g).map((hex) => parseInt(hex, 16)), 255 * opacity];
    });
    this.colors = new Uint32Array(Uint8ClampedArray.from(bytes).buffer);
  }

  draw(plot) {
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
