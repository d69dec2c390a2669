import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { project } from "../command.js";
import { lintSkill, skill } from "../helpers.js";

const RULE = "Never retag a version that is already published.";
const PINS = "a/invariants.yaml";
const pinned = (body, pins, others = {}) =>
  project({ "a/SKILL.md": skill(body), ...(pins !== undefined && { [PINS]: pins }), ...others });
const isSubsequence = (part, whole) =>
  [...whole].reduce((at, character) => at + Number(character === [...part][at]), 0) ===
  [...part].length;

describe("properties", () => {
  const sentence = fc.constantFrom(
    RULE,
    "Stop.",
    "You **must** ask: it is #1.",
    "Do not run `a: [b]`, e.g. 'x'.",
    "Always see [it](https://x.example)!",
    "Go on.",
    'Refuse "種" \\* 🌱.',
    `Never ${"wait very long, ".repeat(9)}ever.`,
  );
  const body = fc
    .array(
      fc.tuple(sentence, fc.constantFrom(" ", "\n", "\n\n", "\n\n- ", "\n\n## Part\n\n", "\n\n> ")),
      { minLength: 1, maxLength: 6 },
    )
    .map((parts) => `${parts.flat().join("")}End.`);
  const layout = fc.constantFrom(
    undefined,
    "",
    "# only a comment",
    "# one\nrequired_phrases: # two\n",
    "required_phrases:\n- End # one\n# two\nforbidden_phrases: [zz] # three",
    "---\n  required_phrases:\n    - phrase: >\n        End\n      # one\n...\n",
    "required_phrases: [End, Stop] # one\nbudget:\n  max_tokens: 900\n",
    '{\n  "required_phrases": [\n    "End"\n  ]\n}',
    "{}",
  );
  const crlf = (text, isOn) => (isOn ? text?.replaceAll("\n", "\r\n") : text);

  test("init only adds, reaches full coverage, passes, and changes nothing the second time", async () => {
    await fc.assert(
      fc.asyncProperty(body, layout, fc.boolean(), async (text, pins, isCrlf) => {
        const files = pinned(`${text} Stop.`, crlf(pins, isCrlf));
        expect(await files.run(["init"])).toMatchObject({ status: 0, stderr: "" });
        const first = files.read(PINS);
        expect(isSubsequence(crlf(pins, isCrlf) ?? "", first)).toBe(true);
        expect([await files.found(), (await files.json(["coverage"])).skills[0].unpinned]).toEqual([
          [],
          [],
        ]);
        await files.run(["init"]);
        expect(files.read(PINS)).toBe(first);
      }),
      { seed: 5, numRuns: 60 },
    );
  });

  test("update follows a move, loses no entry or comment, and changes nothing the second time", async () => {
    await fc.assert(
      fc.asyncProperty(body, layout, fc.boolean(), async (text, pins, isCrlf) => {
        const files = pinned(`${text} Stop.`, crlf(pins, isCrlf));
        await files.run(["init"]);
        const before = files.read(PINS);
        expect(
          (
            await files
              .write({ "a/SKILL.md": skill("Read x.md."), "a/x.md": `${text} Stop.` })
              .run(["update"])
          ).status,
        ).toBe(0);
        const after = files.read(PINS);
        const phrases = (yaml) =>
          parse(yaml).required_phrases.map((entry) => entry.phrase ?? entry.sentence ?? entry);
        expect([isSubsequence(before, after), phrases(after)]).toEqual([true, phrases(before)]);
        await files.run(["update"]);
        expect(files.read(PINS)).toBe(after);
      }),
      { seed: 6, numRuns: 40 },
    );
  });

  test("coverage agrees with really deleting each guard", async () => {
    const guards = [
      "Never retag.",
      "Always sign it.",
      "Stop when it fails.",
      "You must sign the notes.",
    ];
    const pins = fc.record({
      required_phrases: fc.subarray([
        "retag",
        "sign",
        { phrase: "sign", count: 2 },
        { pattern: "it\\. Stop" },
        { any_of: ["retag", "notes"] },
        { phrase: "Go", between: ["Go", "must"] },
      ]),
      required_conditions: fc.subarray([{ when: "fail", then: "stop" }]),
      order: fc.subarray([["Never", "Always"]]),
    });
    await fc.assert(
      fc.asyncProperty(pins, async (entries) => {
        const text = `Go. ${guards.join(" ")}`;
        const deletable = [];
        for (const guard of guards)
          if ((await lintSkill(text.replace(guard, ""), entries)).length === 0)
            deletable.push(guard);
        const [coverage] = (await pinned(text, entries).json(["coverage"])).skills;
        expect([coverage.guards, coverage.unpinned.map((guard) => guard.text)]).toEqual([
          4,
          deletable,
        ]);
      }),
      { seed: 7, numRuns: 40 },
    );
  });
});
