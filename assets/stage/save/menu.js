// The button in the stage's corner, and its menu of files.

import { compact, html, iconButton, set } from "../dom.js";
import { pngFile, svgFile } from "./files.js";

const KEEP_MS = 60_000;

/** @param {Blob} file @param {string} name */
function download(file, name) {
  const href = URL.createObjectURL(file);
  html("a", { href, download: name }).click();
  // Safari reads the file only once the visitor has agreed to save it.
  setTimeout(() => URL.revokeObjectURL(href), KEEP_MS);
}

/**
 * Only the server can make the HTML file, so dtlab/shell/picture.py hides a button for it beside the stage.
 * @param {Element} stage
 */
function serversOffer(stage) {
  const offer = stage.closest("[class*=st-key-dt-staged-]")?.querySelector("[class*=st-key-stage-download-]");
  return {
    button: offer?.querySelector("button"),
    hasUploadedRows: offer?.matches("[class*=st-key-stage-download-uploaded-]"),
  };
}

export class SaveMenu {
  /** @type {AbortController | null} */
  #whileOpen = null;

  /** @param {Player} player */
  constructor(player) {
    this.player = player;
    this.button = iconButton("download", player.words, () => (this.#whileOpen ? this.close() : this.#open()));
    set(this.button, { "aria-expanded": "false" });
    this.element = html("div", { class: "dt-save" }, this.button);
  }

  close() {
    if (!this.#whileOpen) return;
    this.#whileOpen.abort();
    this.#whileOpen = null;
    if (this.element.contains(document.activeElement)) this.button.focus({ preventScroll: true });
    this.element.lastElementChild?.remove();
    set(this.button, { "aria-expanded": "false" });
  }

  #open() {
    const { words, element: stage } = this.player;
    const { button, hasUploadedRows } = serversOffer(stage);
    const parts = compact([
      hasUploadedRows && html("p", {}, words.holds_your_rows),
      this.#item("PNG", words.for_slides, () => this.#save(pngFile, "png")),
      this.#item("SVG", words.for_print, () => this.#save(svgFile, "svg")),
      button && this.#item("HTML", words.stays_live, () => serversOffer(stage).button?.click()),
    ]);
    const menu = html(
      "div",
      { class: "dt-save-menu", role: "group", "aria-label": words.download },
      ...parts,
    );
    this.element.append(menu);
    set(this.button, { "aria-expanded": "true" });
    const { signal } = (this.#whileOpen = new AbortController());
    /** @param {Event} event */
    const closeIfOutside = ({ target }) =>
      this.element.contains(/** @type {Node} */ (target)) || this.close();
    for (const type of ["pointerdown", "focusin"])
      addEventListener(type, closeIfOutside, { capture: true, signal });
    addEventListener("keydown", ({ key }) => key === "Escape" && this.close(), { signal });
  }

  /** @param {string} format @param {string} use @param {() => void} save */
  #item(format, use, save) {
    const onclick = () => {
      this.close();
      save();
    };
    return html("button", { type: "button", onclick }, html("b", {}, format), " ", html("span", {}, use));
  }

  /** @param {(player: Player) => Promise<Blob>} make @param {string} suffix */
  async #save(make, suffix) {
    const { element, scene } = this.player;
    download(await make(this.player), `${element.dataset.key ?? scene.title}.${suffix}`);
  }
}
