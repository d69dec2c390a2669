import { createRequire } from "node:module";
import Ajv from "ajv-draft-04";
import { expect, test } from "vitest";
import { formatSarif } from "../../src/report/sarif.js";
import { project } from "../command.js";
import { skill } from "../helpers.js";
import { sampleSkill } from "../sample.js";

const { BAD, sample } = sampleSkill();

const schema = createRequire(import.meta.url)(
  "@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json",
);
const validate = new Ajv({ strict: false, validateFormats: false, unicodeRegExp: false }).compile(
  schema,
);

const resultsOf = async (dir, ...paths: string[]) =>
  JSON.parse((await dir.run([...paths, "--format", "sarif"])).stdout).runs[0].results;
const printsOf = async (dir, ...paths: string[]): Promise<string[]> =>
  (await resultsOf(dir, ...paths)).map((each) => each.partialFingerprints.primaryLocationLineHash);
const uriOf = ({ physicalLocation }): string => physicalLocation.artifactLocation.uri;

test("SARIF is valid against the 2.1.0 schema", async () => {
  const log = JSON.parse((await sample(BAD, "my skills/a").run(["--format", "sarif"])).stdout);
  expect([validate(log), validate.errors]).toEqual([true, null]);
  expect(log.runs[0].results[0].locations[0].physicalLocation.artifactLocation.uri).toBe(
    "my%20skills/a/SKILL.md",
  );
  expect(validate({ ...log, runs: [{}] })).toBe(false);
});

test("missing phrases, repeats and each skill under a default have fingerprints that stay", async () => {
  const body = "Use sudo.\n\nUse sudo.";
  const defaults = { required_phrases: ["Ask first", "Sign tags"], forbidden_phrases: ["sudo"] };
  const dir = project({
    "skillpin.yaml": { defaults },
    "a/SKILL.md": skill(body),
    "b/SKILL.md": skill(body, "b"),
  });
  const before = await printsOf(dir);
  expect(new Set(before).size).toBe(8);
  dir.write({ "a/SKILL.md": skill(`Start.\n\n${body}`) });
  expect(await printsOf(dir)).toEqual(before);
});

test("a fingerprint does not depend on the repository's other projects", async () => {
  const files = ["one", "two"].flatMap((root) => [
    [`${root}/skillpin.yaml`, { defaults: { required_phrases: ["Ask first"] } }],
    [`${root}/a/SKILL.md`, BAD],
  ]);
  const dir = project(Object.fromEntries(files)).commit();
  expect(await printsOf(dir)).toEqual([
    ...(await printsOf(dir, "one")),
    ...(await printsOf(dir, "two")),
  ]);
});

test("a path through a link is the tracked file's", async () => {
  const dir = sample(BAD, "skills/a")
    .write({ ".claude/skills": { link: "../skills" } })
    .commit();
  const [{ locations, relatedLocations }] = await resultsOf(dir, ".claude/skills");
  expect([...locations, ...relatedLocations].map(uriOf)).toEqual([
    "skills/a/SKILL.md",
    "skills/a/invariants.yaml",
  ]);
  expect(await printsOf(dir, ".claude/skills")).toEqual(await printsOf(dir, "skills"));
  const { stdout } = await dir.run([".claude/skills", "--format", "github"]);
  expect(stdout).toContain("file=skills/a/SKILL.md,");
  expect(stdout).not.toContain(".claude");
});

test.each([
  ["{0} and ${HOME}", "{{0}} and ${{HOME}}"],
  ["[a [b]](1)", "\\[a \\[b\\]\\](1)"],
  ["\\[a](1)", "\\\\\\[a\\](1)"],
  ["list[0]", "list[0]"],
])("%s stays text", async (why, escaped) => {
  const dir = sample().write({
    "a/invariants.yaml": { required_phrases: [{ phrase: "Ask", why }] },
  });
  expect((await resultsOf(dir))[0].message.text).toContain(`Why: ${escaped}\n`);
});

test("past GitHub's limit, errors are kept and the cut is announced", async () => {
  const dir = project({
    "skillpin.yaml": { rules: { "forbidden-phrase": "warning", "byte-budget": "off" } },
    "a/SKILL.md": skill("Use sudo.\n\n".repeat(25_000)),
    "a/invariants.yaml": { forbidden_phrases: ["sudo"] },
    "z/SKILL.md": skill("Go.", "z"),
    "z/invariants.yaml": { required_phrases: ["Ask first"] },
  });
  const { status, stdout, stderr } = await dir.run(["--format", "sarif"]);
  const log = JSON.parse(stdout);
  const [{ results, invocations }] = log.runs;
  expect([status, results.length, results[0].level]).toEqual([1, 25_000, "error"]);
  expect(stderr).toContain(invocations[0].toolExecutionNotifications[0].message.text);
  expect([validate(log), validate.errors]).toEqual([true, null]);
}, 60_000);

test("a long description is cut to GitHub's limit, and is whole in the help", () => {
  const description = "A long reason. ".repeat(100);
  const rule = { id: "long", severity: "error", summary: "Long.", description };
  const log = JSON.parse(formatSarif({ findings: [] }, [rule], "1", (path) => path));
  const [{ fullDescription, help }] = log.runs[0].tool.driver.rules;
  expect(fullDescription.text).toHaveLength(1024);
  expect(help.markdown).toContain(description);
});
