// Read the values of dtlab/stage/live.py.

export const isLive = (value) => value?.$steps !== undefined;

export function at(value, step) {
  return isLive(value) ? value.$steps[value.index ? value.index[step] : step] : value;
}

const ENTITIES = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#39;" };
const escape = (text) => String(text ?? "").replace(/[&<>"']/g, (character) => ENTITIES[character]);

/** Words as HTML. Only a template is markup; whatever fills it is escaped. */
export function markup(words, stage) {
  const now = at(words, stage.step);
  if (now?.$probe) return markup(now.$probe[stage.link(now.link).probe], stage);
  if (now?.$invitation !== undefined) return markup(stage.isHeard ? now.$invitation : now.otherwise, stage);
  if (now?.$html === undefined) return escape(now);
  const field = (whole, name) => (Object.hasOwn(now.fields, name) ? markup(now.fields[name], stage) : whole);
  return at(now.$html, stage.step).replace(/\{(\w+)\}/g, field);
}

const scratch = document.createElement("template");

export function plainText(words, stage) {
  const now = at(words, stage.step);
  if (typeof now === "string") return now;
  scratch.innerHTML = markup(now, stage);
  return scratch.content.textContent;
}
