// Read the values of dtlab/stage/live.py.

/** @template T @param {Live<T>} value @returns {value is PerStep<T>} */
export const isLive = (value) => typeof value === "object" && value !== null && "$steps" in value;

/** @template T @param {Live<T>} value @param {number} step @returns {T} */
export function at(value, step) {
  return isLive(value) ? value.$steps[value.index ? value.index[step] : step] : value;
}

/** @type {Record<string, string>} */
const ENTITIES = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#39;" };
/** @param {unknown} text */
const escapeHtml = (text) => String(text ?? "").replace(/[&<>"']/g, (character) => ENTITIES[character]);

/**
 * Words as HTML. Only a template is markup; whatever fills it is escaped.
 * @param {Words} words @param {Stage} stage @returns {string}
 */
export function markup(words, stage) {
  const now = at(words, stage.step);
  if (typeof now !== "object" || now === null) return escapeHtml(now);
  if ("$probe" in now) return markup(now.$probe[stage.link(now.link).probe ?? -1], stage);
  if ("$invitation" in now) return markup(stage.isHeard ? now.$invitation : now.otherwise, stage);
  return at(now.$html, stage.step).replace(/\{(\w+)\}/g, (whole, name) =>
    Object.hasOwn(now.fields, name) ? markup(now.fields[name], stage) : whole,
  );
}

const scratch = document.createElement("template");

/** @param {Words} words @param {Stage} stage */
export function plainText(words, stage) {
  const now = at(words, stage.step);
  if (typeof now === "string") return now;
  scratch.innerHTML = markup(now, stage);
  return scratch.content.textContent;
}
