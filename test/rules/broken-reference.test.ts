import { expect, test } from "vitest";
import { brokenReference } from "../../rules/broken-reference/index.js";
import { type Finding } from "../../src/engine/finding.js";
import { lint } from "../../src/engine/lint.js";
import { Disk } from "../../src/node/disk.js";
import { select } from "../../src/project/selection.js";
import { Workspace } from "../../src/project/workspace.js";
import { project } from "../command.js";
import { skill } from "../helpers.js";

const FILES = {
  "skills/a/references/guide.md":
    '# Guide\n\n## Set `up`\n\n## Set up\n\n## Tea {#brew}\n\n<a id="Pour"></a>\n',
  "skills/a/references/two words.md": "Hi.\n",
  "skills/a/references/cafe\u0301.md": "Hi.\n",
  "skills/a/references/bad.md": Buffer.from([0xc3, 0x28]),
  "skills/a/scripts/run.sh": "true\n",
  "skills/b/references/theirs.md": "Hi.\n",
  "scripts/root.sh": "true\n",
  "docs/page.md": "# Page\n",
};

async function check(body: string, more: object = {}): Promise<readonly Finding[]> {
  const workspace = new Workspace(
    new Disk(),
    project({ ...FILES, "skills/a/SKILL.md": skill(body), ...more }).root,
  );
  return lint(workspace, await select(workspace, []), [brokenReference]).findings;
}

test.each([
  '[a](references/guide.md "Title") [b](<references/two words.md>) [c](references/two%20words.md?raw=1) [d](references/)',
  "[a](references\\guide.md) [b](references/caf\u00e9.md) [c](..\\..\\docs\\page.md)",
  "[a](references/guide.md#set-up-1) [b](references/guide.md#brew) [c](references/guide.md#Pour) [d](references/guide.md#L10)",
  "[a](https://example.com/a.md) [b](/gone.md) [c](mailto:a@example.com) [d](#) [e](references/bad.md#any) [f](../../../out.md)",
  "[a](<url>) [b]({path}/a.md) `references/<name>.md` `scripts/*.sh` <!-- [c](gone.md) -->",
  "Run `scripts/run.sh --all`, `scripts/root.sh`, `references/theirs.md`, `references/two words.md` and `assets/logo.png`.",
  "Read `references/guide`.",
  "Most projects keep this in `scripts/deploy.sh`.",
  "```sh\ncd app && ./scripts/deploy.sh\n```",
  "Save the notes to `references/notes.md`. Later, read `references/notes.md`.",
  "Move the detail out:\n\n- Soil: `references/soil.md`",
  "Run `scripts/build.sh` in the user's repository.",
  "See `seed-sorter`'s `references/chart.md`.",
])("is silent on %j", async (body) => {
  expect(await check(body)).toEqual([]);
});

test.each([
  ["See [it](references/gone.md).", "error", "does not exist"],
  ["![Plan](plan.png)", "error", "`plan.png`"],
  ["See [it][x] and [that][x].\n\n[x]: gone.md", "error", "`gone.md`"],
  ["See [it](references/Guide.md).", "error", "letter case"],
  ["See [it](guide.md).", "error", "`references/guide.md`"],
  ["See [it](../docs/page.md).", "error", "`../../docs/page.md`"],
  ["See [it](#gone).", "error", "`#gone`"],
  ["See [it](#late).\n\n```\n## Late\n```", "error", "inside a code block"],
  ["See [it](references/guide.md#set-up-2).", "error", "`#set-up-2`"],
  ["See [it](../../docs/page.md#gone).", "error", "`#gone`"],
  ["See [`references/gone.md`](references/gone.md).", "error", "does not exist"],
  ["The output is in [the guide](references/gone.md).", "warning", "does not exist"],
  ["Link each page, e.g. [one](one.md).", "warning", "does not exist"],
  ["Link each part, e.g. [one](#one).", "warning", "`#one`"],
  ["# A\n\n## Sample output\n\nSee [one](one.md).", "warning", "does not exist"],
  ["See [it](docs/page.md).", "warning", "only from a folder above"],
  [
    "```sh\npython3 scripts/gone.py\npython3 scripts/gone.py -v\n```",
    "warning",
    "`scripts/gone.py`",
  ],
  ["Run `scripts/gone.sh --all <file>`.", "warning", "`scripts/gone.sh`"],
  ["Read `references/gone.md#top`.", "warning", "`references/gone.md`"],
])("reports %j once", async (body, severity, text) => {
  expect(await check(body)).toMatchObject([
    { severity, message: expect.stringContaining(text) as string },
  ]);
});

test("warns in a reference, and leaves a template file alone", async () => {
  const text = "See [it](gone.md) and [the guide](references/guide.md).\n";
  const found = await check("Hi.", {
    "skills/a/references/more.md": text,
    "skills/a/templates/page.md": text,
  });
  expect(found).toMatchObject([
    { severity: "warning", path: "skills/a/references/more.md" },
    {
      severity: "warning",
      path: "skills/a/references/more.md",
      help: "Write `guide.md` if that is the one you mean.",
    },
  ]);
});

const ROOT = "${CLAUDE_PLUGIN_ROOT}";
const PLUGIN = { ".claude-plugin/plugin.json": '{ "name": "farm" }' };

test.each([
  [`Run \`sh "${ROOT}/scripts/root.sh"\`.`, []],
  [`Run \`sh "${ROOT}/scripts/run.sh"\`.`, [`${ROOT}/skills/a/scripts/run.sh`]],
  ["Run `sh $CLAUDE_PLUGIN_ROOT/scripts/Root.sh`.", [`${ROOT}/scripts/root.sh`]],
  [`Read \`${ROOT}/docs/gone.md\`.`, [undefined]],
  [`Save it as [this](${ROOT}/docs/gone.md), not [that](${ROOT}/docs/page.md#page).`, [undefined]],
  [`Hooks are kept in \`${ROOT}/hooks/hooks.json\`.`, []],
  [`\`\`\`sh\ndate > ${ROOT}/log.txt\ncat ${ROOT}/log.txt\n\`\`\``, []],
  ["Run `sh ~/.claude/skills/a/scripts/run.sh`.", []],
  ["Run `sh ~/.claude/skills/a/run.sh`.", ["~/.claude/skills/a/scripts/run.sh"]],
  ["Run `sh skills/a/scripts/gone.sh`, and `sh .claude/skills/c/gone.sh`.", [undefined]],
  ["Run `sh ${CLAUDE_SKILL_DIR}/scripts/run.sh --output=${CLAUDE_SKILL_DIR}/log.txt`.", []],
])("in a plugin, %j suggests %j", async (body, meant) => {
  const found = await check(body, PLUGIN);
  expect(found.map(({ help }) => /^Write `(.*?)`/.exec(help ?? "")?.[1])).toEqual(meant);
});

test("outside a plugin, the plugin's root is unknown", async () => {
  expect(await check(`Run \`sh ${ROOT}/gone.sh\`.`)).toEqual([]);
});

test("does not read a file outside the project", async () => {
  const link = project({ "far.md": "# Far\n" }).path("far.md");
  expect(await check("See [it](../../docs/far.md#gone).", { "docs/far.md": { link } })).toEqual([]);
});

const MORE = {
  "skills/a/references/gcp/setup.md": "Hi.\n",
  "skills/a/TASKS.md": "Hi.\n",
  "skills/b/TASKS.md": "Hi.\n",
  "farm/skills/orchard/SKILL.md": skill("Count."),
  "farm/skills/orchard/scripts/count.py": "pass\n",
};

test.each([
  ["```sh\nnode ${CLAUDE_SKILL_DIR}/bin/gone.js\n```", ["warning"]],
  ["Run ${CLAUDE_SKILL_DIR}/scripts/run.sh.", []],
  ['```sh\ndate > "${CLAUDE_SKILL_DIR}/log.txt"\ncat ${CLAUDE_SKILL_DIR}/log.txt\n```', []],
  ["```markdown\nRun ${CLAUDE_SKILL_DIR}/scripts/gone.sh\n```", []],
  ["- **assets/sheet.md**: A sheet\n- **`scripts/gone.sh`**: A script", ["warning", "warning"]],
  ["- **assets/**: Files\n- **scripts/run.sh**: A script", []],
  ["The `orchard` skill ships `scripts/count.py`.", []],
  ["Run `scripts/count.py`.", ["warning"]],
  ["Fill in [the form](.github/form.md).", []],
  ['- "See [the page](page.md) first"', []],
  ["See [it](api/client) and [that](src/app.ts).", ["error", "error"]],
])("gives %j the severities %j", async (body, severities) => {
  expect((await check(body, MORE)).map(({ severity }) => severity)).toEqual(severities);
});

test.each([
  ["../../b/TASKS.md", "../b/TASKS.md"],
  ["../../gone/TASKS.md", undefined],
  ["../orchard/scripts/count.py", "../../farm/skills/orchard/scripts/count.py"],
  ["references/theirs.md", undefined],
  ["references/aws/setup.md", undefined],
  ["references/setup.md", "references/gcp/setup.md"],
  ["references/guide.md#2-guides", "#guide"],
  ["references/guide.md#set-up-2", undefined],
])("for %j suggests %j", async (target, meant) => {
  const found = await check(`See [it](${target}).`, MORE);
  expect(found.map(({ help }) => /^Write `(.*?)`/.exec(help ?? "")?.[1])).toEqual([meant]);
});

test("a fragment away from the skills is not held to its links or references", async () => {
  const overlay = project({
    "skills/a/SKILL.md": skill("Go."),
    "skills/b/SKILL.md": skill("Go.", "b"),
    "overlays/a/SKILL.md": "See [it](references/gone.md).\n",
    "overlays/a/references/more.md": "Hi.\n",
  });
  expect(await overlay.commit().found()).toEqual([]);
});
