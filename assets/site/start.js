// The end of the site's one script. A page on disk cannot import files, but it can import data URLs.

{
  const { modules } = /** @type {HTMLScriptElement & {modules: Record<string, string>}} */ (
    document.currentScript
  );
  const imports = Object.fromEntries(
    Object.entries(modules).map(([name, source]) => [
      name,
      `data:text/javascript;charset=utf-8,${encodeURIComponent(`${source}\n//# sourceURL=${name}`)}`,
    ]),
  );
  const map = Object.assign(document.createElement("script"), { type: "importmap" });
  map.textContent = JSON.stringify({ imports });
  document.head.append(map);
  const main = "site/page/main.js";
  import(main).catch((error) => {
    document.body.classList.add("failed");
    throw error;
  });
}
