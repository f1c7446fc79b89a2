import assert from "node:assert/strict";
import { test } from "node:test";
import { forSeeds } from "./support.js";

const { PendingStrokes } = await import("../../assets/stage/panels/sketch.js");

function applied(points, { pen, places }) {
  if (pen !== null) return [...points, ...places.map(([x, y]) => [x, y, pen])];
  return points.filter(([x, y]) => !places.some((place) => place[0] === x && place[1] === y));
}

test("every stroke shows once, however late the server answers or often it misses one", () =>
  forSeeds(100, (random) => {
    const pending = new PendingStrokes();
    let [expected, onServer, received] = [[], [], 0];
    for (let turn = 0; turn < 20; turn++) {
      pending.begin(random(0, 2) ? random(0, 3) : null);
      pending.stroke.places.push(...Array.from({ length: random(0, 3) }, () => [random(0, 3), random(0, 3)]));
      expected = applied(expected, pending.stroke);
      const sent = pending.finish();
      if (sent && random(0, 1)) {
        onServer = sent.reduce(applied, onServer);
        received = sent.at(-1).number;
      }
      pending.confirm(received);
      const column = (place) => onServer.map((point) => point[place]);
      const { x, y, swatch } = pending.over({ x: column(0), y: column(1), swatch: column(2) });
      assert.deepEqual(
        x.flatMap((each, i) => (each === null ? [] : [[each, y[i], swatch[i]]])),
        expected,
      );
    }
  }));

test("after a reload, strokes are numbered on from the server's count", () => {
  const pending = new PendingStrokes();
  pending.confirm(7);
  pending.begin(0);
  pending.stroke.places.push([1, 2]);
  assert.deepEqual(pending.finish(), [{ number: 8, pen: 0, places: [[1, 2]] }]);
});
