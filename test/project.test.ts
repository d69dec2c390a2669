import {
  chmodSync,
  linkSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
} from "node:fs";
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { parse } from "yaml";
import { project } from "./command.js";
import { skill } from "./helpers.js";

const text = (bytes) => "Wipe the shelf.\n".repeat(Math.ceil(bytes / 17));
const block = (inner) => `<!-- root:start -->\n${inner}\n<!-- root:end -->\n`;
const BUDGET = { defaults: { budget: { max_bytes: 500 } } };
const BLOCKS = { shared_blocks: { root: "root.md" } };

test.each([
  [
    "defaults add up",
    { defaults: { forbidden_phrases: ["a b"] } },
    "a b c",
    { forbidden_phrases: ["b c"] },
    ["forbidden-phrase", "forbidden-phrase"],
  ],
  ["a skill's budget wins", BUDGET, text(900), { budget: { max_bytes: 2000 } }, []],
  [
    "the project lowers a rule",
    { rules: { "required-phrase": "off" } },
    "Go.",
    { required_phrases: ["x", { phrase: "y", severity: "error" }] },
    ["required-phrase"],
  ],
  [
    "a skill cannot",
    {},
    "Go.",
    { rules: { "required-phrase": "warning" } },
    ["invalid-invariants"],
  ],
  [
    "nor lift the ceiling",
    { policy: { max_bytes: 500 } },
    text(900),
    { rules: { "byte-budget": "off" } },
    ["byte-budget", "invalid-invariants"],
  ],
  [
    "the ceiling has its own measure",
    { policy: { max_bytes: 120 } },
    text(68),
    { budget: { max_bytes: 120, measure: "body" } },
    ["byte-budget"],
  ],
  [
    "a budget over the ceiling",
    { policy: { max_bytes: 500 } },
    "Go.",
    { budget: { max_bytes: 501 } },
    ["policy"],
  ],
  ["pins required", { policy: { require_invariants: true } }, "Go.", undefined, ["policy"]],
  [
    "reasons required",
    { policy: { require_why: true } },
    "Go.",
    { required_phrases: ["Go", { phrase: "Go", why: "So." }] },
    ["policy"],
  ],
  ["the ratchet holds", { ...BUDGET, over_budget: { a: 1000 } }, text(900), undefined, []],
  [
    "the ratchet is passed",
    { ...BUDGET, over_budget: { a: 900 } },
    text(900),
    undefined,
    ["byte-budget"],
  ],
  [
    "the ratchet keeps the ceiling's measure",
    { policy: { max_bytes: 500 }, over_budget: { a: 930 } },
    text(900),
    { budget: { max_bytes: 100, measure: "body" } },
    ["byte-budget"],
  ],
  [
    "the ratchet is slack",
    { ...BUDGET, over_budget: { a: 1100 } },
    text(900),
    undefined,
    ["stale-exception"],
  ],
  [
    "stale names",
    { over_budget: { a: "any", b: 1 }, chains: { c: ["a", "z"] } },
    "Go.",
    undefined,
    ["stale-exception", "stale-exception", "stale-exception"],
  ],
  [
    "a copy with CRLF",
    BLOCKS,
    block("One.\nTwo.").replaceAll("\n", "\r\n"),
    { shared_blocks: ["root"] },
    [],
  ],
  [
    "a copy that is cut off",
    BLOCKS,
    "<!-- root:start -->\nOne.",
    { shared_blocks: ["root"] },
    ["shared-block"],
  ],
  ["a copy that is gone", BLOCKS, "Go.", { shared_blocks: ["root"] }, ["shared-block"]],
  [
    "a source that is gone",
    { shared_blocks: { root: "gone.md" } },
    block("One."),
    undefined,
    ["shared-block"],
  ],
  ["an unknown block", {}, "Go.", { shared_blocks: ["root"] }, ["invalid-invariants"]],
  [
    "a pins folder that is gone",
    { invariants_dir: "pins" },
    "Go.",
    undefined,
    ["invalid-invariants"],
  ],
])("%s", async (_, config, body, pins, expected) => {
  const files = {
    "skillpin.yaml": config,
    "root.md": block("One.\nTwo."),
    "a/SKILL.md": skill(body),
    ...(pins && { "a/invariants.yaml": pins }),
  };
  expect((await project(files).json()).findings.map((finding) => finding.rule)).toEqual(expected);
});

test("a drifted copy is reported at its first line that differs, and its source selects it", async () => {
  const drifted = project({
    "skillpin.yaml": BLOCKS,
    "root.md": block("One.\nTwo."),
    "a/SKILL.md": skill(block("One.\nToo.")),
    "b/SKILL.md": skill("Go.", "b"),
  });
  expect(await drifted.json(["root.md"])).toMatchObject({
    summary: { skills: 1 },
    findings: [{ line: 7, related: [{ path: "root.md", line: 3 }] }],
  });
});

test("each package has its own skillpin.yaml, and an excluded one is never read", async () => {
  const packages = project({
    "skillpin.yaml": { exclude: ["vendor"], defaults: { forbidden_phrases: ["Go"] } },
    "vendor/skillpin.yaml": "][",
    "vendor/v/SKILL.md": "broken",
    "a/SKILL.md": skill("Go."),
    "pkg/skillpin.yaml": { invariants_dir: "pins" },
    "pkg/pins/b.yaml": { required_phrases: ["Stop"] },
    "pkg/b/SKILL.md": skill("Go.", "b"),
  });
  expect(await packages.found()).toEqual([
    "forbidden-phrase a/SKILL.md:5",
    "required-phrase pkg/b/SKILL.md:5",
  ]);
  expect(await packages.found("pkg/pins/b.yaml", "vendor/v/SKILL.md")).toEqual([
    "required-phrase pkg/b/SKILL.md:5",
  ]);
});

test("a linked skill keeps the policy of the project that links it", async () => {
  const linked = project({
    "p/skillpin.yaml": { defaults: { required_phrases: ["Stop"] } },
    "p/a": { link: "../lib/a" },
    "lib/a/SKILL.md": skill("Go."),
  });
  for (const paths of [[], ["p", "lib"]])
    expect(await linked.found(...paths)).toEqual(["required-phrase p/a/SKILL.md:5"]);
});

test("a pins file selects its skill from outside the project's folder, and from an excluded one", async () => {
  for (const [config, folder] of [
    [{ invariants_dir: "../pins" }, "pins"],
    [{ invariants_dir: "t/pins", exclude: ["t/**"] }, "p/t/pins"],
  ]) {
    const apart = project({
      "p/skillpin.yaml": config,
      "p/a/SKILL.md": skill("Go."),
      [`${folder}/a.yaml`]: { required_phrases: ["Stop"] },
    });
    apart.commit();
    for (const path of [folder, `${folder}/a.yaml`])
      expect(await apart.found(path)).toEqual(["required-phrase p/a/SKILL.md:5"]);
  }
});

test("a malformed skillpin.yaml stops the run", async () => {
  const { status, stderr } = await project({
    "skillpin.yaml": "hosts: [codex]\nexclud: []\n",
    "a/SKILL.md": skill("Go."),
  }).run();
  expect([status, stderr]).toEqual([
    2,
    expect.stringMatching(/skillpin\.yaml:2:1: .*Did you mean `exclude`/),
  ]);
});

test("one skill gets the same findings alone as with all, and a chain counts each up to 5,000 tokens", async () => {
  const names = ["a", "b", "c", "d", "e", "f"];
  const config = {
    hosts: [],
    ...BLOCKS,
    over_budget: { b: "any" },
    chains: { six: names, five: names.slice(1) },
  };
  const skills = Object.fromEntries(
    names.map((name) => [`${name}/SKILL.md`, skill(`${block(name)}\n${"x".repeat(30_000)}`, name)]),
  );
  const all = project({ "skillpin.yaml": config, "root.md": block("a"), ...skills });
  const { findings } = await all.json();
  expect(findings.filter((finding) => !finding.skill)).toMatchObject([
    { rule: "token-budget", message: expect.stringContaining("30,000") },
  ]);
  for (const name of names)
    expect((await all.json([name])).findings).toEqual(
      findings.filter((finding) => [name, undefined].includes(finding.skill)),
    );
});

describe("budget", () => {
  const oversized = () =>
    project(
      Object.fromEntries(
        ["SKILL.md", "invariants.yaml"].map((name) => [
          `oversized/${name}`,
          readFileSync(`skills-fixtures/failing/oversized/${name}`),
        ]),
      ),
    );

  test("the README and the guide show what it prints", async () => {
    const report = (await oversized().run(["budget"])).stdout.replace(/^.*\n/, "");
    for (const page of ["README.md", "docs/fit-a-budget.md"])
      expect(readFileSync(page, "utf8").replaceAll("\r\n", "\n")).toContain(report);
  });

  test("sections add up, and references are apart", async () => {
    const measured = oversized().write({ "oversized/references/a.md": "é\n" });
    const [report] = (await measured.json(["budget"])).skills;
    const bytes = Buffer.byteLength(measured.read("oversized/SKILL.md").replace(/\r?\n/g, "\r\n"));
    expect(report).toMatchObject({ bytes, maxBytes: 900, referenceBytes: 4 });
    expect(report.sections.reduce((sum, section) => sum + section.bytes, 0)).toBe(bytes);
  });

  test("many skills are a table, tightest first", async () => {
    const sizes = Object.entries({ a: 100, b: 9000, c: 5000, d: 300 });
    const { stdout } = await project(
      Object.fromEntries(
        sizes.map(([name, size]) => [`${name}/SKILL.md`, skill(text(size), name)]),
      ),
    ).run(["budget"]);
    expect(stdout.match(/^[a-d]\b/gm)).toEqual(["b", "c", "d", "a"]);
  });
});

describe("--fix", () => {
  const BAD = "\uFEFF--- \r\nname: a\r\ndescription: Modes: two\r\n---\r\nGo.  \n";
  const GOOD = '---\r\nname: a\r\ndescription: "Modes: two"\r\n---\r\nGo.  \n';

  test("keeps the mode, the links and every other byte", async () => {
    const linked = project({ "real.md": BAD, "a/SKILL.md": { link: "../real.md" } });
    chmodSync(linked.path("real.md"), 0o640);
    await linked.run(["--fix"]);
    expect([
      linked.read("real.md"),
      statSync(linked.path("real.md")).mode & 0o777,
      lstatSync(linked.path("a/SKILL.md")).isSymbolicLink(),
    ]).toEqual([GOOD, 0o640, true]);

    const twinned = project({ "a/SKILL.md": BAD });
    linkSync(twinned.path("a/SKILL.md"), twinned.path("twin.md"));
    expect([
      (await twinned.run(["--fix"])).status,
      twinned.read("twin.md"),
      readdirSync(twinned.path("a")),
    ]).toEqual([0, GOOD, ["SKILL.md"]]);
  });

  test.each([
    ["metadata:\n  a: b: c\n  d: e: f", 'metadata:\n  a: "b: c"\n  d: "e: f"'],
    ["metadata:\n  a: b: c\n    more"],
    ["when_to_use:\n  # keep short\n  Use when: x: y"],
    ["when_to_use: Use: x\n  Allowed-Tools: Read"],
  ])("changes only what has one reading: %j", async (before, after = before) => {
    const file = (yaml) => `---\nname: a\ndescription: Sorts.\n${yaml}\n---\n`;
    const files = project({ "a/SKILL.md": file(before) });
    await files.run(["--fix"]);
    expect(files.read("a/SKILL.md")).toBe(file(after));
  });

  test("a failed write leaves the file whole", async () => {
    const blocked = project({ "a/SKILL.md": BAD });
    const clock = vi.spyOn(Date, "now").mockReturnValue(1);
    mkdirSync(blocked.path(`a/.SKILL.md.${process.pid}-1.tmp`));
    const { status, stderr } = await blocked.run(["--fix"]).finally(() => clock.mockRestore());
    expect([status, stderr, blocked.read("a/SKILL.md")]).toEqual([
      2,
      expect.stringContaining("could not be written"),
      BAD,
    ]);
  });

  test("a quoted value reads back as typed, and a second run changes nothing", async () => {
    const pieces = fc.array(
      fc.constantFrom(
        "a",
        "é",
        " b",
        ": c",
        " #d",
        "'",
        '"',
        "\\",
        "*",
        "`",
        "[",
        "]",
        "{",
        "@",
        "&",
        "!",
        "\n  E",
      ),
      { minLength: 1, maxLength: 6 },
    );
    const files = project();
    let fixed = 0;
    await fc.assert(
      fc.asyncProperty(pieces, fc.constantFrom("\n", "\r\n"), async (parts, ending) => {
        const before = `---\nname: a\ndescription: ${parts.join("")}\n---\nGo.\n`.replaceAll(
          "\n",
          ending,
        );
        await files.write({ "a/SKILL.md": before }).run(["--fix"]);
        const after = files.read("a/SKILL.md");
        if (after !== before) {
          fixed++;
          expect(parse(after.split(/^---\r?$/m)[1]).description).toBe(
            parts
              .join("")
              .replace(/\n {2}/g, " ")
              .trim(),
          );
        }
        await files.run(["--fix"]);
        expect(files.read("a/SKILL.md")).toBe(after);
      }),
      { seed: 4, numRuns: 200 },
    );
    expect(fixed).toBeGreaterThan(50);
  });
});
