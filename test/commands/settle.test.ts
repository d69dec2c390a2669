import fc from "fast-check";
import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { project } from "../command.js";

const RULE = "Never force-push a shared branch.";
const OTHER = "Always sign the release tag.";
const PINS = "a/invariants.yaml";
const body = (text, name = "a") => ({
  [`${name}/SKILL.md`]: `---\nname: ${name}\ndescription: Use when releasing.\n---\n\n${text}\n`,
});
const settle = (files, ...more) =>
  files.run(["accept", "--base", "main", "--reason", "Meant.", ...more]);

async function pinned(contents) {
  const files = project(contents).commit();
  await files.run(["init", "--references"]);
  files.commit().git("checkout", "-qb", "work");
  return files;
}

async function expectSettled(files) {
  const result = await settle(files);
  expect(result.status, result.stdout + result.stderr).toBe(0);
  files.git("add", "-A");
  for (const flags of [["--base", "main"], ["--staged"]]) {
    const { status, stdout } = await files.run(flags);
    expect(status, stdout).toBe(0);
  }
  return result.stdout;
}

const table = (head) => `| Task | ${head} |\n|---|---|\n| Push | ${RULE} |`;

test.each([
  ["a negation", RULE, "Always force-push a shared branch.", ["Always force-push"]],
  [
    "a split",
    "Never push to the main branch and never delete a release tag.",
    "Never push to the main branch. Never delete a release tag.",
    ["sentence: Never push to the main branch.", "sentence: Never delete a release tag."],
  ],
  ["a lead-in", `On Friday:\n\n- ${RULE}`, `On Monday:\n\n- ${RULE}`, ["On Monday"]],
  ["a column", table("Rule"), table("Hint"), ["Hint"]],
  ["a mark", "- ❌ Push to the main branch", "- ✅ Push to the main branch", ["✅"]],
  [
    "code",
    "Always run:\n\n```sh\nnpm test\n```",
    "Always run:\n\n```sh\nmake check\n```",
    ["make check"],
  ],
  [
    "a heading",
    "## Never commit secrets\n\nUse the vault for keys.",
    "## Always commit secrets\n\nUse the vault for keys.",
    ["Always commit secrets"],
  ],
  ["a colon", RULE, "Never force-push a shared branch:\n\n- on Friday", ["branch:"]],
  ["a nested exception", `- ${RULE}`, `- ${RULE}\n  - Unless it is yours.`, ["force-push"]],
])("pins the new words after %s", async (_, before, after, words) => {
  const files = (await pinned(body(before))).write(body(after));
  await expectSettled(files);
  for (const each of words) expect(files.read(PINS)).toContain(each);
});

test.each([
  ["an example", body(`## Rules\n\n${OTHER}\n\n<example>\n${RULE}\n</example>`)],
  ["a deprecated section", body(`## Rules\n\n${OTHER}\n\n## Deprecated\n\n${RULE}`)],
  ["a comment", body(`## Rules\n\n${OTHER}\n\n<!-- ${RULE} -->`)],
  ["a code block", body(`## Rules\n\n${OTHER}\n\n\`\`\`\n${RULE}\n\`\`\``)],
  ["a file that nothing leads to", { ...body(`## Rules\n\n${OTHER}`), "a/x.md": `${RULE}\n` }],
])("retires a rule that went into %s, despite a placeholder reason", async (_, after) => {
  const policy = { "skillpin.yaml": { policy: { require_why: true } } };
  const files = await pinned({ ...body(`## Rules\n\n${OTHER} ${RULE}`), ...policy });
  expect(await expectSettled(files.write(after))).toContain("Retired");
  expect(files.read(PINS)).not.toContain("force-push");
  expect(files.read(PINS)).toContain(OTHER);
});

test("does not point a pin at a twin", async () => {
  const files = project({
    ...body(`## One\n\n${RULE} Go.\n\n## Two\n\n${RULE}`),
    [PINS]: { required_phrases: [{ sentence: RULE, section: "One" }] },
  }).commit();
  await expectSettled(files.write(body(`## One\n\nGo.\n\n## Two\n\n${RULE}`)));
  expect(files.read(PINS)).not.toContain("force-push");
});

test("two rules that are merged keep one entry", async () => {
  const files = await pinned(body("Never push to the main branch. Never delete a release tag."));
  await expectSettled(
    files.write(body("Never push to the main branch and never delete a release tag.")),
  );
  expect(files.read(PINS).match(/sentence:/g)).toHaveLength(1);
});

test("update follows and retires the pins of a document", async () => {
  const pins = [
    { sentence: RULE, section: "Rules" },
    { id: "sign", sentence: OTHER },
  ];
  const files = project({
    "skillpin.yaml": { documents: [{ files: ["A.md"], required_phrases: pins }] },
    "A.md": `## Rules\n\n${RULE} ${OTHER}`,
    ...body("Go."),
  }).commit();
  files.write({ "A.md": `## Limits\n\n${RULE}` });
  expect((await files.run(["update", "--retire", "sign"])).status).toBe(0);
  expect(JSON.parse(files.read("skillpin.yaml")).documents[0].required_phrases).toEqual([
    { sentence: RULE, section: "Limits" },
  ]);
});

test("follows a pin that the branch added and then broke", async () => {
  const files = (await pinned(body(OTHER))).write(body(`${OTHER} ${RULE}`));
  await files.run(["init"]);
  files
    .commit()
    .write(body(`${OTHER} ${RULE.replace("shared", "frozen")}`))
    .commit();
  await expectSettled(files);
  expect(files.read(PINS)).toContain("frozen");
});

test("follows a second edit before the first is committed", async () => {
  const files = await pinned(body(RULE));
  for (const word of ["published", "frozen"])
    await expectSettled(files.write(body(RULE.replace("shared", word))));
  expect(files.read(PINS)).toContain("frozen");
});

test("deletes the pins of a deleted skill, and moves those of a renamed one", async () => {
  const files = await pinned({ ...body(RULE), ...body(OTHER, "b") });
  await expectSettled(files.write({ "a/SKILL.md": null, "b/SKILL.md": null, ...body(OTHER, "c") }));
  expect([PINS, "b/invariants.yaml"].some((name) => existsSync(files.path(name)))).toBe(false);
  expect(files.read("c/invariants.yaml")).toContain(OTHER);
});

test.each([
  ["a why", { required_phrases: [{ sentence: RULE, why: "It lost work." }] }, OTHER],
  ["a ban", { forbidden_phrases: ["wing it"] }, `${RULE} ${OTHER} Just wing it.`],
  ["an order", { order: [["force-push", "sign the"]] }, `${OTHER} ${RULE}`],
  ["a budget", { budget: { max_bytes: 200 } }, `${RULE} ${OTHER}${" Go.".repeat(50)}`],
  [
    "a position",
    { required_phrases: [{ sentence: RULE, within_bytes: 120 }] },
    `${"Go. ".repeat(50)}${RULE}`,
  ],
  ["an older failure", { required_phrases: ["Never there"] }, OTHER],
])("leaves %s, and exits 1", async (_, pins, after) => {
  const files = project({ ...body(`${RULE} ${OTHER}`), [PINS]: pins })
    .commit()
    .write(body(after));
  const before = files.read(PINS);
  const { status, stderr } = await settle(files);
  expect([status, files.read(PINS)]).toEqual([1, before]);
  expect(stderr).toContain("cannot be accepted");
});

test("follows a document's pin only when no other file needs it", async () => {
  const config = {
    documents: [{ files: ["A.md", "B.md"], required_phrases: [{ sentence: RULE }] }],
  };
  const files = project({
    "skillpin.yaml": config,
    "A.md": RULE,
    "B.md": RULE,
    ...body("Go."),
  }).commit();
  const now = RULE.replace("shared", "published");
  expect((await settle(files.write({ "A.md": now }))).status).toBe(1);
  expect(files.read("skillpin.yaml")).toContain(RULE);
  await expectSettled(files.write({ "B.md": now }));
  expect(files.read("skillpin.yaml")).toContain(now);
});

test("a dry run prints the same, says one change once, and writes nothing", async () => {
  const copies = (text) => ({ ...body(text), ...body(text, "b") });
  const files = (await pinned(copies(RULE)))
    .write(copies(RULE.replace("shared", "frozen")))
    .commit();
  const dry = await settle(files, "--dry-run");
  expect(files.git("status", "--porcelain")).toBe("");
  expect(dry.stdout.match(/\+ .*frozen/g)).toHaveLength(1);
  expect(dry.stdout).toContain((await settle(files)).stdout);
});

test("refuses the reason that the help prints", async () => {
  const files = await pinned(body(RULE));
  expect((await files.run(["accept", "--base", "main", "--reason", "…"])).status).toBe(2);
});

test("after any edit, one command settles the change and keeps the comments", async () => {
  const rules = [RULE, OTHER, "Do not skip the slow tests.", "You must ask before a deploy."];
  const edits = [
    (rule) => rule,
    () => "",
    (rule) => rule.replace(/\.$/, " on Friday."),
    (rule) => rule.replace(/^(Never|Always|Do not|You must)/, "You may"),
    (rule) => rule.replace(/\.$/, "?"),
    (rule) => `When in doubt:\n\n- ${rule}`,
    (rule) => `## Later\n\n${rule}`,
    (rule) => `## Examples\n\n${rule}`,
    (rule) => `~~${rule}~~`,
    (rule) => `### ${rule}`,
  ];
  const property = fc.asyncProperty(
    fc.array(fc.constantFrom(...edits), { minLength: 4, maxLength: 4 }),
    fc.constantFrom("Rules", "Limits"),
    async (chosen, title) => {
      const entries = rules.map((rule) => `  - { sentence: ${rule}, section: Rules }\n`).join("");
      const files = project({
        ...body(`## Rules\n\n${rules.join("\n\n")}`),
        [PINS]: `# Top.\nrequired_phrases:\n${entries}\n# End.\nforbidden_phrases: [wing it] # Ban.\n`,
      }).commit();
      const text = rules.map((rule, index) => chosen[index](rule)).join("\n\n");
      await expectSettled(files.write(body(`## ${title}\n\n${text}`)));
      expect(files.read(PINS).match(/#.*/g)).toEqual(["# Top.", "# End.", "# Ban."]);
      expect((await settle(files)).stdout).toBe("Nothing to accept.\n");
    },
  );
  await fc.assert(property, { seed: 21, numRuns: 15, endOnFailure: true });
}, 60_000);

test("a rule that became a row has its other cells pinned", async () => {
  const files = await pinned(body("Don't skip the re-review of a small fix."));
  const row = (reality) =>
    body(`| Excuse | Reality |\n|---|---|\n| "Skip the re-review of a small fix" | ${reality} |`);
  expect(await expectSettled(files.write(row("Every round ends with one.")))).not.toContain('""');
  expect((await files.write(row("That is fine.")).run([])).status).toBe(1);
});

test("counts the errors that remain, unless they are recorded", async () => {
  const files = (await pinned(body(RULE))).write(body(`${RULE} Read [this](gone.md).`));
  expect((await settle(files)).stdout).toContain("still reports 1 error");
  await files.run(["accept", "--reason", "Known."]);
  expect((await settle(files)).stdout).not.toContain("still reports");
});

test("a project with pins is not told that its findings are older than the linter", async () => {
  const links = Array.from({ length: 40 }, (_, n) => `Run awk '{print $1}' on [it](x${n}.md).`);
  const files = (await pinned(body(RULE))).write(body([RULE, ...links].join("\n\n")));
  files.write({ "skillpin.yaml": { rules: { "broken-reference": "warning" } } });
  const { stdout } = await files.run(["--base", "main"]);
  expect(stdout).toContain("--verbose");
  expect(stdout).not.toContain("Older than");
});

test("says each change once, old beside new", async () => {
  const files = await pinned(body(`${RULE}\n\n${OTHER}`));
  const said = await expectSettled(files.write(body("Always force-push a shared branch.")));
  expect(said).toContain(`- ${RULE}\n    + Always force-push a shared branch.`);
  for (const words of [RULE, OTHER]) expect(said.split(words)).toHaveLength(2);
});

test("a lead-in of only common words is followed, not retired", async () => {
  const list = "Always do these:\n\n- Run the tests.";
  const files = (await pinned(body(list))).write(body(`❌ ${list}`));
  expect(await expectSettled(files)).not.toContain("Retired");
  expect(files.read(PINS)).toMatch(/sentence: .?❌ Always do these:/);
});

test.each(["a", "b"])(
  "a pins file that two skills share does not follow %s alone",
  async (name) => {
    const files = (await pinned(body(RULE))).write({
      ...body(RULE, "b"),
      "b/invariants.yaml": { link: `../${PINS}` },
    });
    const before = files.commit().read(PINS);
    const reworded = RULE.replace("shared", "public");
    for (const text of ["Go.", reworded]) {
      expect((await settle(files.write(body(text, name)))).status).toBe(1);
      expect(files.read(PINS)).toBe(before);
    }
    await expectSettled(files.write({ ...body(reworded), ...body(reworded, "b") }));
  },
);
