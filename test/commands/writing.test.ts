import { chmodSync, mkdirSync, readdirSync, readFileSync, utimesSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { replacing, save } from "../../src/commands/save.js";
import { Disk } from "../../src/node/disk.js";
import { Workspace } from "../../src/project/workspace.js";
import { encode } from "../../src/node/encode.js";
import { decode } from "../../src/text/decode.js";
import { project } from "../command.js";
import { skill } from "../helpers.js";

const PINS = "a/invariants.yaml";
const ACCEPTED = "skillpin-accepted.yaml";

describe("a write", () => {
  const open = (files) => new Workspace(new Disk(), files.root);

  test("holds the lock while it compares, and leaves nothing behind", () => {
    const files = project({ f: "old" });
    save(open(files), files.path("f"), () => readdirSync(files.root).join());
    expect([files.read("f"), readdirSync(files.root)]).toEqual([".f.lock,f", ["f"]]);
  });

  test("sees a file that another writer made after the folder was listed", () => {
    const files = project({ other: "" });
    const workspace = open(files);
    workspace.files.list(files.root);
    files.write({ f: "theirs" });
    expect(() => save(workspace, files.path("f"), replacing(undefined, "mine"))).toThrow("changed");
    expect([files.read("f"), readdirSync(files.root)]).toEqual(["theirs", ["f", "other"]]);
  });

  test("clears up after a writer that was killed", () => {
    const files = project({ f: "old", ".f.12-34.tmp": "ne", ".g.12-34.tmp": "" });
    mkdirSync(files.path(".f.lock"));
    utimesSync(files.path(".f.lock"), 0, 0);
    save(open(files), files.path("f"), () => "new");
    expect([files.read("f"), readdirSync(files.root)]).toEqual(["new", [".g.12-34.tmp", "f"]]);
  });

  test.each([
    ["init", "b/invariants.yaml"],
    ["--fix", "b/SKILL.md"],
  ])("%s refuses a read-only file before it writes any", async (command, readOnly) => {
    const before = {
      "a/SKILL.md": `\uFEFF${skill("Never retag.")}`,
      "b/SKILL.md": `\uFEFF${skill("Never retag.", "b")}`,
      "a/invariants.yaml": "",
      "b/invariants.yaml": "",
    };
    const files = project(before);
    chmodSync(files.path(readOnly), 0o444);
    expect(await files.run([command])).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(`${readOnly}.*read-only`),
    });
    expect(Object.keys(before).map(files.read)).toEqual(Object.values(before));
  });
});

describe("anchors", () => {
  const entry = (link, reason) =>
    `  - { file: a/SKILL.md, rule: broken-reference, text: ${link}, reason: ${reason} }\n`;

  test("a pruned entry hands its anchor to the first alias that stays", async () => {
    const [a, b, c] = [entry("a.md", "&r Old"), entry("b.md", "*r"), entry("c.md", "*r")];
    const files = project({
      "a/SKILL.md": skill("See [b](b.md) and [c](c.md)."),
      [ACCEPTED]: `accepted:\n${a}${b}${c}`,
    });
    await files.run(["accept", "--prune"]);
    expect(files.read(ACCEPTED)).toBe(`accepted:\n${entry("b.md", "&r Old")}${c}`);
  });

  test("a retired entry that others merge leaves them its keys", async () => {
    const files = project({
      "a/SKILL.md": skill("Sign it."),
      [PINS]:
        "required_phrases:\n  - &base\n    id: x\n    phrase: Tag it\n    count: 1\n  - <<: *base\n    id: y\n    phrase: Sign it\n",
    });
    expect((await files.commit().run(["update", "--retire", "x"])).status).toBe(0);
    expect(parse(files.read(PINS), { merge: true })).toEqual({
      required_phrases: [{ id: "y", phrase: "Sign it", count: 1 }],
    });
  });

  test.each([
    "  - files: [a.md]\n    required_phrases: &both [Go]\n  - files: [b.md]\n    required_phrases: *both\n",
    "  - &both\n    files: [a.md]\n  - <<: *both\n    files: [b.md]\n    required_sections: [Go]\n",
    "  - &both\n    files: [b.md]\n    required_phrases: [Go]\n  - <<: *both\n    files: [a.md]\n",
  ])("import changes no pin of another entry: %j", async (documents) => {
    const before = `documents:\n${documents}`;
    const files = project({
      "skillpin.yaml": before,
      "a.md": "# Go\n\nGo. Stop.\n",
      "b.md": "# Go\n\nGo. Stop.\n",
      "a.test.js": testOf("a.md", "Stop"),
    });
    await files.commit().run(["import", "a.test.js"]);
    const entries = (text) => parse(text, { merge: true }).documents.slice(0, 2);
    expect(entries(files.read("skillpin.yaml"))).toEqual(entries(before));
  });
});

function testOf(file, phrase) {
  return `import fs from "node:fs";\ntest("it", () => {\n  expect(fs.readFileSync("${file}", "utf8")).toContain("${phrase}");\n});\n`;
}

describe("no command loses an entry, a comment or a byte outside its edit", () => {
  const layout = fc.record({
    isFlow: fc.boolean(),
    indent: fc.constantFrom("  ", "    "),
    ending: fc.constantFrom("\n", "\r\n"),
    encoding: fc.constantFrom("utf8", "bom", "utf-16le", "utf-16be"),
    comments: fc.array(
      fc.record({ above: fc.boolean(), beside: fc.boolean(), below: fc.boolean() }),
      { minLength: 3, maxLength: 3 },
    ),
    chosen: fc.integer({ min: 0, max: 2 }),
  });

  /** A list of three entries and one more, as the lines of each. */
  const blocksOf = ({ isFlow, indent, comments }, entries) =>
    [...comments, { above: true }].map(({ above, beside, below }, i) =>
      [
        // The comment of a first entry could be a heading, unless the next has its own.
        above || (i === 1 && comments[0].above) ? `${indent}# above é ${i}\n` : "",
        `${indent}${isFlow ? `${entries[i]},` : `- ${entries[i]}`}`,
        beside || i === 3 ? `  # beside ${i}\n` : "\n",
        below ? `${indent}  # below ${i}\n` : "",
      ].join(""),
    );

  const fileOf = ({ isFlow }, key, blocks) =>
    `# top\n\n${key}:${isFlow ? " [" : ""}\n${blocks.join("")}${isFlow ? "  ]\n" : ""}\n# end\n`;

  function bytesOf({ ending, encoding }, text) {
    const saved = (encoding === "utf8" ? "" : "\uFEFF") + text.replaceAll("\n", ending);
    return encode(saved, encoding === "bom" ? "utf8" : encoding);
  }

  const NUMBERS = [0, 1, 2, 3];
  const pins = NUMBERS.map((i) => `{ id: p${i}, phrase: Sow tray ${i} in spring }`);
  const sowing = (numbers) => numbers.map((i) => `Sow tray ${i} in spring.`).join("\n\n");
  const debts = NUMBERS.map(
    (i) => `{ file: a/SKILL.md, rule: broken-reference, text: g${i}.md, reason: Old }`,
  );
  const links = (numbers) => numbers.map((i) => `See [it](g${i}.md).`).join("\n\n");
  const but = (items, chosen) => items.filter((_, i) => i !== chosen);
  const LISTS = { [PINS]: ["required_phrases", pins], [ACCEPTED]: ["accepted", debts] };

  /** Runs a command on each layout, and gives `check` the file's blocks and its new bytes. */
  const forEachLayout = (path, act, check) =>
    fc.assert(
      fc.asyncProperty(layout, async (style) => {
        const [key, entries] = LISTS[path];
        const blocks = blocksOf(style, entries);
        const files = project({ [path]: bytesOf(style, fileOf(style, key, blocks)) });
        await act(files, style.chosen);
        check({ style, key, blocks, bytes: readFileSync(files.path(path)) });
      }),
      { seed: 18, numRuns: 15 },
    );

  const run = (files, body, ...args) => files.write({ "a/SKILL.md": skill(body) }).run(args);

  test.each([
    ["init", PINS, (files) => run(files, `${sowing(NUMBERS)}\n\nNever retag.`, "init")],
    [
      "import",
      PINS,
      (files) =>
        run(
          files.write({ "a.test.js": testOf("a/SKILL.md", "Water") }),
          `${sowing(NUMBERS)} Water.`,
          "import",
          "a.test.js",
        ),
    ],
    [
      "accept",
      ACCEPTED,
      (files, chosen) => run(files, links([...NUMBERS, `${chosen}-`]), "accept", "--reason", "New"),
    ],
  ])("%s adds one entry, between whole entries", (_, path, act) =>
    forEachLayout(path, act, ({ style, key, blocks, bytes }) => {
      const text = decode(bytes, true).replace("\uFEFF", "").replaceAll("\r\n", "\n");
      expect(bytes).toEqual(bytesOf(style, text));
      for (const part of ["# top\n\n", ...blocks, "\n# end\n"]) expect(text).toContain(part);
      const before = parse(fileOf(style, key, blocks))[key];
      expect(parse(text)[key]).toEqual(expect.arrayContaining(before));
      expect(parse(text)[key]).toHaveLength(5);
    }),
  );

  test.each([
    [
      "update --retire",
      PINS,
      (files, chosen) =>
        run(files.commit(), sowing(but(NUMBERS, chosen)), "update", "--retire", `p${chosen}`),
    ],
    [
      "accept --prune",
      ACCEPTED,
      (files, chosen) => run(files, links(but(NUMBERS, chosen)), "accept", "--prune"),
    ],
  ])("%s takes out one entry, with its comments", (_, path, act) =>
    forEachLayout(path, act, ({ style, key, blocks, bytes }) =>
      expect(bytes).toEqual(bytesOf(style, fileOf(style, key, but(blocks, style.chosen)))),
    ),
  );

  test("update --accept changes only the words", () =>
    forEachLayout(
      PINS,
      async (files, chosen) => {
        const body = sowing(NUMBERS).replace(`tray ${chosen} in`, `tray ${chosen} early in`);
        files.write({ "a/SKILL.md": skill(sowing(NUMBERS)) }).commit();
        await run(files, body, "update", "--accept", `p${chosen}`);
      },
      ({ style, key, blocks, bytes }) => {
        const words = `tray ${style.chosen}`;
        const text = fileOf(style, key, blocks).replace(words, `${words} early`);
        expect(bytes).toEqual(bytesOf(style, text));
      },
    ));

  test("a comment that may head several entries stays, apart from the next", async () => {
    const files = project({
      [PINS]: `required_phrases:\n  # Sowing\n  - ${pins[0]}\n  - ${pins[1]}\n`,
    }).commit();
    await run(files, sowing([1]), "update", "--retire", "p0");
    expect(files.read(PINS)).toBe(`required_phrases:\n  # Sowing\n\n  - ${pins[1]}\n`);
  });
});
