// Streamlit's own words are English, and it has no setting for them. This swaps them for those of
// assets/locale/LANGUAGE/streamlit.toml. The server puts WORDS, by language, before it.

// Only these places are touched, so that a visitor's category called "Search" stays as it is.
const PLACES = `
  [data-testid="InputInstructions"], [data-testid="stNumberInputContainer"],
  [data-testid="stTooltipContent"], [data-testid="stTooltipErrorContent"],
  [data-testid="stStatusWidget"], [data-testid="stMainMenuPopover"], .rc-overflow-item-rest button,
  section[role="dialog"]:not(:has([data-testid="stVerticalBlock"])),
  [role="listbox"][data-empty], [data-key="__creatable__"],
  [data-testid="stToastViewButton"], [data-testid="stElementToolbar"], [data-testid="stCode"] button,
  [data-testid="stFileUploaderDropzoneInput"] + div, [data-testid="stFileChip"] [role="alert"],
  [data-testid="stDataFrameColumnMenu"] :is(button, [role="menuitem"]),
  [data-testid="stDataFrameColumnFormattingMenu"], [data-testid="stDataFrameStatisticsMetrics"] dt,
  [data-testid="stDataFrameColumnVisibilityMenu"] > div > label, .gdg-search-bar`;
const ATTRIBUTES = ["aria-label", "title"];

/**
 * A sentence is found anywhere in a text, a lead-in such as "Error:" at its start, and a label as all of it.
 * @param {string} english
 */
function patternOf(english) {
  const body = english.replace(/[.*+?^$()|[\]\\]/g, "\\$&").replace(/\{(\w+)\}/g, "(?<$1>[-+\\d.,e]+\\w*)");
  if (/[.?]$/.test(english)) return new RegExp(body);
  return new RegExp(english.endsWith(":") ? `^${body} ?` : `^${body}$`);
}

/** @param {Record<string, string>} words @returns {[RegExp, string][]} */
const rulesOf = (words) =>
  Object.entries(words).map(([english, own]) => [patternOf(english), own.replace(/\{(\w+)\}/g, "$$<$1>")]);
const RULES = new Map(Object.entries(WORDS).map(([language, words]) => [language, rulesOf(words)]));

// What Streamlit wrote in each text or attribute, and what we did, for when the language changes back.
/** @type {WeakMap<Node, {english: string, own: string}>} */
const written = new WeakMap();

/** @param {Node} node @param {[RegExp, string][]} rules */
function translate(node, rules) {
  const before = written.get(node);
  const english = before?.own === node.nodeValue ? before.english : (node.nodeValue ?? "");
  const own = rules.reduce((text, [pattern, replacement]) => text.replace(pattern, replacement), english);
  written.set(node, { english, own });
  // Changing the node's value, and never the node, leaves Streamlit's hold on it intact.
  if (node.nodeValue !== own) node.nodeValue = own;
}

/** @param {Element} element @returns {Generator<Node>} */
function* wordsIn(element) {
  yield* ATTRIBUTES.map((name) => element.getAttributeNode(name)).filter((attribute) => attribute !== null);
  for (const child of element.childNodes) {
    if (child.nodeType === Node.TEXT_NODE) yield child;
    else if (child instanceof Element) yield* wordsIn(child);
  }
}

function translatePage() {
  const rules = RULES.get(document.documentElement.lang) ?? [];
  for (const place of document.querySelectorAll(PLACES))
    for (const node of wordsIn(place)) translate(node, rules);
}

/** @param {MutationRecord} record */
const isInPicture = ({ target }) =>
  (target.parentElement ?? /** @type {Element} */ (target)).closest?.(".dt-stage");
const changes = new MutationObserver((records) => records.every(isInPicture) || translatePage());

// An English page is not watched at all.
new MutationObserver(() => {
  changes.disconnect();
  translatePage();
  if (RULES.has(document.documentElement.lang))
    changes.observe(document.body, {
      subtree: true,
      childList: true,
      characterData: true,
      attributeFilter: ATTRIBUTES,
    });
}).observe(document.documentElement, { attributeFilter: ["lang"] });
