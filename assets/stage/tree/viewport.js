// Zoom and pan.

import { CLICK_SLACK_PX, clamp, pointerAt, set } from "../dom.js";
import { MARGIN, WORDLESS_BELOW } from "./plan.js";
import { approach } from "./sprites.js";

const MOST_ZOOM = 3;

export class Viewport {
  now = { x: 0, y: 0, zoom: 1 };
  goal = { ...this.now };
  /** Whether the visitor has zoomed or panned. */
  isManual = false;
  dragged = false;
  leastZoom = 0;
  /** @type {Plan} */ plan;
  /** @type {Room} */ room;

  /** @param {SVGSVGElement} canvas @param {Element} world @param {(instantly: boolean) => void} onChange */
  constructor(canvas, world, onChange) {
    this.canvas = canvas;
    this.world = world;
    this.onChange = onChange;
    canvas.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    canvas.addEventListener("pointerdown", (event) => this.#pan(event));
  }

  /**
   * Centre the root's tree at a legible zoom or, if `whole`, at one that shows all of it.
   * @param {Plan} plan @param {Room} room @param {boolean} whole
   */
  frame(plan, room, whole) {
    this.plan = plan;
    this.room = room;
    const fitting = Math.min(
      (room.width - 2 * MARGIN) / (plan.right - plan.left),
      (room.height - MARGIN) / plan.height,
    );
    this.leastZoom = Math.min(0.5, fitting);
    if (!this.isManual) {
      const zoom = whole ? Math.min(fitting, plan.zoom) : plan.zoom;
      this.goal = { x: room.width / 2 - (zoom * (plan.left + plan.right)) / 2, y: MARGIN, zoom };
      if (!whole) this.reveal(plan.boxes[0]);
    }
    this.#confine();
    this.canvas.classList.toggle("dt-pans", this.isManual || this.goal.zoom > fitting * 1.03);
  }

  /** The part of the plan's plane that is seen or can be panned to. @param {number} below extra pixels */
  reach(below) {
    const { plan, room } = this;
    const [middle, half] = [(plan.left + plan.right) / 2, room.width / 2 / plan.zoom];
    return {
      left: Math.min(plan.left, middle - half),
      right: Math.max(plan.right, middle + half),
      top: -MARGIN / plan.zoom,
      bottom: Math.max(plan.height, (room.height + below - MARGIN) / plan.zoom),
    };
  }

  /** Pan just enough to bring a card, and `below` pixels under it, into view. @param {CardBox} box */
  reveal({ x, y, width, height }, below = 0) {
    const { goal, room } = this;
    goal.x = clamp(
      goal.x,
      MARGIN - (x - width / 2) * goal.zoom,
      room.width - MARGIN - (x + width / 2) * goal.zoom,
    );
    goal.y = clamp(
      goal.y,
      MARGIN - y * goal.zoom,
      room.height - MARGIN / 2 - (y + height + below) * goal.zoom,
    );
  }

  /** @param {number} factor */
  zoomBy(factor, [x, y] = [this.room.width / 2, this.room.height / 3]) {
    const { goal } = this;
    const ratio = clamp(goal.zoom * factor, this.leastZoom, MOST_ZOOM) / goal.zoom;
    this.#setManually(
      { x: x - (x - goal.x) * ratio, y: y - (y - goal.y) * ratio, zoom: goal.zoom * ratio },
      false,
    );
  }

  /** @param {number} share */
  move(share) {
    const moving = approach(this.now, this.goal, share);
    set(this.world, { transform: `translate(${this.now.x} ${this.now.y}) scale(${this.now.zoom})` });
    this.canvas.classList.toggle("dt-wordless", this.now.zoom < WORDLESS_BELOW);
    return moving;
  }

  /** @param {Camera} goal @param {boolean} instantly */
  #setManually(goal, instantly) {
    this.goal = goal;
    this.isManual = true;
    this.#confine();
    this.canvas.classList.add("dt-pans");
    this.onChange(instantly);
  }

  /** The tree cannot be pushed out of sight. */
  #confine() {
    const { goal, plan, room } = this;
    goal.x = clamp(
      goal.x,
      room.width / 3 - plan.right * goal.zoom,
      (2 * room.width) / 3 - plan.left * goal.zoom,
    );
    goal.y = clamp(goal.y, Math.min(MARGIN, room.height / 2 - plan.height * goal.zoom), room.height / 2);
  }

  // A plain wheel scrolls the page. A pinch on a touchpad arrives with ctrlKey set.
  /** @param {WheelEvent} event */
  #wheel(event) {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    this.zoomBy(Math.exp(-clamp(event.deltaY, -30, 30) / 120), pointerAt(event, this.canvas));
  }

  /** @param {PointerEvent} down */
  #pan(down) {
    this.dragged = false;
    if (down.button !== 0 || !this.canvas.classList.contains("dt-pans")) return;
    const start = { ...this.goal };
    const listening = new AbortController();
    /** @param {PointerEvent} event */
    const follow = ({ clientX, clientY }) => {
      const [across, along] = [clientX - down.clientX, clientY - down.clientY];
      this.dragged ||= Math.hypot(across, along) > CLICK_SLACK_PX;
      if (this.dragged) this.#setManually({ ...start, x: start.x + across, y: start.y + along }, true);
    };
    addEventListener("pointermove", follow, { signal: listening.signal });
    for (const type of ["pointerup", "pointercancel"])
      addEventListener(type, () => listening.abort(), { signal: listening.signal });
  }
}
