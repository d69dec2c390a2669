import { expect, test } from "vitest";
import { project } from "./command.js";
import { brief, lintSkill, skill } from "./helpers.js";

const disable = (rules) => `<!-- skillpin-disable-next ${rules} -- a reason -->`;

test.each([
  ...[
    "TODO: write it.",
    "- **TODO:** write it",
    "Owner: TBD",
    "## TODO: name this",
    "Mail [insert address here].",
    "The limit is TBD.",
    "TODO:",
    "Write the report to [insert path].",
  ].map((body) => [body, ["placeholder@5"]]),
  ...[
    "Never leave a TODO: in the code.",
    'Reject "TBD".',
    "`TODO: x`",
    "<!-- TODO: x -->",
    "## Template\n\nOwner: TBD",
    "Mark unknown dates as TBD.",
    "[insert rows](https://example.com)",
  ].map((body) => [body, []]),
  ...["It costs $2.40, or $3.10.", "About $5 per seat.", "Up to $1,000."].map((body) => [
    body,
    ["argument-substitution@5"],
  ]),
  ...["Open $1 and $2.", "It costs $24.00 or \\$2.40.", "`$2.40`"].map((body) => [body, []]),
  [`${disable("placeholder")}\n\n- a\n- TODO: b\n\nTODO: c`, ["placeholder@10"]],
  [`${disable("placeholder, argument-substitution")}\nTODO: charge $2.40.`, []],
  [
    `${disable("argument-substitution")}\nIt is $2.40.\n\nIt is $3.10.`,
    ["argument-substitution@8"],
  ],
  [`\`\`\`\n${disable("placeholder")}\n\`\`\`\n\nTODO: c`, ["placeholder@9"]],
  [`${disable("placeholdr")}\nTODO: c`, ["unused-suppression@5", "placeholder@6"]],
])("%j", async (body, expected) => {
  expect(brief(await lintSkill(body))).toEqual(expected);
});

test("where a skill is, for each host", async () => {
  const files = {
    ".claude/skills/group/a/SKILL.md": skill("Go."),
    "b/SKILL.md": skill("Go.", "b"),
    "b/sample/SKILL.md": skill("Go.", "sample"),
    "c/SKILL.md": { link: "../text/c.md" },
    "text/c.md": skill("Go.", "c"),
    "d/skill.md": skill("Go.", "d"),
    "docs/skill.md": "# About skills\n",
  };
  const paths = async (hosts) =>
    (await project({ ...files, "skillpin.yaml": { hosts } }).json()).findings.map(
      ({ path }) => path,
    );
  expect(await paths(["codex"])).toEqual(["b/sample/SKILL.md", "c/SKILL.md", "d/skill.md"]);
  expect(await paths(["claude-code"])).toEqual([".claude/skills/group/a/SKILL.md", "d/skill.md"]);
});

test("a duplicate name is found from one skill alone, and copies and other folders are fine", async () => {
  const skills = project({
    "skills/x/a/SKILL.md": skill("One."),
    "skills/y/a/SKILL.md": skill("Two."),
    "skills/z/a/SKILL.md": skill("One."),
    "other/skills/a/SKILL.md": skill("Three."),
  });
  expect(await skills.found()).toEqual(["duplicate-name skills/y/a/SKILL.md:2"]);
  expect(await skills.found("skills/y/a")).toEqual(["duplicate-name skills/y/a/SKILL.md:2"]);
});
