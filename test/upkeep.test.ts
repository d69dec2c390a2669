import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { project } from "./command.js";
import { lintSkill, skill } from "./helpers.js";

const RULE = "Never retag a version that is already published.";
const PINS = "a/invariants.yaml";
const pinned = (body, pins, others = {}) =>
  project({ "a/SKILL.md": skill(body), ...(pins !== undefined && { [PINS]: pins }), ...others });
const ELSEWHERE = { "a/references/x.md": `# Tags\n\n${RULE}\n` };
const isSubsequence = (part, whole) =>
  [...whole].reduce((at, character) => at + Number(character === [...part][at]), 0) ===
  [...part].length;

test.each([
  ["Go.", { "references/x.md": RULE }, "moved"],
  ["Never retag a release that is already published.", {}, "reworded"],
  ["Never water a plant that is already wet.", {}, "gone"],
  [`<!-- ${RULE} -->`, {}, "gone"],
])("fate of %j", async (body, others, fate) => {
  expect(await lintSkill(body, { required_phrases: [RULE] }, others)).toMatchObject([{ fate }]);
});

describe("update", () => {
  test.each([
    [`  - ${RULE} # keep\n`, `  - phrase: ${RULE} # keep\n    file: references/x.md\n`],
    [
      "  - Never retag\n    a version\n",
      "  - phrase: Never retag\n          a version\n    file: references/x.md\n",
    ],
    ["  [Go, 'Never retag']\n", "  [Go, { phrase: 'Never retag', file: references/x.md }]\n"],
    [
      "  - phrase: retag\n    file:\n      - a.md # one\n      - b.md\n",
      "  - phrase: retag\n    file:\n      # one\n      - references/x.md\n",
    ],
    ["  - { phrase: Go, section: Old }\n", "  - { phrase: Go }\n"],
    ["  - { pattern: retag }\n", "  - { pattern: retag, file: references/x.md }\n"],
    [
      "  - section: Old # was\n    phrase: retag\n    file: 'gone.md'\n",
      "  - section: Tags # was\n    phrase: retag\n    file: 'references/x.md'\n",
    ],
  ])("repoints %j", async (before, after) => {
    const moved = pinned("Go.", `required_phrases:\n${before}`, ELSEWHERE);
    expect([(await moved.run(["update"])).status, moved.read(PINS)]).toEqual([
      0,
      `required_phrases:\n${after}`,
    ]);
  });

  test("takes a rewording only when told, in the entry's own quotes", async () => {
    const pins = `required_phrases:\n  - id: tag\n    phrase: "${RULE}"\n`;
    const reworded = pinned(RULE.replace("version", "release"), pins);
    expect([(await reworded.run(["update"])).status, reworded.read(PINS)]).toEqual([1, pins]);
    expect((await reworded.run(["update", "--accept", "tog"])).status).toBe(2);
    expect([
      (await reworded.run(["update", "--accept", "tag"])).status,
      reworded.read(PINS),
    ]).toEqual([0, pins.replace("version", "release")]);
  });

  test.each([
    [RULE.replace("Never", "Always"), `- ${RULE}`],
    ["Never retag the old version today.", "- Retag the old version today"],
    ["Go.", `- { phrase: ${RULE}, within_bytes: 500 }`],
    [
      "Always push to main and never run the tests first.",
      "- Never push to main and always run the tests first",
    ],
    ["Merge the branch unless the tests pass.", "- Merge the branch if the tests pass"],
    ["Do not:\n\n- Delete it.", "- { phrase: Delete it, whole_sentence: true, section: Old }"],
    ["Go.", "- [broken"],
  ])("leaves %j with %j", async (body, entry) => {
    const pins = `required_phrases:\n${entry}\n`;
    const refused = pinned(body, pins, body === "Go." ? ELSEWHERE : {});
    expect([(await refused.run(["update", "--accept", "2"])).status, refused.read(PINS)]).toEqual([
      1,
      pins,
    ]);
  });

  test("keeps UTF-16, and refreshes a shared block in the copy's line endings", async () => {
    const block = (text) => `<!-- b:start -->\n${text}\n<!-- b:end -->\n`;
    const utf16 = (text) => Buffer.from(`\uFEFF${text}`, "utf16le");
    const files = {
      "skillpin.yaml": { shared_blocks: { b: "b.md" } },
      "b.md": block("New."),
      "a/y.md": block("Old.").replaceAll("\n", "\r\n"),
      ...ELSEWHERE,
    };
    const both = pinned("Go.", utf16("required_phrases: [retag]"), files);
    expect((await both.run(["update"])).status).toBe(0);
    expect([both.read("a/y.md"), both.read(PINS)]).toEqual([
      block("New.").replaceAll("\n", "\r\n"),
      utf16("required_phrases: [{ phrase: retag, file: references/x.md }]").toString(),
    ]);
  });
});

test("init writes a file for review", async () => {
  const fresh = pinned(
    `## Tags\n\n**Never** retag. Go on. Never retag.\n\n## Input\n\nDo not:\n\n- post in #general: it is loud\n\nThe stop condition is simple.`,
  );
  await fresh.run(["init"]);
  expect(fresh.read(PINS)).toMatchInlineSnapshot(`
    "# yaml-language-server: $schema=../node_modules/skillpin/invariants.schema.json
    version: 1

    budget: { max_bytes: 8000 }

    required_phrases:
      # Tags
      - phrase: Never retag.
        whole_sentence: true
        count: 2

      # Input
      - phrase: 'Do not:'
        whole_sentence: true
      - phrase: 'post in #general: it is loud'
        whole_sentence: true
    "
  `);
});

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
              .write({ "a/SKILL.md": skill("Moved."), "a/x.md": `${text} Stop.` })
              .run(["update"])
          ).status,
        ).toBe(0);
        const after = files.read(PINS);
        const phrases = (yaml) =>
          parse(yaml).required_phrases.map((entry) => entry.phrase ?? entry);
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
