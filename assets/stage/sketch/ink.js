// The strokes that Python has not confirmed yet. They outlive the panel, which each answer rebuilds.

export class Ink {
  #sent = [];
  #last = 0;
  /** The stroke under the hand: {pen, places}, where a null pen erases. */
  stroke = null;

  confirm(received) {
    this.#sent = this.#sent.filter(({ number }) => number > received);
    this.#last = Math.max(this.#last, received);
  }

  get unconfirmed() {
    return [...this.#sent];
  }

  begin(pen) {
    this.stroke = { pen, places: [] };
  }

  /** Returns all that Python has yet to hear, or null if the stroke changed nothing. */
  finish() {
    const { stroke } = this;
    this.stroke = null;
    if (!stroke?.places.length) return null;
    this.#sent.push({ number: ++this.#last, ...stroke });
    return this.unconfirmed;
  }

  /** Python's points with these strokes on top. An erased point keeps its slot, with a null x. */
  over(confirmed) {
    const [x, y, swatch] = [[...confirmed.x], [...confirmed.y], [...confirmed.swatch]];
    for (const { pen, places } of [...this.#sent, this.stroke].filter(Boolean)) {
      if (pen === null) {
        const erased = new Set(places.map(String));
        x.forEach((across, i) => erased.has(String([across, y[i]])) && (x[i] = null));
      } else {
        for (const [across, up] of places) (x.push(across), y.push(up), swatch.push(pen));
      }
    }
    return { x, y, swatch };
  }
}
