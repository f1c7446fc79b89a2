// The adapter between Streamlit and the player. Streamlit calls it again whenever the data or theme changes.

const CONTROLS_PX = 72;
const STILL_MS = 1500;
const MARGIN_PX = 8;
// The address from which Streamlit found its own files; the present one changes with the page.
const LOADED_FROM = performance.getEntriesByType("navigation")[0]?.name ?? location.href;

// Where each stage stood, for when Streamlit moves an element and so mounts it afresh.
const lastSeen = new Map();
const stylesheets = new Map();

function loadStylesheet(href) {
  if (!stylesheets.has(href)) {
    const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
    stylesheets.set(href, new Promise((done) => (link.onload = link.onerror = done)));
    document.head.append(link);
  }
  return stylesheets.get(href);
}

/** Tells presenter.css how much of the screen the rest of the page needs. */
function measureSurroundings(host) {
  const page = host.closest('[data-testid="stMainBlockContainer"]');
  const watcher = new ResizeObserver(() => {
    if (!host.isConnected) return watcher.disconnect();
    if (!page.closest(".dt-presenting")) return;
    const [whole, stage] = [page, host.player.element].map((element) => element.getBoundingClientRect());
    // Leave room for everything else if that is little, or else for what is above, or else for nothing.
    const choices = [whole.height - stage.height, stage.top - whole.top + MARGIN_PX];
    const taken = choices.find((height) => height < 0.4 * innerHeight) ?? CONTROLS_PX;
    // Resizing the page from inside its own observer would be reported as a loop.
    requestAnimationFrame(() => host.player.element.style.setProperty("--dt-taken", `${Math.ceil(taken)}px`));
  });
  watcher.observe(page);
}

let isPlotlyDue = false;

/** Plotly takes half a second to start. Spend it while the visitor reads, not when they open a tab. */
function loadPlotlyWhenStill(base, player) {
  if (isPlotlyDue || !document.querySelector("[role=tab]")) return;
  isPlotlyDue = true;
  const waiting = new AbortController();
  let timer;
  const wait = () => {
    clearTimeout(timer);
    timer = setTimeout(async () => {
      if (document.querySelector("[data-moving], :active")) return wait();
      waiting.abort();
      (await import(`${base}panels/chart.js`)).loadPlotly(player.plotlyUrl).catch(() => {});
    }, STILL_MS);
  };
  for (const type of ["pointermove", "keydown", "wheel"])
    addEventListener(type, wait, { capture: true, passive: true, signal: waiting.signal });
  wait();
}

async function update({ data, parentElement: host, setStateValue, setTriggerValue }) {
  const text = new TextDecoder().decode(data);
  const headerEnd = text.indexOf("\n");
  const { key, files, signature, height, order } = JSON.parse(text.slice(0, headerEnd));
  // Hold the picture's place while its files load, so that the page below does not jump.
  if (!host.player)
    host.style.minHeight = `calc(${height}px * var(--dt-stage-stretch, 1) + ${CONTROLS_PX}px)`;
  const base = new URL(files, LOADED_FROM);
  const [{ Player }] = await Promise.all([import(`${base}player.js`), loadStylesheet(`${base}stage.css`)]);

  if (!host.isConnected) return;
  if (!host.player) measureSurroundings(host);
  const player = (host.player ??= new Player(host, { plotlyUrl: `${base}plotly.min.js` }));
  const seen = lastSeen.get(key);
  const { id, ...ordered } = order;
  const isNew = seen?.id !== id;
  const changes = isNew ? {} : seen.changes;
  // A view is sent as state, which every later message repeats, so no other click can overtake it.
  player.listener = (name, values) =>
    name === "view"
      ? setStateValue(name, [{ order: id, changes: Object.assign(changes, ...values) }])
      : setTriggerValue(name, values);
  player.element.dataset.key = key;
  const view = isNew ? ordered : seen.player.view;
  if (player.signature !== signature) await player.load(JSON.parse(text.slice(headerEnd + 1)), view);
  // The visitor may have gone on while the scene loaded.
  if (isNew) await player.obey({ ...view, ...changes });
  player.signature = player.element.dataset.signature = signature;
  host.style.minHeight = "";
  player.refresh();
  lastSeen.set(key, { id, changes, player });
  loadPlotlyWhenStill(base, player);
}

export default function (component) {
  const host = component.parentElement;
  // One update at a time, in order, whether or not the one before it failed.
  const run = () => update(component);
  host.updating = (host.updating ?? Promise.resolve()).then(run, run);
  return () =>
    setTimeout(() => {
      if (!host.isConnected) host.player?.destroy();
    });
}
