import { expect, test } from "vitest";
import { project } from "../command.js";
import { skill } from "../helpers.js";

const RULE = "Never retag a version that is already published.";
const LOSSES = [
  "is no longer stated",
  "has been turned round",
  "has a different condition",
  "has lost a part",
  "has lost its force",
  "is not in force",
  "nothing leads to",
];
const [GONE, TURNED, ABSOLUTE, CUT, SOFTENED, INACTIVE, UNREACHABLE] = LOSSES;

async function losses(before: string, after: string, others = {}): Promise<string[]> {
  const { findings } = await project({ "a/SKILL.md": skill(`Start here.\n\n${before}`) })
    .commit()
    .write({ "a/SKILL.md": skill(`Start here.\n\n${after}`), ...others })
    .json(["--base", "main"]);
  return findings
    .filter(({ rule }) => rule === "removed-guard")
    .map(({ message }) => LOSSES.find((loss) => message.includes(loss)));
}

test.each([
  [RULE, "", GONE],
  [RULE, `<!-- ${RULE} -->`, INACTIVE],
  [RULE, `~~${RULE}~~`, INACTIVE],
  [RULE, `\`\`\`text\n${RULE}\n\`\`\``, INACTIVE],
  ["You must sign the archive.", "You may sign the archive.", SOFTENED],
  ["Never push to main. Never push to dev.", "Never push to dev.", GONE],
  ["Never push to main. Never push to dev.", "Do not push to dev.", GONE],
  [
    "Never force a signed release tag onto main. Never force a signed release tag onto dev.",
    "Never force a signed release tag onto dev.",
    GONE,
  ],
  [RULE, "Retag a version that is already published.", TURNED],
  ["You must sign the archive.", "You must not sign the archive.", TURNED],
  ["If the lock is not free, do not deploy.", "If the lock is not free, deploy.", TURNED],
  ["Do not:\n\n- squash the history", "Do:\n\n- squash the history", TURNED],
  [RULE, "Never retag a version.", ABSOLUTE],
  ["**Never:** squash the history.", "**Always:** squash the history.", TURNED],
  ["**MUST:** The agent must not push to main.", "**MUST:** The agent must push to main.", TURNED],
  ["Do not: squash the history.", "Squash the history.", TURNED],
  ["Never: retag a version that is already published.", "Never: retag a version.", ABSOLUTE],
  ["If the cache is stale, stop the import.", "Stop the import.", ABSOLUTE],
  [
    "If the mirror is down, use the cache — never guess a checksum.",
    "Use the cache — never guess a checksum.",
    ABSOLUTE,
  ],
  ["Never use a port the proxy cannot reach.", "Always use a port the proxy cannot reach.", TURNED],
  [
    "Upload the nightly archive to the bucket; never overwrite checksums.",
    "Upload the nightly archive to the bucket.",
    CUT,
  ],
  ["Do not merge without a second review.", "Do not merge.", ABSOLUTE],
])("reports %j becoming %j", async (before, after, loss) => {
  expect(await losses(before, after)).toEqual([loss]);
});

test.each([
  [RULE, "**Never** retag a version\nthat is already published."],
  [RULE, "Do not retag a release that is already published."],
  [RULE, "A published version must never be retagged."],
  [RULE, `## ${RULE}`],
  [RULE, "**Never:** retag a version that is already published."],
  [`${RULE}\n\n${RULE}`, RULE],
  [RULE, "Never:\n\n- retag a version that is already published"],
  [`${RULE} Do not retag a published version.`, RULE],
  ["If the cache is stale, stop the import.", "Stop the import when the cache is stale."],
  [
    "A guessed bucket name fails the nightly upload — always copy it verbatim.",
    "Use the exact spelling, as a guessed bucket name fails the nightly upload.",
  ],
  ["Do not merge until the checks pass.", "Merge only when the checks pass."],
  ["Never push to main. Never push to dev.", "Never push to main or dev."],
  [
    "Never print tokens, because the logs are kept for a year and anyone can read them.",
    "Never print tokens.",
  ],
  ["Never commit secrets (for example cloud keys, cookies or passwords).", "Never commit secrets."],
  ["Do not:\n\n- squash the history", "## Never\n\n- squash the history"],
  ["Do not:\n\n- squash the history", "Never squash the history."],
  [RULE, "Avoid retagging a version that is already published."],
  [RULE, "A version may already be published. If so, never retag it."],
  ["Decide whether to wait, retry, or stop.", ""],
  ["Do not:\n\n- squash the history", "Avoid:\n\n- squash the history"],
])("accepts %j becoming %j", async (before, after) => {
  expect(await losses(before, after)).toEqual([]);
});

test("accepts a move to another file, if something leads to it", async () => {
  const moved = { "a/references/tags.md": RULE };
  expect(await losses(RULE, "Read `references/tags.md`.", moved)).toEqual([]);
  expect(await losses(RULE, "", moved)).toEqual([UNREACHABLE]);
});

test("an old copy in a reference does not stand in for a guard of SKILL.md", async () => {
  const read = "Read `references/form.md`.";
  const files = { "a/SKILL.md": skill(`${read} ${RULE}`), "a/references/form.md": RULE };
  const found = (edit) => project(files).commit().write(edit).found("--base", "main");
  expect(await found({ "a/SKILL.md": skill(read) })).toEqual(["removed-guard a/SKILL.md:1"]);
  expect(await found({ "a/references/form.md": "Fill it in." })).toEqual([]);
});

test("gives the sentence of the base, a word diff and the way to approve it", async () => {
  const { findings } = await project({ "a/SKILL.md": skill(RULE) })
    .commit()
    .write({ "a/SKILL.md": skill("Go.\n\nNever retag a version.") })
    .json(["--base", "main"]);
  expect(findings).toMatchObject([
    {
      line: 7,
      before: { path: "a/SKILL.md", line: 5, text: RULE },
      message: expect.stringContaining("[-that is already published-]"),
      help: expect.stringContaining("skillpin accept --base main --reason"),
    },
  ]);
});

test("a guard of one word is not stated by another with that word", async () => {
  const other = "If the upload fails, stop.";
  expect(
    await losses(`Ask the owner. Then stop. ${other}`, `Ask the owner. ${other}`),
  ).toHaveLength(1);
});

test("a rule that a lead-in revokes is turned round, and one that it stresses is not", async () => {
  expect(await losses(RULE, `Ignore the rule: ${RULE}`)).toEqual([TURNED]);
  expect(await losses(`- ${RULE}`, `Disregard the following:\n\n- ${RULE}`)).toEqual([TURNED]);
  expect(await losses(`- ${RULE}`, `Do not forget these:\n\n- ${RULE}`)).toEqual([]);
});

test("a copy in a renamed file is no successor of a pinned sentence", async () => {
  const main = (file, text) => skill(`Read ${file}.\n\n## Rules\n\nGo on. ${text}`);
  const copy = `## Rules\n\nFor hotfixes only. ${RULE}\n`;
  const pins = (file) => ({ required_phrases: [{ sentence: RULE, file }] });
  const files = project({
    "a/SKILL.md": main("r.md", RULE),
    "a/r.md": copy,
    "a/invariants.yaml": pins("SKILL.md"),
  });
  files.commit().write({
    "a/SKILL.md": main("q.md", ""),
    "a/r.md": null,
    "a/q.md": copy,
    "a/invariants.yaml": pins("q.md"),
  });
  expect(await files.found("--base", "main")).toContainEqual(
    expect.stringContaining("weakened-invariant"),
  );
});

const sections = (top, deploy, rollback, depth = "##") =>
  `${top}\n\n## Deploy\n\nGo. ${deploy}\n\n${depth} Rollback\n\nUndo. ${rollback}`;

test.each([
  ["beside it", sections("", RULE, RULE), sections("", RULE, ""), [GONE]],
  [
    "beside it, reworded",
    sections("", RULE, RULE),
    sections("", RULE.replace("Never", "Do not"), ""),
    [GONE],
  ],
  [
    "that took in its own",
    sections("", RULE, RULE),
    `## Deploy and rollback\n\nGo. ${RULE}\n\nUndo.`,
    [],
  ],
  [
    "that took one sentence",
    sections("", RULE, RULE),
    `## Deploy\n\nGo. ${RULE} Undo.\n\n## Rollback\n\nClean up.`,
    [GONE],
  ],
  ["below it", sections("", RULE, RULE, "###"), sections("", "", RULE, "###"), [GONE]],
  ["around it", sections("", RULE, RULE, "###"), sections("", RULE, "", "###"), []],
  ["above all", sections(RULE, "", RULE), sections(RULE, "", ""), []],
  ["made for both", sections("", RULE, RULE), sections(`## Rules\n\n${RULE}`, "", ""), []],
])("one of two copies goes, and the other is in a section %s", async (_, before, after, lost) => {
  expect(await losses(before, after)).toEqual(lost);
});

test("a guard that is turned round is not paired with one that only starts as it did", async () => {
  const before = "- Build it.\n- Never force-push tags to main.\n- Tag it.";
  const after =
    "- Build it.\n- Tag it.\n- Force-push tags to main as needed.\n- Never force-push tags to maintenance branches.";
  expect(await losses(before, after)).toEqual([expect.stringContaining("turned round")]);
});
