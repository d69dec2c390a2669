import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { bans, copies, garden, MAIN, needs, orders, PINS, size, skill } from "./drafts.js";

const why = "frost kills";
const [PESTS, SOIL] = ["skills/a/references/pests.md", "skills/a/references/soil.md"];

describe("where a pin goes", () => {
  test("by test, with one entry where the scope repeats", async () => {
    const dir = garden({ [PESTS]: "Check weekly.\n", [SOIL]: "Check weekly.\n" });
    dir.importing(
      needs("Never sow"),
      { draft: needs("Check weekly", PESTS), title: "care" },
      { draft: needs("Check weekly", SOIL), title: "care" },
      needs("at dawn"),
      bans("wing it"),
      bans("guess"),
      { draft: needs("Never  sow"), title: "again" },
    );
    expect(dir.read(PINS).split("version: 1\n")[1]).toBe(`
required_phrases:
  # tests/a.test.ts
  - all_of: [Never sow, at dawn]
    why: frost kills
  - phrase: Check weekly
    each: true
    file: [references/pests.md, references/soil.md]
    why: care

forbidden_phrases:
  # tests/a.test.ts
  - any_of: [wing it, guess]
    why: frost kills
`);
    dir.write({ [SOIL]: "Dig.\n" });
    expect(await dir.found()).toContain(`required-phrase ${SOIL}:1`);
  });

  test("invariants_dir, and a link's real path", () => {
    const dir = garden({
      "skillpin.yaml": "invariants_dir: pins\n",
      "mirror/a": { link: "../skills/a" },
    });
    dir.importing(needs("frost", "mirror/a/SKILL.md"));
    expect(dir.yaml("pins/a.yaml").required_phrases).toEqual([{ phrase: "frost", why }]);
  });

  test("documents with the same pins share an entry, and a later run adds to a file's own", () => {
    const dir = garden({ "A.md": "Sign. Tag.\n", "B.md": "Sign.\n", "C.md": "Sign. Tag.\n" });
    dir.importing(needs("Tag", "A.md"), needs("Sign", "B.md"), needs("Sign", "C.md"));
    dir.importing(needs("Sign", "A.md"), bans("Push", "A.md"), needs("Sign", "B.md"));
    expect(dir.yaml("skillpin.yaml").documents).toEqual([
      {
        files: ["A.md"],
        required_phrases: ["Tag", "Sign"].map((phrase) => ({ phrase, why })),
        forbidden_phrases: [{ phrase: "Push", why }],
      },
      { files: ["B.md", "C.md"], required_phrases: [{ phrase: "Sign", why }] },
    ]);
  });

  test("joined files of two skills: a ban is split, and a requirement skipped", () => {
    const other = "skills/b/SKILL.md";
    const dir = garden({ [other]: skill("Dig.", "b") });
    const { reasons } = dir.importing(bans("guess", MAIN, other), needs("Dig", MAIN, other));
    expect(reasons).toEqual(["It is met by any of several files that are not in one skill."]);
    for (const pins of [PINS, "skills/b/invariants.yaml"])
      expect(dir.yaml(pins)).toEqual({ version: 1, forbidden_phrases: [{ phrase: "guess", why }] });
  });

  test.each([
    ["gone.md", {}, "gone.md does not exist"],
    ["tests/fixtures/x.md", { "tests/fixtures/x.md": "Dig.\n" }, "is test data"],
    ["old/x.md", { "old/x.md": "Dig.\n", "skillpin.yaml": "exclude: [old]\n" }, "is excluded"],
    ["out/x.md", { "out/x.md": "Dig.\n", ".gitignore": "out\n" }, "is ignored by git"],
    [MAIN, { "skillpin.yaml": "identical: [[skills, mirror]]\n" }, "set `invariants_dir`"],
    [MAIN, { [PINS]: "required: [x]\n" }, "has a pins file that cannot be used"],
  ])("no pin is written for %s", (file, files, reason) => {
    const dir = garden(files);
    dir.commit();
    const { reasons, written } = dir.importing(bans("guess", file));
    expect([reasons, written]).toEqual([[expect.stringContaining(reason)], []]);
  });
});

describe("only pins that hold", () => {
  test.each([
    ["in the frontmatter", needs("in spring"), { phrase: "in spring", in: "file" }],
    ["in a comment", needs("keep cool"), { phrase: "keep cool", raw: true }],
    ["counted", needs({ phrase: "Dig", count: 1 }), { phrase: "Dig", count: 1, in: "file" }],
    ["banned in another layout", bans("Dig deep"), { phrase: "Dig deep", raw: true }],
    ["like a regular expression", bans("/wing it/i"), { pattern: "\\/wing it/i" }],
    ["in curly quotes", bans("“maybe”"), { phrase: "“maybe”" }],
    ["in order", orders({ items: ["spring", "Dig"] }), { items: ["spring", "Dig"], in: "file" }],
  ])("text that is %s", async (_, draft, entry) => {
    const dir = garden({ [MAIN]: skill("**Dig** deep.\n\n<!-- keep cool -->") });
    expect(dir.importing(draft).reasons).toEqual([]);
    expect(dir.yaml()[draft.list]).toEqual([{ ...entry, why }]);
    expect(await dir.found()).toEqual([]);
  });

  test.each([
    [needs("absent"), `It fails today in ${MAIN}.`],
    [bans("frost"), `It fails today in ${MAIN}.`],
    [bans({ phrase: "x", in: "code" }), `Its ban could never hit in ${MAIN}.`],
    [needs({ pattern: "a*" }), "Its pin would not be valid"],
    [bans({ pattern: "[[:space:]]x" }), "Its pin would look mistyped"],
  ])("%j is skipped", (draft, reason) => {
    const { reasons, written, deletable } = garden().importing(draft);
    expect([reasons, written, deletable]).toEqual([[expect.stringContaining(reason)], [], []]);
  });

  test("an assertion that fails in one round is skipped, and keeps its other pins", () => {
    const dir = garden();
    const result = dir.importing(needs("frost"), { draft: needs("absent"), line: 1 });
    expect([result.imported.length, result.skipped.length]).toEqual([0, 1]);
    expect(dir.yaml().required_phrases).toEqual([{ phrase: "frost", why }]);
  });

  test("a test file with an assertion on something else is not safe to delete", () => {
    const other = { translation: { kind: "other" } };
    expect(garden().importing(needs("frost")).deletable).toEqual(["tests/a.test.ts"]);
    expect(garden().importing(needs("frost"), other).deletable).toEqual([]);
    expect(garden().importing(needs("frost"), { ...other, line: 1 }).imported).toEqual([]);
  });
});

describe("what is there already", () => {
  test("in the pins file, the defaults or an override", () => {
    const dir = garden({
      [PINS]: "forbidden_phrases:\n  - { any_of: [guess, hope], file: '**/*.md' }\n",
      "skillpin.yaml": {
        defaults: { required_phrases: ["frost"] },
        overrides: [{ skills: ["a"], required_phrases: [{ all_of: ["dawn", "sow"] }] }],
      },
    });
    const { imported, written } = dir.importing(needs("frost"), needs("dawn"), bans("hope"));
    expect([imported.length, written]).toEqual([3, []]);
  });

  test("a pin that only warns does not count", () => {
    const dir = garden({ [PINS]: "required_phrases:\n  - { phrase: frost, severity: warning }\n" });
    expect(dir.importing(needs("frost")).written).toHaveLength(1);
  });

  test("a list that is an alias is left alone", () => {
    const before = "required_tool_refs: &all [frost]\nrequired_phrases: *all\n";
    const dir = garden({ [PINS]: before });
    expect(dir.importing(needs("dawn")).reasons[0]).toContain("no safe place");
    expect(dir.read(PINS)).toBe(before);
  });

  test("a full file takes what fits", async () => {
    const dir = garden({ [PINS]: `# ${"x".repeat(1024 * 1024 - 100)}\n` });
    const { imported, reasons } = dir.importing(needs("frost"), bans("guess ".repeat(10)));
    expect([imported.length, reasons]).toEqual([1, [`${PINS} would be over the limit of 1 MiB.`]]);
    expect(await dir.found()).toEqual([]);
  });
});

describe("sizes", () => {
  const asIs = { max_bytes: 500, line_endings: "as_is" };

  test.each([
    ["", asIs, asIs],
    ["budget: { max_bytes: 400 }\n", asIs, { max_bytes: 400 }],
    ["budget:\n  max_bytes: 900 # ours\n", asIs, { max_bytes: 500 }],
    ["budget: { max_bytes: 400, measure: body }\n", asIs, { max_bytes: 400, measure: "file" }],
  ])("%j is never loosened", (before, wanted, after) => {
    const dir = garden({ [PINS]: before });
    expect(dir.importing(size(wanted)).reasons).toEqual([]);
    expect(dir.yaml().budget).toEqual(after);
    expect(dir.importing(size(wanted)).written).toEqual([]);
  });

  test("the policy's ceiling is enough", () => {
    const dir = garden({ "skillpin.yaml": "policy: { max_bytes: 400 }\n" });
    expect(dir.importing(size(asIs))).toMatchObject({ reasons: [], written: [] });
  });

  test("a reference's budget is a document's, and one that is exceeded is skipped", () => {
    const dir = garden({ [PESTS]: "Check.\n" });
    const { reasons } = dir.importing(size(asIs, PESTS), size({ max_bytes: 5 }));
    expect(reasons).toEqual([`It fails today in ${MAIN}.`]);
    expect(dir.yaml("skillpin.yaml").documents).toEqual([{ files: [PESTS], budget: asIs }]);
  });
});

describe("copies", () => {
  const files = { "x/a.md": "A\n", "x/b.md": "A\n", "y/a.md": "A\r\n", "y/c.md": "C\n" };

  test("pairs that share a file are one entry", () => {
    const dir = garden(files);
    const drafts = ["x/b.md", "y/a.md", "y/c.md"].map((file) => copies("x/a.md", file));
    expect(dir.importing(...drafts).reasons).toEqual(["It fails today in y/c.md."]);
    expect(dir.yaml("skillpin.yaml").identical).toEqual([["x/a.md", "x/b.md", "y/a.md"]]);
    expect(dir.importing(...drafts).written).toEqual([]);
  });

  test("identical folders hold a file to its namesake alone", () => {
    const dir = garden({ ...files, "skillpin.yaml": "identical:\n  - [x, y]\n" });
    expect(dir.importing(copies("x/a.md", "y/a.md")).written).toEqual([]);
    expect(dir.importing(copies("x/b.md", "y/a.md")).written).toHaveLength(1);
  });
});

test("any words are written so that they read back, and only once", () => {
  const piece = fc.constantFrom(..."a b word # : ' \" , [ ] { - * ` \\ / é 007 no".split(" "), " ");
  const words = fc.array(piece, { minLength: 1, maxLength: 90, size: "max" });
  const phrase = words.map((pieces) => `zz${pieces.join("")}`.trim());
  const before = fc.constantFrom(
    "",
    "\uFEFF# Ours\r\nforbidden_phrases:\r\n- old # why\r\n",
    "forbidden_phrases: [old]",
    '{ "version": 1 }\n',
  );
  const property = fc.property(
    fc.array(phrase, { minLength: 1, maxLength: 4 }),
    before,
    phrase,
    (phrases, text, title) => {
      const dir = garden({ [PINS]: text });
      const drafts = phrases.map((each) => ({ draft: bans(each), title }));
      expect(dir.importing(...drafts).reasons).toEqual([]);
      expect(dir.read(PINS)).toContain(text.slice(0, 12));
      expect(dir.importing(...drafts)).toMatchObject({ reasons: [], written: [] });
    },
  );
  fc.assert(property, { seed: 14, numRuns: 60 });
});

test.each([
  ["required-phrase", "off", needs("frost")],
  ["forbidden-phrase", "warning", bans("hail")],
  ["byte-budget", "off", size({ max_bytes: 900 })],
  ["identical-files", "warning", copies("A.md", "B.md")],
])("with %s set to %s, a pin does not replace a test", (rule, level, draft) => {
  const config = `rules: { ${rule}: ${level} }\n`;
  const dir = garden({ "skillpin.yaml": config, "A.md": "Dig.\n", "B.md": "Dig.\n" });
  expect(dir.importing(draft).reasons).toEqual([expect.stringContaining(`sets \`${rule}\``)]);
});
