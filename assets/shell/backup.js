// Holds a copy of the visitor's state for dtlab/shell/backup.py, without looking inside it.
// The state lies in sessionStorage, which ends with the tab. Files are too large for that: they lie in
// IndexedDB under the visit's name, which only this tab knows, and any tab sweeps out the abandoned ones.

const NAME = "dt-copy";
const ABANDONED_MS = 12 * 60 * 60 * 1000;

// The files of the present visit, packed, by digest. They outlast a sweep for as long as the page is open.
const files = new Map();
let latest;
let database;
let turn = Promise.resolve();

const outcome = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = request.oncomplete = () => resolve(request.result);
    request.onerror = request.onabort = () => reject(request.error);
  });

async function openStores() {
  if (!database) {
    const opening = indexedDB.open(NAME, 1);
    opening.onupgradeneeded = () => ["files", "visits"].map((name) => opening.result.createObjectStore(name));
    database = await outcome(opening);
    database.onclose = () => (database = undefined);
  }
  const transaction = database.transaction(["files", "visits"], "readwrite");
  return [transaction.objectStore("files"), transaction.objectStore("visits"), transaction];
}

async function loadFiles(visit, digests) {
  const [stored] = await openStores();
  for (const digest of digests) {
    const content = files.get(digest) ?? (await outcome(stored.get([visit, digest])));
    if (content) files.set(digest, content);
  }
}

async function storeFiles(visit) {
  const [stored, visits, transaction] = await openStores();
  const missing = new Map(files);
  for (const [owner, digest] of await outcome(stored.getAllKeys())) {
    const isWanted =
      owner === visit ? missing.delete(digest) : Date.now() - (await outcome(visits.get(owner))) < ABANDONED_MS;
    if (isWanted) continue;
    stored.delete([owner, digest]);
    visits.delete(owner);
  }
  for (const [digest, content] of missing) stored.put(content, [visit, digest]);
  if (files.size) visits.put(Date.now(), visit);
  await outcome(transaction);
}

async function succeeds(work) {
  try {
    await work();
    return true;
  } catch {
    return false;
  }
}

// A browser that refuses to store anything still has this after an outage.
let copy;

async function exchange(mustAnswer) {
  const { message, send } = latest;
  const answer = (more) => send("answer", { held: [...files.keys()], cannotStore: false, ...more });
  if (!copy) await succeeds(() => (copy = JSON.parse(sessionStorage.getItem(NAME))));

  if (copy && copy.visit !== message.visit) {
    await succeeds(() => loadFiles(copy.visit, copy.files));
    return answer({ visit: copy.visit, state: copy.state, contents: Object.fromEntries(files) });
  }
  if (message.asks) return answer();

  copy = { visit: message.visit, state: message.state, files: message.files };
  for (const [digest, content] of Object.entries(message.contents)) files.set(digest, content);
  for (const digest of files.keys()) if (!copy.files.includes(digest)) files.delete(digest);
  const cannotStore = !(await succeeds(async () => {
    // An old copy must not outlive a new one that finds no room.
    sessionStorage.removeItem(NAME);
    sessionStorage.setItem(NAME, JSON.stringify(copy));
    document.cookie = `${message.cookie}=1; path=/; SameSite=Strict`;
    await storeFiles(copy.visit);
  }));
  const isUnknown = copy.files.some((digest) => files.has(digest) !== message.held.includes(digest));
  if (mustAnswer || isUnknown || cannotStore !== message.cannotStore) answer({ cannotStore });
}

function exchangeSoon(mustAnswer = false) {
  const run = () => exchange(mustAnswer);
  turn = turn.then(run, run);
}

/** After an outage the server may have lost the session. Find that out before the visitor's next click. */
function watchConnection() {
  const app = document.querySelector("[data-test-connection-state]");
  const check = () => app.dataset.testConnectionState === "CONNECTED" && exchangeSoon(true);
  new MutationObserver(check).observe(app, { attributeFilter: ["data-test-connection-state"] });
  document.addEventListener("visibilitychange", () => document.hidden || exchangeSoon());
}

export default function ({ data, setTriggerValue }) {
  if (!latest) watchConnection();
  if (data === latest?.data) return void (latest.send = setTriggerValue);
  latest = { data, message: JSON.parse(data), send: setTriggerValue };
  exchangeSoon();
}
