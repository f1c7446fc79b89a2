// A sortable table. Only the rows in view exist, so thousands cost no more than twenty.

import { clamp, html, icon, set } from "../dom.js";
import { isLive } from "../live.js";
import { ColumnFitter } from "../table/columns.js";

const ROW_PX = 26;
const SPARE_ROWS = 4;
const SHORT_TABLE = 8;
const COUNTER_PX = 18;

/** A short table takes only the height of its rows. @param {TableSpec} spec */
export function stretch({ columns: [{ cells }], height }) {
  return (
    Boolean(height) || (isLive(cells) ? cells.$steps : [cells]).some((column) => column.length > SHORT_TABLE)
  );
}

/** @param {PanelFrame} frame @param {TableSpec} spec @param {Stage} stage @returns {Panel} */
export function create({ body, choices }, spec, stage) {
  const { columns } = spec;
  const choosable = Boolean(spec.row_steps || (spec.event && stage.isHeard));
  const [sorted, direction] = choices.get("sort").split("_");
  let sort = {
    column: direction && +sorted < columns.length ? +sorted : null,
    descending: direction === "down",
  };
  /** @type {number[]} */
  let order = [];
  /** @type {string[][]} */
  let cells = [];
  let [chosen, rowHeight, rowsInView] = [-1, ROW_PX, 0];
  let room = { height: 0, isFitted: false };

  const heads = columns.map((column, i) =>
    html("th", { scope: "col" }, html("button", { type: "button", onclick: () => sortBy(i) }, column.title)),
  );
  const rows = html("tbody", {
    onclick: ({ target }) => choose(target.closest("[data-row]")?.getAttribute("data-row")),
  });
  const table = html("table", {}, html("thead", {}, html("tr", {}, ...heads)), rows);
  const scroller = html(
    "div",
    { class: "dt-scroller", tabindex: 0, role: "group", "data-focus": "table", onscroll: draw, onkeydown },
    table,
  );
  set(scroller, { "aria-label": stage.text(spec.title) || stage.text(spec.alt) || null });
  table.classList.toggle("dt-choosable", choosable);
  const fitter = new ColumnFitter(table, columns);
  // Only whole rows show, so this tells that there are more.
  const counter = html("div", { class: "dt-counter", "aria-hidden": "true" });
  body.append(scroller, counter);

  /** @param {number} column */
  function sortBy(column) {
    sort = { column, descending: sort.column === column ? !sort.descending : Boolean(columns[column].order) };
    choices.set("sort", `${column}_${sort.descending ? "down" : "up"}`);
    arrange();
    fit();
    scroller.scrollTop = 0;
    draw();
  }

  function arrange() {
    order = cells[0].map((_, row) => row);
    for (const [i, head] of heads.entries()) {
      const way = i === sort.column && (sort.descending ? "descending" : "ascending");
      set(head, { "aria-sort": way });
      head.firstElementChild?.replaceChildren(columns[i].title, way ? icon(way) : "");
    }
    if (sort.column === null) return;
    const [numbers, words] = [stage.at(columns[sort.column].order), cells[sort.column]];
    const sign = sort.descending ? -1 : 1;
    const collator = new Intl.Collator(undefined, { numeric: true });
    if (!numbers) order.sort((a, b) => sign * collator.compare(words[a], words[b]));
    // Blanks come last either way.
    else
      order.sort(
        (a, b) =>
          +(numbers[a] === null) - +(numbers[b] === null) || sign * ((numbers[a] ?? 0) - (numbers[b] ?? 0)),
      );
  }

  /** @param {string | number | null | undefined} place */
  function choose(place) {
    if (place == null || !choosable) return;
    chosen = Number(place);
    const step = spec.row_steps?.[chosen];
    if (step != null) stage.goTo(step);
    if (spec.event) stage.emit(spec.event, chosen);
    reveal();
    draw();
  }

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    const move = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!move || !choosable) return;
    event.preventDefault();
    choose(order[clamp(order.indexOf(chosen) + move, 0, order.length - 1)]);
  }

  function reveal() {
    if (chosen < 0) return;
    const place = order.indexOf(chosen);
    const first = clamp(Math.round(scroller.scrollTop / rowHeight), place + 2 - rowsInView, place);
    scroller.scrollTop = Math.min(first, place) * rowHeight;
  }

  /** Fit the columns to the panel's width, and a whole number of rows to its height. */
  function fit() {
    const { scrollTop } = scroller;
    table.style.setProperty("--dt-row", `${Math.round(ROW_PX * stage.scale)}px`);
    const scrollbar = scroller.offsetWidth - scroller.clientWidth;
    rowHeight = fitter.fit(cells, body.clientWidth - scrollbar) || ROW_PX;
    rowsInView = order.length;
    if (stretch(spec)) {
      table.style.setProperty("--dt-row", `${rowHeight}px`);
      const head = table.rows[0].offsetHeight;
      const whole = head + order.length * rowHeight;
      // In a phone's column there is room for a panel to grow.
      if (whole > room.height && stage.isNarrow && order.length <= SHORT_TABLE)
        body.style.minHeight = `${whole}px`;
      else if (whole > room.height)
        rowsInView = Math.max(1, Math.floor((room.height - head - COUNTER_PX * stage.scale) / rowHeight));
      scroller.style.maxHeight = rowsInView < order.length ? `${head + rowsInView * rowHeight}px` : "";
    }
    room.isFitted = true;
    draw(); // gives the table its height, which scrolling needs
    scroller.scrollTop = scrollTop;
  }

  /** @param {number} row @param {Set<number>} strong */
  function tableRow(row, strong) {
    return fitter.row(
      cells.map((column) => column[row]),
      { "data-row": row, "aria-current": row === chosen && "true", class: strong.has(row) && "dt-strong" },
    );
  }

  function draw() {
    const top = Math.round(scroller.scrollTop / rowHeight);
    const first = Math.max(0, top - SPARE_ROWS);
    const last = Math.min(order.length, top + rowsInView + SPARE_ROWS);
    counter.textContent =
      rowsInView < order.length
        ? `${top + 1}–${Math.min(top + rowsInView, order.length)} / ${order.length}`
        : "";
    /** @param {number} count */
    const spacer = (count) => html("tr", { "aria-hidden": "true", style: `height:${count * rowHeight}px` });
    const strong = new Set(stage.at(spec.strong));
    rows.replaceChildren(
      spacer(first),
      ...order.slice(first, last).map((row) => tableRow(row, strong)),
      spacer(order.length - last),
    );
  }

  return {
    resize(_width, height) {
      room = { height, isFitted: false };
    },
    show(step) {
      const now = columns.map((column) => stage.at(column.cells));
      if (now.some((column, i) => column !== cells[i])) {
        cells = now;
        arrange();
        room.isFitted = false;
      }
      if (!room.isFitted) fit();
      if (spec.row_steps && spec.row_steps[chosen] !== step) chosen = spec.row_steps.indexOf(step);
      reveal();
      draw();
    },
  };
}
