// Load a picture's scene, and play it.

import { playerFor } from "../../stage/story.js";
import { follow, viewInAddress } from "./place.js";

/** A page on disk cannot fetch, so a scene comes as a script. @param {string} src @returns {Promise<Scene | StorySpec>} */
function loadScene(src) {
  return new Promise((loaded, failed) => {
    const script = /** @type {HTMLScriptElement & {scene: Scene | StorySpec}} */ (
      document.createElement("script")
    );
    script.onload = () => loaded(script.scene);
    script.onerror = () => failed(new Error(`${src} did not load`));
    script.src = src;
    document.head.append(script);
  });
}

/** @param {HTMLElement} host */
export async function showPicture(host) {
  const { key, script = "", plotly, view = "", patterns = "" } = host.dataset;
  try {
    const scene = await loadScene(script);
    const player = new (playerFor(scene))(host, { plotlyUrl: plotly });
    const start = JSON.parse(view);
    await player.load(
      /** @type {Scene & StorySpec} */ (scene),
      key ? viewInAddress(key, start, JSON.parse(patterns)) : start,
    );
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => player.refresh());
    if (key) follow(key, player, start);
    host.dataset.ready = "";
  } catch (error) {
    host.classList.add("failed");
    console.error(error);
  }
}
