// Fit a table's columns into its panel, so that none is cut off. The classes are in styles/readouts.css.

import { html } from "../dom.js";

// From roomy to narrow: titles wrap; words get smaller and wrap too; each row takes several lines.
const FITS = ["roomy", "tight", "wrapped", "stacked"];
// In a stacked row, a column with longer cells has a line to itself.
const LONG_CELL = 16;

export class ColumnFitter {
  #fit = 0;
  #width = 0;

  /** @param {HTMLTableElement} table @param {TableColumn[]} columns */
  constructor(table, columns) {
    this.table = table;
    this.columns = columns;
    this.classes = columns.map(() => "");
  }

  /**
   * Empties the table's body, and returns the height that its longest cells need in a row.
   * @param {string[][]} cells @param {number} width
   */
  fit(cells, width) {
    const { table, columns } = this;
    const heads = [...table.rows[0].cells];
    const longest = cells.map((column) => column.reduce((a, b) => (b.length > a.length ? b : a), ""));
    this.classes = columns.map(({ order }, i) =>
      [order && "dt-number", longest[i].length > LONG_CELL && "dt-long"].filter(Boolean).join(" "),
    );
    const sample = this.row(longest, { class: "dt-strong" });
    table.tBodies[0].replaceChildren(sample);
    // Under a drag the table may get narrower, but does not go to and fro.
    if (width !== this.#width) [this.#fit, this.#width] = [0, width];
    for (; ; this.#fit++) {
      table.dataset.fit = FITS[this.#fit];
      for (const [i, head] of heads.entries()) {
        head.className = this.classes[i];
        // Columns keep the width of their longest cell, whichever rows are in view.
        head.style.width = this.#fit ? "" : `${longest[i].length + 2}ch`;
      }
      if (!width || table.offsetWidth <= width || this.#fit === FITS.length - 1) break;
    }
    if (this.#fit && FITS[this.#fit] !== "stacked") {
      const widths = heads.map((head) => head.getBoundingClientRect().width);
      for (const [i, head] of heads.entries()) head.style.width = `${widths[i]}px`;
    }
    const height = Math.ceil(sample.getBoundingClientRect().height - 0.1);
    sample.remove();
    return height;
  }

  /** @param {string[]} texts @param {Attributes} attributes */
  row(texts, attributes) {
    return html(
      "tr",
      attributes,
      ...texts.map((text, i) => html("td", { class: this.classes[i] || null }, text)),
    );
  }
}
