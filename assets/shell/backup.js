// Holds a copy of the visitor's state for dtlab/shell/backup.py, without looking inside it.
// The state lies in sessionStorage, which ends with the tab. Files are too large for that: they lie in
// IndexedDB under the visit's name, which only this tab knows, and any tab sweeps out the abandoned ones.

const NAME = "dt-copy";
const ABANDONED_MS = 12 * 60 * 60 * 1000;

// The files of the present visit, packed, by digest. They outlast a sweep for as long as the page is open.
/** @type {Map<string, string>} */
const files = new Map();
/** @type {{data: string, message: BackupMessage, send: (name: string, value: unknown) => void}} */
let latest;
/** @type {IDBDatabase | undefined} */
let database;
let queue = Promise.resolve();

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @param {IDBTransaction} transaction */
const completionOf = (transaction) =>
  new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onerror = transaction.onabort = () => reject(transaction.error);
  });

/** @returns {Promise<[IDBObjectStore, IDBObjectStore, IDBTransaction]>} */
async function openStores() {
  if (!database) {
    const opening = indexedDB.open(NAME, 1);
    opening.onupgradeneeded = () => ["files", "visits"].map((name) => opening.result.createObjectStore(name));
    database = await resultOf(opening);
    database.onclose = () => (database = undefined);
  }
  const transaction = database.transaction(["files", "visits"], "readwrite");
  return [transaction.objectStore("files"), transaction.objectStore("visits"), transaction];
}

/** @param {string} visit @param {string[]} digests */
async function loadFiles(visit, digests) {
  const [stored] = await openStores();
  for (const digest of digests) {
    const content = files.get(digest) ?? (await resultOf(stored.get([visit, digest])));
    if (content) files.set(digest, content);
  }
}

/** @param {string} visit */
async function storeFiles(visit) {
  const [stored, visits, transaction] = await openStores();
  const missing = new Map(files);
  for (const [owner, digest] of /** @type {string[][]} */ (await resultOf(stored.getAllKeys()))) {
    const isWanted =
      owner === visit
        ? missing.delete(digest)
        : Date.now() - (await resultOf(visits.get(owner))) < ABANDONED_MS;
    if (isWanted) continue;
    stored.delete([owner, digest]);
    visits.delete(owner);
  }
  for (const [digest, content] of missing) stored.put(content, [visit, digest]);
  if (files.size) visits.put(Date.now(), visit);
  await completionOf(transaction);
}

/** @param {() => unknown} work */
async function succeeds(work) {
  try {
    await work();
    return true;
  } catch {
    return false;
  }
}

// A browser that refuses to store anything still has this after an outage.
/** @type {BackupCopy | null} */
let copy;

/** @param {boolean} mustAnswer */
async function exchange(mustAnswer) {
  const { message, send } = latest;
  const answer = (more = {}) => send("answer", { held: [...files.keys()], cannotStore: false, ...more });
  if (!copy) await succeeds(() => (copy = JSON.parse(sessionStorage.getItem(NAME) ?? "null")));

  if (copy && copy.visit !== message.visit) {
    const { visit, state, files: digests } = copy;
    await succeeds(() => loadFiles(visit, digests));
    return answer({ visit, state, contents: Object.fromEntries(files) });
  }
  if (message.asks) return answer();

  copy = { visit: message.visit, state: message.state, files: message.files };
  for (const [digest, content] of Object.entries(message.contents)) files.set(digest, content);
  for (const digest of files.keys()) if (!copy.files.includes(digest)) files.delete(digest);
  const cannotStore = !(await succeeds(async () => {
    // An old copy must not outlive a new one that finds no room.
    sessionStorage.removeItem(NAME);
    sessionStorage.setItem(NAME, JSON.stringify(copy));
    // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS.
    document.cookie = `${message.cookie}=1; path=/; SameSite=Strict`;
    await storeFiles(message.visit);
  }));
  const isUnknown = copy.files.some((digest) => files.has(digest) !== message.held.includes(digest));
  if (mustAnswer || isUnknown || cannotStore !== message.cannotStore) answer({ cannotStore });
}

function exchangeSoon(mustAnswer = false) {
  const run = () => exchange(mustAnswer);
  queue = queue.then(run, run);
}

/** After an outage the server may have lost the session. Find that out before the visitor's next click. */
function watchConnection() {
  const app = document.querySelector("[data-test-connection-state]");
  if (!app) return;
  const check = () => app.getAttribute("data-test-connection-state") === "CONNECTED" && exchangeSoon(true);
  new MutationObserver(check).observe(app, { attributeFilter: ["data-test-connection-state"] });
  document.addEventListener("visibilitychange", () => document.hidden || exchangeSoon());
}

/** @param {ComponentCall<string>} call */
export default function ({ data, setTriggerValue }) {
  if (!latest) watchConnection();
  if (data === latest?.data) {
    latest.send = setTriggerValue;
    return;
  }
  latest = { data, message: JSON.parse(data), send: setTriggerValue };
  exchangeSoon();
}
