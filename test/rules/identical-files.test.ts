import { expect, test } from "vitest";
import { project } from "../command.js";
import { skill } from "../helpers.js";

const SKILLS = Object.fromEntries(
  ["a", "b", "c"].map((name) => [`${name}/SKILL.md`, skill("Go.", name)]),
);
const tie = (...identical: string[][]): object => ({
  "skillpin.yaml": JSON.stringify({ identical }),
});
const copies = (...texts: unknown[]): object =>
  Object.fromEntries(texts.map((text, index) => [`${"abc"[index]}/x.txt`, text]));
const globbed = (...texts: unknown[]) =>
  project({ ...SKILLS, ...tie(["*/x.txt"]), ...copies(...texts) });
const at = (...places: string[]): string[] => places.map((place) => `identical-files ${place}`);

test.each([
  [["A\nB\n", "\ufeffA\r\nB\r\n"], []],
  [["A\nC\n", "A\nB\n", "A\nB\n"], ["a/x.txt:2"]],
  [["A\nB\n", "A\nC\n"], ["b/x.txt:2"]],
  [["A\n", "A"], ["b/x.txt:1"]],
  [[Buffer.from([0, 13, 10]), Buffer.from([0, 10])], ["b/x.txt:1"]],
  [[Buffer.from([255]), Buffer.from([254])], ["b/x.txt:1"]],
  [["A\n", { link: "../a/x.txt" }], []],
  [["A\n", "A\n", { link: "gone.txt" }], ["c/x.txt:1"]],
  [["A\n"], ["skillpin.yaml:1"]],
  [[], ["skillpin.yaml:1"]],
])("%j differs at %j", async (texts, places) => {
  expect(await globbed(...texts).found()).toEqual(at(...places));
});

test("a link out of the project is never read", async () => {
  const link = project({ secret: "hidden words" }).path("secret");
  const { status, stdout } = await globbed("A\n", { link }).run();
  expect([status, stdout.includes("hidden words")]).toEqual([1, false]);
});

test("a missing copy fails though the others agree", async () => {
  const files = { ...SKILLS, ...tie(["a/x.txt", "b/x.txt", "c/x.txt"]), ...copies("A", "A") };
  expect(await project(files).found()).toEqual(at("skillpin.yaml:1"));
});

const FOLDERS = { ...SKILLS, ...tie(["one", "two"]), "one/in/x": "A", "two/in/x": "A" };

test.each([
  [{}, []],
  [{ "two/in/x": "B" }, ["two/in/x:1"]],
  [{ "one/y": "" }, ["one/y:1"]],
  [{ "two/y": "" }, ["two/y:1"]],
  [{ ".gitignore": "__pycache__\n", "one/__pycache__/x.pyc": "" }, []],
  [{ ...tie(["one", "two", "!one/y"]), "one/y": "A", "two/y": "B" }, []],
  [{ ...tie(["one", "three"]), three: { link: "one" }, "one/in/up": { link: ".." } }, []],
  [tie(["one", "two/in/x"]), ["skillpin.yaml:1"]],
])("folders with %j differ at %j", async (files, places) => {
  expect(
    await project({ ...FOLDERS, ...files })
      .commit()
      .found(),
  ).toEqual(at(...places));
});

test("a path selects the entries that it touches", async () => {
  const drifted = globbed("A", "B");
  expect([await drifted.found("a"), await drifted.found("c")]).toEqual([at("b/x.txt:1"), []]);
});

test("a path in a mirrored folder selects only its own copies", async () => {
  const drifted = project({ ...FOLDERS, "one/y": "A", "two/y": "B" });
  expect([await drifted.found("one/y"), await drifted.found("one/in")]).toEqual([
    at("two/y:1"),
    [],
  ]);
});

test("it cannot be accepted, or lowered by a skill", async () => {
  const drifted = globbed("A", "B");
  await drifted.run(["accept", "--reason", "Old."]);
  drifted.write({ "b/invariants.yaml": "rules: { identical-files: off }" });
  expect(await drifted.found()).toEqual([
    "invalid-invariants b/invariants.yaml:1",
    ...at("b/x.txt:1"),
  ]);
});

test.each([
  [tie(), 1],
  [tie(["a/x.txt", "b/x.txt"]), 1],
  [tie(["*/x.txt", "!c/**"]), 1],
  [{ "c/x.txt": null }, 1],
  [{ c: null }, 0],
  [tie(["a/x.txt", "b/x.txt"], ["b/x.txt", "c/x.txt"]), 0],
  [
    {
      ...tie(["*/y.txt"]),
      ...copies(null, null, null),
      "a/y.txt": "A",
      "b/y.txt": "A",
      "c/y.txt": "A",
    },
    0,
  ],
])("a change to %j is weaker %i times", async (change, count) => {
  const { findings } = await globbed("A", "A", "A").commit().write(change).json(["--base", "main"]);
  expect(findings).toMatchObject(Array(count).fill({ rule: "weakened-invariant" }));
});

test("leaving a file out of a folder is weaker", async () => {
  const changed = project(FOLDERS)
    .commit()
    .write(tie(["one", "two", "!two/in"]));
  expect(await changed.found("--base", "main")).toEqual(["weakened-invariant skillpin.yaml:1"]);
});

test.each([
  ["lowers the rule", { rules: { "identical-files": "off" } }, []],
  ["is excluded and broken", { unknown: 1 }, ["b"]],
])("a skillpin.yaml beside a copy has no say when it %s", async (_, inner, exclude) => {
  const { status, findings } = await project({
    "skillpin.yaml": { exclude, identical: [["a/x.txt", "b/x.txt"]] },
    "b/skillpin.yaml": inner,
    ...copies("A", "B"),
  }).json();
  expect([status, findings]).toMatchObject([1, [{ path: "b/x.txt", severity: "error" }]]);
});

test.each(["source/x.sh", "source", "alias/x.sh", "alias"])(
  "%s selects the copy that links join it to",
  async (path) => {
    const files = project({
      ...tie(["a/x.sh", "b/x.sh"]),
      "source/x.sh": "A",
      "a/x.sh": { link: "../source/x.sh" },
      "b/x.sh": "B",
      alias: { link: "b" },
    });
    expect(await files.found(path)).toEqual(at("b/x.sh:1"));
  },
);

test.each(["one/in/x", "two/in/x", "two/in"])(
  "ignoring only %s is not called missing",
  async (path) => {
    const { findings } = await project({ ...FOLDERS, ".gitignore": path })
      .commit()
      .json();
    expect(findings).toMatchObject([{ message: expect.stringContaining(`Git ignores \`${path}`) }]);
  },
);
