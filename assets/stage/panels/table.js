// A sortable table. Only the rows in view exist, so thousands cost no more than twenty.

import { clamp, html, set } from "../dom.js";
import { isLive } from "../live.js";

const ROW_PX = 26;
const SPARE_ROWS = 4;
const SHORT_TABLE = 8;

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
  let [chosen, rowHeight, viewHeight] = [-1, ROW_PX, 0];

  const heads = columns.map((column, i) =>
    html(
      "th",
      { scope: "col", class: column.order ? "dt-number" : null },
      html("button", { type: "button", onclick: () => sortBy(i) }, column.title),
    ),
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
  body.append(scroller);

  /** @param {number} column */
  function sortBy(column) {
    sort = { column, descending: sort.column === column ? !sort.descending : Boolean(columns[column].order) };
    choices.set("sort", `${column}_${sort.descending ? "down" : "up"}`);
    arrange();
    scroller.scrollTop = 0;
    draw();
  }

  function arrange() {
    order = cells[0].map((_, row) => row);
    for (const [i, head] of heads.entries())
      set(head, { "aria-sort": i === sort.column && (sort.descending ? "descending" : "ascending") });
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
    const top = order.indexOf(chosen) * rowHeight;
    scroller.scrollTop = clamp(scroller.scrollTop, top + 3 * rowHeight - viewHeight, top);
  }

  /** @param {number} row @param {Set<number>} strong */
  function tableRow(row, strong) {
    const attributes = {
      "data-row": row,
      "aria-current": row === chosen && "true",
      class: strong.has(row) ? "dt-strong" : null,
    };
    return html(
      "tr",
      attributes,
      ...columns.map((column, i) => html("td", { class: column.order ? "dt-number" : null }, cells[i][row])),
    );
  }

  function draw() {
    const first = Math.max(0, Math.floor(scroller.scrollTop / rowHeight) - SPARE_ROWS);
    const last = Math.min(order.length, first + Math.ceil(viewHeight / rowHeight) + 2 * SPARE_ROWS);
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
      [rowHeight, viewHeight] = [
        Math.round(ROW_PX * stage.scale),
        stretch(spec) ? height : 4 * ROW_PX * SHORT_TABLE,
      ];
      table.style.setProperty("--dt-row", `${rowHeight}px`);
    },
    show(step) {
      const now = columns.map((column) => stage.at(column.cells));
      if (now.some((column, i) => column !== cells[i])) {
        cells = now;
        // Columns keep the width of their longest cell, whichever rows are in view.
        for (const [i, column] of cells.entries())
          heads[i].style.width = `${column.reduce((most, cell) => Math.max(most, cell.length), 0) + 2}ch`;
        arrange();
        draw(); // gives the table its height, which scrolling needs
      }
      if (spec.row_steps && spec.row_steps[chosen] !== step) chosen = spec.row_steps.indexOf(step);
      reveal();
      draw();
    },
  };
}
