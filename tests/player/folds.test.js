import assert from "node:assert/strict";
import { test } from "node:test";
import { noFolds, readFolds, shapeOf, writeFolds } from "../../assets/stage/tree/folds.js";
import { forSeeds, randomDrawing } from "./support.js";

test("folds come back from their text, which is spelled as Python expects", () =>
  forSeeds(200, (random) => {
    const nodes = () => new Set(Array.from({ length: random(0, 12) }, () => random(0, 4000)));
    const folds = { opened: nodes(), closed: nodes(), whole: random(0, 1) === 1 };
    const shape = shapeOf(randomDrawing(random, random(0, 200)));
    const text = writeFolds(folds, shape);
    assert.match(text, /^(([0-9a-f]+_){3}[01])?$/);
    assert.deepEqual(readFolds(text, shape), folds);
  }));

test("a link's spelling stays the same", () => {
  // The checksum is (1 × 31 + 2) × 31 + 2 = 0x401, and nodes 0 and 4 are the bits 0x11.
  const folds = { opened: new Set([0, 4]), closed: new Set([1]), whole: true };
  assert.equal(writeFolds(folds, shapeOf({ parent: [-1, 0, 0] })), "401_11_2_1");
  assert.equal(writeFolds(noFolds(), "401"), "");
});

test("folds made for a tree of another shape are dropped", () =>
  forSeeds(200, (random) => {
    const [one, other] = [randomDrawing(random, 5), randomDrawing(random, 5)];
    const read = readFolds(writeFolds(noFolds(true), shapeOf(one)), shapeOf(other));
    assert.deepEqual(read, noFolds(String(one.parent) === String(other.parent)));
  }));
