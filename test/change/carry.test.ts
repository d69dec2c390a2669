import fc from "fast-check";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { carryRenames } from "../../src/change/carry.js";
import { Change } from "../../src/change/change.js";
import { NO_FILES, Overlay } from "../../src/files/overlay.js";
import { selectTouched } from "../../src/project/selection.js";
import { Workspace } from "../../src/project/workspace.js";
import { project } from "../command.js";
import { skill } from "../helpers.js";

const BODY = "Never force-push a shared branch. Always sign the tag.";

/** What is carried when `skills/a` is renamed, by path from the root. */
function carried(files, name = "b", added = {}) {
  const overlay = (folder, more = {}) => {
    const all = {
      "skillpin.yaml": "",
      ...files,
      ...more,
      [`skills/${folder}/SKILL.md`]: skill(BODY, folder),
    };
    return new Overlay(
      NO_FILES,
      Object.entries<string>(all).map(([path, text]) => [`/p/${path}`, text] as const),
    );
  };
  const head = new Workspace(overlay(name, added), "/p");
  const selection = selectTouched(head, ["/p/skillpin.yaml"]);
  const texts = carryRenames(new Change(head.past(overlay("a")), head, selection, "/p"), head);
  return Object.fromEntries([...texts].map(([path, text]) => [path.slice(3), text]));
}

const config = (name) => `# House rules.
exclude: ["skills/${name}/drafts", skills/ab]
overrides:
  - skills: [${name}, ab] # The strict ones.
  - skills: ['*', '!${name}', skills/${name}/]
identical:
  - [skills/${name}/x.md, x.md]
over_budget:
  ${name}: 9000 # For now.
chains: { a: [${name}, ab] }
`;

test.each(["\n", "\r\n"])("each list follows, and all else stays, with %j", (ending) => {
  const saved = (name) => config(name).replaceAll("\n", ending);
  expect(carried({ "skillpin.yaml": saved("a") })).toEqual({ "skillpin.yaml": saved("b") });
  expect(carried({ "skillpin.yaml": saved("a") }, "b", { "skillpin.yaml": saved("b") })).toEqual(
    {},
  );
});

test("any new name is read back as it was written", () => {
  const names = fc.stringMatching(/^[b-z0-9][a-z0-9,#' -]{0,6}[a-z0-9]$/);
  fc.assert(
    fc.property(names, (name) => {
      const { overrides, over_budget } = parse(
        carried({ "skillpin.yaml": config("a") }, name)["skillpin.yaml"],
      );
      expect([overrides[0].skills, over_budget]).toEqual([[name, "ab"], { [name]: 9000 }]);
    }),
    { seed: 1, numRuns: 30 },
  );
});

test("a name that another skill still has stays", () => {
  const files = { "skillpin.yaml": "chains: { c: [a] }\n", "more/a/SKILL.md": skill("Go.") };
  expect(carried(files)).toEqual({});
});

test("accepted findings follow, and a merged approval does not come back to life", () => {
  const accepted = (name) => `accepted:
  - file: skills/${name}/SKILL.md # Old.
    rule: placeholder
    reason: Debt.
  - { file: skills/a/SKILL.md, rule: removed-guard, base: abc, reason: Meant. }
`;
  expect(carried({ "skillpin-accepted.yaml": accepted("a") })).toEqual({
    "skillpin-accepted.yaml": accepted("b"),
  });
});

test("a file of the pins folder takes the new name", () => {
  const pins = "required_phrases: [sign] # Why.\n";
  expect(carried({ "skillpin.yaml": "invariants_dir: pins\n", "pins/a.yaml": pins })).toStrictEqual(
    { "pins/a.yaml": undefined, "pins/b.yaml": pins },
  );
});

test("an exclusion that followed its skill is not a new one", async () => {
  const side = (name) => ({
    [`${name}/SKILL.md`]: skill(BODY, name),
    "skillpin.yaml": { exclude: [`${name}/drafts`] },
  });
  const files = project(side("a"))
    .commit()
    .write({ a: null, ...side("b") });
  expect(await files.found("--base", "main")).toEqual([]);
});
