// Points over the regions of a tree, or over a heat map.

import { CLICK_SLACK_PX, compact, pointerAt, set, svg, targetOf } from "../dom.js";
import { isLive } from "../live.js";
import { drawAxes } from "../plot/axes.js";
import { PointLayer, RasterLayer, unpack } from "../plot/layers.js";
import { OverlayLayer } from "../plot/overlays.js";
import { ProbeHandle } from "../plot/probe.js";
import { RegionLayer } from "../plot/regions.js";

export const stretch = true;

/** @param {PartitionSpec} spec */
export const prepare = (spec) => spec.raster && unpack(spec.raster);

/** @param {PanelFrame} frame @param {PartitionSpec} spec @param {Stage} stage */
export const create = (frame, spec, stage) => new PartitionPanel(frame, spec, stage);

class PartitionPanel {
  width = 0;
  height = 0;
  /** @type {InvertiblePlot} */
  plot;

  /** @param {PanelFrame} frame @param {PartitionSpec} spec @param {Stage} stage */
  constructor({ body, choices }, spec, stage) {
    this.body = body;
    this.spec = spec;
    this.stage = stage;
    this.axes = svg("g", { class: "dt-axes" });
    this.regions = spec.regions && new RegionLayer();
    this.raster = spec.raster && new RasterLayer(spec.raster, stage);
    this.points = new PointLayer(spec.points, stage);
    this.overlays = spec.overlays.length
      ? new OverlayLayer(body, spec.overlays, stage, { subplot: () => this.plot, bounds: () => this.plot })
      : null;
    this.probe = spec.probe && new ProbeHandle({ body, choices }, spec, stage, () => this.#placeProbe());
    const drawing = svg(
      "svg",
      { class: "dt-layer", "aria-hidden": "true" },
      this.regions?.fills,
      this.axes,
      this.regions?.rings,
    );
    body.append(
      ...compact([
        this.raster?.element,
        drawing,
        this.points.element,
        this.overlays?.element,
        this.probe?.element,
      ]),
    );
    if (!this.probe && spec.alt) set(body, { role: "img" });
    stage.link(spec.link).selected ??= spec.selected;
    if (this.regions) this.#listen(this.regions);
  }

  /** @param {number} width @param {number} height */
  resize(width, height) {
    this.width = width;
    this.height = height;
    this.#drawAxes();
    for (const layer of [this.raster, this.points, this.overlays]) layer?.resize(width, height);
  }

  /** @param {number} step */
  show(step) {
    if (isLive(this.spec.x) || isLive(this.spec.y)) this.#drawAxes();
    if (this.spec.regions) this.regions?.show(this.stage.at(this.spec.regions), step, this.plot);
    this.raster?.draw(this.plot);
    this.overlays?.draw();
    this.#placeProbe();
  }

  light() {
    const { regions, spec, stage } = this;
    if (!regions) return this.points.draw(this.plot, null, null);
    const { hover, probe, selected } = stage.link(spec.link);
    const marks = spec.marks.map(({ node, style }) => ({ node: stage.at(node), style }));
    regions.outline([
      ...marks,
      { node: probe, style: "path" },
      { node: selected, style: "selected" },
      { node: hover, style: "hover" },
    ]);
    const inside = hover !== null && regions.family.has(hover) ? regions.family.below(hover) : null;
    const isLit = inside && ((/** @type {number} */ i) => inside[regions.regions.point_leaf[i]] === 1);
    this.points.draw(this.plot, isLit, inside ? `${hover} ${stage.step}` : null);
  }

  #drawAxes() {
    const { spec, stage } = this;
    const { plot, parts } = drawAxes(
      { x: stage.at(spec.x), y: stage.at(spec.y) },
      this.width,
      this.height,
      stage,
    );
    this.plot = plot;
    this.axes.replaceChildren(...parts);
  }

  #placeProbe() {
    const { probe, regions, spec, stage } = this;
    if (!probe) return;
    probe.show(this.plot);
    if (!regions) return;
    const path = regions.family.path(regions.leafAt(probe.x, probe.y), stage.step);
    stage.point(spec.link, { probe: path[stage.at(spec.probe?.depth) ?? Infinity] ?? path.at(-1) ?? null });
  }

  /** @param {RegionLayer} regions */
  #listen(regions) {
    const { body, spec, stage } = this;
    const selectable = spec.selectable && stage.isHeard;
    /** @type {PointerEvent | undefined} */
    let pressed;
    /** @param {MouseEvent} event */
    const leafUnder = (event) => {
      const [across, down] = pointerAt(event, body);
      return targetOf(event).closest(".dt-probe")
        ? null
        : regions.leafAt(this.plot.dataX(across), this.plot.dataY(down));
    };
    /** @param {number | null} leaf @param {MouseEvent} event */
    const hover = (leaf, { clientX: x, clientY: y }) => {
      stage.point(spec.link, { hover: leaf });
      if (leaf === null) stage.tooltip.hide();
      else stage.tooltip.show([regions.regions.label[leaf]], { left: x, right: x, top: y, bottom: y + 10 });
    };
    set(body, {
      onpointermove: (event) => hover(event.buttons ? null : leafUnder(event), event),
      onpointerleave: (event) => hover(null, event),
      onpointerdown: (event) => (pressed = event),
      onclick: (event) => {
        const leaf = leafUnder(event);
        const endsDrag =
          pressed &&
          Math.hypot(event.clientX - pressed.clientX, event.clientY - pressed.clientY) > CLICK_SLACK_PX;
        if (leaf === null || endsDrag) return;
        if (selectable) stage.select(spec.link, leaf);
        else this.probe?.moveToPixel(...pointerAt(event, body));
      },
    });
    body.classList.toggle("dt-selectable", selectable);
  }
}
