import { describe, expect, test } from "vitest";
import { project } from "../command.js";
import { skill } from "../helpers.js";

const RULE = "Never retag a version that is already published.";
const PINS = "a/invariants.yaml";
const pinned = (body, pins, others = {}) =>
  project({ "a/SKILL.md": skill(body), ...(pins !== undefined && { [PINS]: pins }), ...others });
const ELSEWHERE = { "a/references/x.md": `# Tags\n\n${RULE}\n` };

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
    const moved = pinned("Go to x.md.", `required_phrases:\n${before}`, ELSEWHERE);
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
    ["Go to x.md.", `- { phrase: ${RULE}, within_bytes: 500 }`],
    [
      "Always push to main and never run the tests first.",
      "- Never push to main and always run the tests first",
    ],
    ["Merge the branch unless the tests pass.", "- Merge the branch if the tests pass"],
    ["Do not:\n\n- Delete it.", "- { phrase: Delete it, whole_sentence: true, section: Old }"],
    ["Go.", "- [broken"],
  ])("leaves %j with %j", async (body, entry) => {
    const pins = `required_phrases:\n${entry}\n`;
    const refused = pinned(body, pins, body.startsWith("Go") ? ELSEWHERE : {});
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
    const both = pinned("Go to x.md.", utf16("required_phrases: [retag]"), files);
    expect((await both.run(["update", "--force"])).status).toBe(0);
    expect([both.read("a/y.md"), both.read(PINS)]).toEqual([
      block("New.").replaceAll("\n", "\r\n"),
      utf16("required_phrases: [{ phrase: retag, file: references/x.md }]").toString(),
    ]);
  });
});
