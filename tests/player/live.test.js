import assert from "node:assert/strict";
import { test } from "node:test";
import { forSeeds } from "./support.js";

const { at, markup } = await import("../../assets/stage/live.js");

const stage = (changes) => ({ step: 0, isHeard: true, link: () => ({ probe: null }), ...changes });
const text = ($html, fields) => ({ $html, fields });

test("a value sent once for its repeats reads as the full list does", () =>
  forSeeds(50, (random) => {
    const values = Array.from({ length: random(1, 20) }, () => random(0, 4));
    const $steps = [...new Set(values)];
    const index = values.map((value) => $steps.indexOf(value));
    for (const live of [
      { $steps, index },
      { $steps: values, index: null },
    ])
      assert.deepEqual(
        values.map((_, step) => at(live, step)),
        values,
      );
  }));

test("any other value is the same at every step", () => {
  for (const value of [null, 0, "", "$steps", [1, 2], { x: 1 }]) assert.equal(at(value, 1), value);
});

test("a field's text can be read back, and is never markup or another field", () =>
  forSeeds(200, (random) => {
    const pieces = ["<", ">", "&", '"', "'", "&lt;", "$&", "{other}", "树", "b"];
    const name = Array.from({ length: random(0, 12) }, () => pieces[random(0, pieces.length - 1)]).join("");
    const [, filled] = markup(text("<b>{name}</b>", { name, other: "no" }), stage()).match(/^<b>(.*)<\/b>$/);
    assert.doesNotMatch(filled, /[<>"']/);
    const characters = { lt: "<", gt: ">", amp: "&", quot: '"', "#39": "'" };
    assert.equal(
      filled.replace(/&(#?\w+);/g, (_, entity) => characters[entity]),
      name,
    );
  }));

test("templates and fields follow the step, and unknown fields stay", () => {
  const perStep = (...$steps) => ({ $steps, index: null });
  const words = text(perStep("{n}", "<i>{n}</i> {constructor}"), { n: perStep("one", text("<br>", {})) });
  assert.equal(markup(words, stage()), "one");
  assert.equal(markup(words, stage({ step: 1 })), "<i><br></i> {constructor}");
});

test("words follow the probe of their own link", () => {
  const words = { $probe: ["root", "a < b"], link: "left" };
  assert.equal(markup(words, stage({ link: (name) => ({ probe: name === "left" ? 1 : 0 }) })), "a &lt; b");
  assert.equal(markup(words, stage()), "");
});

test("an invitation is made only where Python can hear", () => {
  const words = { $invitation: "Click a leaf.", otherwise: "A tree." };
  assert.equal(markup(words, stage()), "Click a leaf.");
  assert.equal(markup(words, stage({ isHeard: false })), "A tree.");
});
