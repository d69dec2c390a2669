import fc from "fast-check";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { project } from "../command.js";
import { skill } from "../helpers.js";

const RULE = "Never retag a version that is already published.";
const [MAIN, PINS] = ["a/SKILL.md", "a/invariants.yaml"];
const edited = (before, after, entries, others = {}) =>
  project({ [MAIN]: skill(before), [PINS]: { required_phrases: entries }, ...others })
    .commit()
    .write({ [MAIN]: skill(after) });
const fates = async (files, ...args) =>
  (await files.json(["check", ...args])).findings.flatMap(({ fate }) => fate ?? []);

test("a copy that the base had is no move", async () => {
  const files = edited(`Read x.md. ${RULE}`, "Read x.md.", [RULE], { "a/x.md": RULE });
  expect(await fates(files)).toEqual(["moved"]);
  expect(await fates(files, "--base", "HEAD")).toEqual(["gone"]);
});

test("a neighbour that the base had is no rewording", async () => {
  const neighbour = RULE.replace("retag", "rebuild");
  const files = edited(`${RULE} ${neighbour}`, neighbour, [{ sentence: RULE }]);
  expect(await fates(files, "--base", "HEAD")).toEqual(["gone"]);
});

test("a sentence becomes what diff pairs it with, however its words were shuffled", async () => {
  const now = "A version that is already published is one that you never retag.";
  const files = edited(RULE, now, [{ sentence: RULE }]);
  expect(await fates(files, "--base", "HEAD")).toEqual(["reworded"]);
  expect((await files.run(["diff", "--base", "HEAD", "--format", "json"])).stdout).toContain(now);
});

test("a phrase that runs over two sentences is found again", async () => {
  const text = "Stop the queue at once. Then drain the workers.";
  const phrase = "the queue at once. Then drain the workers";
  const files = edited(text, text.replace("drain", "empty"), [{ id: "q", phrase }]);
  expect(await fates(files)).toEqual(["reworded"]);
  await files.run(["update", "--accept", "q"]);
  expect(parse(files.read(PINS)).required_phrases[0].phrase).toBe(phrase.replace("drain", "empty"));
});

test("update shows a sentence that was split, and leaves its entry", async () => {
  const sentence = "Sign the archive with the team key, and upload the checksum to the mirror.";
  const files = edited(sentence, sentence.replace(", and u", ". U"), [{ id: "s", sentence }]);
  const { status, stdout } = await files.run(["update", "--accept", "s"]);
  expect([status, stdout]).toEqual([1, expect.stringContaining("it was split")]);
});

test("among like rules in any order, each pin follows its own or none", async () => {
  const things = ["ledger", "roster", "catalog", "manifest", "journal"];
  const ruleOn = (thing, verb = "archive") => `Always ${verb} the ${thing} and its ${thing} keys.`;
  const entries = things.map((id) => ({ id, sentence: ruleOn(id) }));
  await fc.assert(
    fc.asyncProperty(fc.shuffledSubarray(things), async (kept) => {
      const files = edited(
        things.map((thing) => ruleOn(thing)).join("\n\n"),
        kept.map((thing) => ruleOn(thing, "store")).join("\n\n"),
        entries,
      );
      await files.run(["update", ...things.flatMap((id) => ["--accept", id])]);
      expect(parse(files.read(PINS)).required_phrases).toEqual(
        things.map((id) => ({ id, sentence: ruleOn(id, kept.includes(id) ? "store" : "archive") })),
      );
    }),
    { seed: 19, numRuns: 6 },
  );
});
