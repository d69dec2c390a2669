import fc from "fast-check";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { keyLines } from "../../src/config/print.js";
import { project } from "../command.js";
import { skill } from "../helpers.js";

const PINS = "a/invariants.yaml";
const RULE = "Never force-push a shared branch.";
const main = (body) => ({ "a/SKILL.md": skill(body) });
const fence = (code) => `\`\`\`sh\n${code}\n\`\`\``;
const PUSH = `Never run this:\n\n${fence("git fetch\ngit push --force")}`;
const table = (heads) => `| Topic | ${heads} |\n|---|---|---|\n| Tags | Sign them | Move them |`;

async function pinnedThenEdited(before, after) {
  const made = project(main(before));
  expect((await made.run(["init"])).status).toBe(0);
  expect((await made.run(["coverage", "--min", "100"])).status).toBe(0);
  expect((await made.run(["check"])).status).toBe(0);
  return made.commit().write(main(after));
}

const fatesOf = async (made) =>
  JSON.parse((await made.run(["check", "--format", "json"])).stdout).findings.map(
    ({ fate }) => fate,
  );

test.each([
  [
    "a rule changes section",
    `## A\n\nGo. ${RULE}\n\n## B\n\nPlay.`,
    `## A\n\nGo.\n\n## B\n\nPlay. ${RULE}`,
    "moved",
  ],
  [
    "a rule moves to a section of the same title",
    `## A\n\n### Limits\n\nGo. ${RULE}\n\n## B\n\n### Limits\n\nPlay.`,
    `## A\n\n### Limits\n\nGo.\n\n## B\n\n### Limits\n\nPlay. ${RULE}`,
    "moved",
  ],
  ["a command is replaced", PUSH, `Never run this:\n\n${fence("ls")}`, "reworded"],
  ["a command is extended", PUSH, PUSH.replace("--force", "--force --tags"), "reworded"],
  ["a command gains a line", PUSH, PUSH.replace("--force", "--force\nls"), "reworded"],
  ["a column is renamed", table("Do | Don't"), table("Do | Never"), "reworded"],
  ["a mark changes", "- ❌ Push to main", "- ✅ Push to main", "reworded"],
  [
    "an item of a ban is reworded",
    "## What not to do\n\n- Push to main today",
    "## What not to do\n\n- Push to main now",
    "reworded",
  ],
])("a pin fails, and update follows it, when %s", async (_, before, after, fate) => {
  const made = await pinnedThenEdited(before, after);
  expect(await fatesOf(made)).toEqual([fate]);
  const { stdout } = await made.run(["update"]);
  const flags = /--accept [\w-]+/.exec(stdout)?.[0].split(" ") ?? [];
  expect(await made.run(["update", ...flags])).toMatchObject({ status: 0 });
});

test.each([
  ["columns swap", table("Do | Don't"), table("Don't | Do")],
  ["a guard heading goes", "## Never commit secrets\n\nGo.", "## Secrets\n\nGo."],
  [
    "an introduced item goes",
    "You must check all of it before you tag it:\n\n- A\n- B",
    "You must check all of it before you tag it:\n\n- B",
  ],
  [
    "a copy in another section goes",
    `## A\n\n${RULE}\n\n## B\n\n${RULE}`,
    `## A\n\n${RULE}\n\n## B`,
  ],
])("a pin fails when %s", async (_, before, after) => {
  expect((await (await pinnedThenEdited(before, after)).run(["check"])).status).toBe(1);
});

test.each([
  ["the title changes", `# Release\n\n${RULE}`, `# Cut a release\n\n${RULE}`],
  ["a step is renumbered", `## Step 2: Run \`ci\`\n\n${RULE}`, `## Step 3: Run \`ci\`\n\n${RULE}`],
  ["one of two copies goes", `${RULE}\n\nGo.\n\n${RULE}`, RULE],
  ["a fence becomes an indent", PUSH, "Never run this:\n\n    git fetch\n    git push --force"],
  [
    "a row is renumbered",
    `| # | Rule |\n|-|-|\n| 1 | ${RULE} |`,
    `| # | Rule |\n|-|-|\n| 2 | ${RULE} |`,
  ],
])("the pins hold when %s", async (_, before, after) => {
  expect((await (await pinnedThenEdited(before, after)).run(["check"])).status).toBe(0);
});

test("update takes a guard heading's new words only when told", async () => {
  const made = await pinnedThenEdited(
    "## Never commit keys\n\nGo on.",
    "## Never commit logs\n\nGo on.",
  );
  const { status, stdout } = await made.run(["update"]);
  expect(status).toBe(1);
  const flags = /--accept [\w-]+/.exec(stdout)[0].split(" ");
  expect((await made.run(["update", ...flags])).status).toBe(0);
});

test("an entry that has no mark or column needs none", async () => {
  const made = project({
    ...main(`- ✅ Push to main\n\n${table("Do | Don't")}`),
    [PINS]: {
      required_phrases: [{ sentence: "Push to main" }, { sentence: "Move them", lead_in: "Tags" }],
    },
  });
  expect((await made.run(["check"])).status).toBe(0);
});

test("dropping a column weakens the pin", async () => {
  const entry = { sentence: "Move them", lead_in: "Tags" };
  const made = project({
    ...main(table("Do | Don't")),
    [PINS]: { required_phrases: [{ ...entry, column: "Don't" }] },
  });
  made.commit().write({ [PINS]: { required_phrases: [entry] } });
  expect((await made.run(["check", "--base", "HEAD"])).stdout).toContain("has lost its column");
});

test("init --base pins only the new guards", async () => {
  const made = project(main(`${RULE}\n\nNever skip the tests of a release.`)).commit();
  made.write(main(`${RULE}\n\nNever skip the checks of a release.\n\nAlways sign it.`));
  await made.run(["init", "--base", "HEAD"]);
  expect(parse(made.read(PINS)).required_phrases).toEqual([{ sentence: "Always sign it." }]);
});

test("any code reads back from the YAML that is written for it", () => {
  const unit = fc.constantFrom("a", " ", "\n", "\n", "\t", "#", ":", "-", "'", "\r", "é");
  fc.assert(
    fc.property(fc.string({ unit }), (code) => {
      expect(parse(`${keyLines("sentence", code).join("\n")}\n`)).toEqual({ sentence: code });
    }),
    { seed: 1, numRuns: 1000 },
  );
});
