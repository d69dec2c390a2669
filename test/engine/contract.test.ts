import { resolve } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { rules } from "../../rules/index.js";
import { ALWAYS_ON, PIN_RULES, RULE_IDS } from "../../src/config/rule-ids.js";
import { exampleSkill, type PlainRule } from "../../src/engine/contract.js";
import { lint } from "../../src/engine/lint.js";
import { NO_FILES, Overlay } from "../../src/files/overlay.js";
import { selectTouched } from "../../src/project/selection.js";
import { Workspace } from "../../src/project/workspace.js";

const ROOT = resolve("/project");

function found(files: Record<string, string>, used) {
  const contents = Object.entries(files).map(
    ([path, text]) => [resolve(ROOT, path), text] as const,
  );
  const workspace = new Workspace(new Overlay(NO_FILES, contents), ROOT);
  return lint(workspace, selectTouched(workspace, [ROOT]), used).findings.map(
    ({ rule, severity, path, line, message }) => `${rule} ${severity} ${path}:${line} ${message}`,
  );
}

const plain = (hooks: Partial<PlainRule>): PlainRule => ({
  id: "house/rule",
  severity: "warning",
  summary: "A house rule.",
  ...hooks,
});

const SKILL = {
  "release/SKILL.md": exampleSkill("Read `notes.md`.\n\n## Steps"),
  "release/notes.md": "Go.\r\n\r\n## Notes\r\n",
};
const headingOf = (file) => file.tree.children.find(({ type }) => type === "heading");

describe("a report", () => {
  it("may be at a node of the file", () => {
    const rule = plain({
      checkFile: (file, { report }) => report({ at: headingOf(file), message: file.path }),
    });
    expect(found(SKILL, [rule])).toEqual([
      "house/rule warning release/SKILL.md:8 SKILL.md",
      "house/rule warning release/notes.md:3 notes.md",
    ]);
  });

  it("of a skill finds the file of a node or a passage, and is otherwise about SKILL.md", () => {
    const rule = plain({
      checkSkill({ name, frontmatter, files }, { report }) {
        report({ message: `${name}: ${frontmatter.description}` });
        report({ at: { start: 4, end: 8 }, message: "span" });
        report({ at: files[1].passages[0], message: "passage" });
        report({ at: headingOf(files[1]), message: "node" });
      },
    });
    expect(found(SKILL, [rule])).toEqual([
      "house/rule warning release/SKILL.md:1 release: Cuts a release.",
      "house/rule warning release/SKILL.md:2 span",
      "house/rule warning release/notes.md:1 passage",
      "house/rule warning release/notes.md:3 node",
    ]);
  });
});

describe("a rule that throws", () => {
  it("is an error under its id that no comment silences, and the others run", () => {
    const bad = plain({
      id: "house/bad",
      checkSkill() {
        throw new Error("oops");
      },
    });
    const good = plain({ checkSkill: (_, { report }) => report({ message: "ran" }) });
    expect(found(SKILL, [bad, good])).toEqual([
      "house/bad error release/SKILL.md:1 This rule could not finish: oops",
      "house/rule warning release/SKILL.md:1 ran",
    ]);
  });
});

describe("a rule that is off", () => {
  it("is not called", () => {
    const checkSkill = vi.fn();
    const files = { ...SKILL, "skillpin.yaml": "rules: { placeholder: off }\n" };
    found(files, [plain({ id: "placeholder", checkSkill })]);
    expect(checkSkill).not.toHaveBeenCalled();
  });

  it("leaves no comment unused", () => {
    const files = {
      "skillpin.yaml": "rules: { placeholder: off }\n",
      "release/SKILL.md": exampleSkill("<!-- skillpin-disable-next placeholder -->\nTODO: write."),
    };
    expect(found(files, rules)).toEqual([]);
  });

  it("still reports a pin with its own severity, and a document that is missing", () => {
    const files = {
      ...SKILL,
      "skillpin.yaml":
        "rules: { required-phrase: off, stale-exception: off }\ndocuments:\n  - { files: [GONE.md], required_phrases: [x] }\n",
      "release/invariants.yaml":
        "required_phrases:\n  - Tag it\n  - { phrase: Sign it, severity: warning }\n",
    };
    expect(found(files, rules).map((line) => line.split(" ", 2).join(" "))).toEqual([
      "required-phrase warning",
      "stale-exception error",
    ]);
  });
});

it("lets the configuration name each rule, and guards those that have no waiver", () => {
  const idsOf = (some) => some.map(({ id }) => id);
  expect(idsOf(rules)).toEqual(RULE_IDS.toSorted());
  expect(idsOf(rules.filter(({ waiver }) => waiver === "none"))).toEqual(
    [...ALWAYS_ON, ...PIN_RULES].toSorted(),
  );
});
