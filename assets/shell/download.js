// Saves the file that dtlab/shell/downloads.py sends, once however often Streamlit mounts it.

const KEEP_MS = 60_000;
const NEWLINE = 10;

/** @param {ComponentCall<Uint8Array<ArrayBuffer>>} call */
export default function ({ data, setStateValue }) {
  const headerEnd = data.indexOf(NEWLINE);
  const { id, name, type } = JSON.parse(new TextDecoder().decode(data.subarray(0, headerEnd)));
  const saved = (window.dtSavedDownloads ??= new Set());
  if (saved.has(id)) return;
  saved.add(id);
  const href = URL.createObjectURL(new Blob([data.subarray(headerEnd + 1)], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  // Safari reads the file only once the visitor has agreed to save it.
  setTimeout(() => URL.revokeObjectURL(href), KEEP_MS);
  setStateValue("saved", true);
}
