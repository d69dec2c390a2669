import { resolve } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { rules } from "../../rules/index.js";
import { Document } from "../../src/document/document.js";
import { lint, lintSubject } from "../../src/engine/lint.js";
import { exampleSkill } from "../../src/engine/rule.js";
import { NO_FILES, Overlay } from "../../src/files/overlay.js";
import { evaluateAll } from "../../src/pins/evaluate.js";
import { MAIN_FILE } from "../../src/pins/load.js";
import { selectTouched } from "../../src/project/selection.js";
import type { Subject } from "../../src/project/subject.js";
import { Workspace } from "../../src/project/workspace.js";

const ROOT = resolve("/project");

function workspaceOf(files: Record<string, string | Uint8Array>) {
  const contents = Object.entries(files).map(
    ([path, text]) => [resolve(ROOT, path), text] as const,
  );
  return new Workspace(new Overlay(NO_FILES, contents), ROOT);
}

describe("the order of the rules", () => {
  const examples = rules.flatMap(({ id, failing }) =>
    Object.entries(failing).map(([path, text]) => [`${id}/${path}`, text]),
  );
  const files = {
    ...Object.fromEntries(examples),
    "silenced/SKILL.md": exampleSkill(
      "<!-- skillpin-disable-next placeholder, broken-reference -->\nTODO: see [this](gone.md).",
      "silenced",
    ),
    // Only the pin reads the script, which is not UTF-8.
    "pinned/SKILL.md": exampleSkill("Tag the commit.", "pinned"),
    "pinned/invariants.yaml": "required_phrases:\n  - { phrase: tag, file: tag.sh }\n",
    "pinned/tag.sh": Uint8Array.of(0x74, 0xe9, 0x67),
  };
  const lintWith = (order: typeof rules) => {
    const workspace = workspaceOf(files);
    return lint(workspace, selectTouched(workspace, [ROOT]), order);
  };

  it("is alphabetical in the registry", () => {
    const ids = rules.map(({ id }) => id);
    expect(ids).toEqual(ids.toSorted());
  });

  it("hides no unreadable file, and makes no suppression look unused", () => {
    const found = lintWith(rules.toReversed())
      .findings.filter(({ skill }) => skill === "silenced" || skill === "pinned")
      .map(({ rule, path }) => `${rule} ${path}`);
    expect(found).toEqual(["unreadable-file pinned/tag.sh"]);
  });

  it("changes no result", () => {
    const expected = lintWith(rules);
    expect(new Set(expected.findings.map(({ rule }) => rule)).size).toBeGreaterThan(20);
    const shuffled = fc.shuffledSubarray([...rules], { minLength: rules.length });
    fc.assert(
      fc.property(shuffled, (order) => void expect(lintWith(order)).toEqual(expected)),
      { seed: 1, numRuns: 10 },
    );
  });
});

describe("a subject that is no skill", () => {
  /** AGENTS.md, under the project's default pins and budget. */
  function lintNotes(text: string, defaults: string) {
    const workspace = workspaceOf({ "skillpin.yaml": `defaults: ${defaults}\n` });
    const project = workspace.projectOf(ROOT);
    const main = new Document(resolve(ROOT, "AGENTS.md"), text);
    const subject: Subject = {
      workspace,
      project,
      name: "AGENTS.md",
      mainName: "AGENTS.md",
      folder: ROOT,
      main,
      documents: [main],
      paths: [MAIN_FILE],
      loaded: new Map([[MAIN_FILE, main]]),
      pins: project.defaultPins,
      get results() {
        return evaluateAll(this.pins, this);
      },
      budget: { ...project.config.defaults?.budget },
      outerLimits: { isCutBy: () => false },
      lineEndings: "crlf",
      has: (file) => file === MAIN_FILE,
      isBinary: () => false,
      document: () => main,
      pathOf: () => main.path,
      cutOf: () => undefined,
      once(make) {
        return make(this);
      },
      level: (rule) => project.level(rule),
    };
    return lintSubject(subject, rules);
  }

  it("gets no rule for skills, and no host's cut", () => {
    const text = `Never commit to main.\n\n${"One more detail.\n".repeat(1500)}`;
    expect(lintNotes(text, "{ required_phrases: [Never commit to main] }")).toEqual([]);
  });

  it("gets its pins, its budget and its suppressions checked", () => {
    const findings = lintNotes(
      "<!-- skillpin-disable-next byte-budget -->\nPush when ready.\n",
      "{ required_phrases: [Never commit to main], budget: { max_bytes: 50 } }",
    );
    expect(findings.map(({ rule, path }) => `${rule} ${path}`)).toEqual([
      "byte-budget AGENTS.md",
      "required-phrase AGENTS.md",
      "unused-suppression AGENTS.md",
    ]);
    expect(findings[0].message).toMatch(/^AGENTS\.md is 62 bytes/);
  });
});

describe("a batch", () => {
  const skillOf = (name: string, body: string) =>
    `---\nname: ${name}\ndescription: Cuts a release.\n---\n\n${body}\n`;
  const bodies = fc.constantFrom("Tag it.", "TODO: say how.", "Read [it](gone.md).", "Wing it.");
  const skills = fc.array(fc.tuple(fc.constantFrom("a", "b"), bodies), {
    minLength: 17,
    maxLength: 40,
  });

  it("gives each skill the findings that it has alone, under its own project's settings", () => {
    const property = fc.property(skills, (drawn) => {
      const paths = drawn.map(([project], index) => `${project}/s${index}/SKILL.md`);
      const workspace = workspaceOf({
        "a/skillpin.yaml": "defaults: { forbidden_phrases: [Wing it] }",
        "b/skillpin.yaml": "rules: { placeholder: off }",
        ...Object.fromEntries(paths.map((path, i) => [path, skillOf(`s${i}`, drawn[i][1])])),
      });
      const found = (some: string[]) => {
        const selection = selectTouched(
          workspace,
          some.map((path) => resolve(ROOT, path)),
        );
        return lint(workspace, selection, rules).findings.map(
          ({ path, rule, line }) => `${path}:${line} ${rule}`,
        );
      };
      const together = found(paths);
      expect(together.length).toBeGreaterThan(0);
      expect(together.sort()).toEqual(paths.flatMap((path) => found([path])).sort());
    });
    fc.assert(property, { seed: 1, numRuns: 5 });
  });
});
