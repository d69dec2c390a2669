import { basename } from "node:path";
import { describe, expect, it } from "vitest";
import { Disk } from "../../../src/node/disk.js";
import { readTestFile } from "../../../src/import/read.js";
import { Workspace } from "../../../src/project/workspace.js";
import { project } from "../../command.js";

const SKILL = `---
name: a
description: Grows seedlings.
---

## Sow

Never sow in frost. Label each tray.

## Water

Water at dawn.
`;

const HEADER = `import os, re, unittest, pytest
from pathlib import Path
DIR = Path(__file__).resolve().parents[1] / "skills" / "a"
BODY = (DIR / "SKILL.md").read_text(encoding="utf-8")
`;

function read(source: string, files = {}) {
  const dir = project({
    "skillpin.yaml": "version: 1\n",
    "skills/a/SKILL.md": SKILL,
    "skills/a/pests.md": "Check for slugs.\n",
    "tests/test_a.py": source,
    ...files,
  });
  return readTestFile(new Workspace(new Disk(), dir.path(".")), dir.path("tests/test_a.py"));
}

/** Each draft in short, such as `+ frost` for a required phrase; or else `skipped` or `other`. */
function outcomes(source: string, files = {}): string[] {
  const { assertions, problem } = read(HEADER + source, files);
  expect(problem).toBeUndefined();
  return assertions.flatMap(({ translation }) => {
    if (translation.kind !== "drafts") return [translation.kind];
    return translation.drafts.map((draft) => {
      if (draft.kind !== "text") return draft.kind;
      const { phrase, ...rest } = draft.entry;
      const sign = { required_phrases: "+", forbidden_phrases: "-" }[draft.list] ?? draft.list;
      const file = basename(draft.files[0]);
      const keys = Object.keys(rest).length > 0 && JSON.stringify(rest);
      return [sign, phrase, keys, file !== "SKILL.md" && file].filter(Boolean).join(" ");
    });
  });
}

const inTest = (body: string): string[] =>
  outcomes(`class T(unittest.TestCase):\n  def test_a(self):\n${body.replace(/^/gm, "    ")}\n`);

describe("assertions", () => {
  it.each([
    ['self.assertIn("frost", BODY, "why")', ["+ frost"]],
    ['self.assertNotIn("ha" "il", BODY)', ["- hail"]],
    ['self.assertFalse("hail" in BODY)', ["- hail"]],
    ['assert "hail" not in BODY, "why"', ["- hail"]],
    ['assert not "hail" in BODY and "frost" in BODY', ["- hail", "+ frost"]],
    ['assert not ("hail" in BODY or "snow" in BODY)', ["- hail", "- snow"]],
    ['assert f"{DIR.name}t dawn" in BODY', ["+ at dawn"]],
    ['assert "%s at {}".format("dawn") % "Water" in BODY', ["+ Water at dawn"]],
    ['assert "in frost" in " ".join(BODY.split())', ["+ in frost"]],
    ['assert "never" in BODY.lower()', ['+ never {"ignore_case":true}']],
    ['self.assertNotRegex(BODY, r"(?i)ha+il")', ['- {"pattern":"ha+il","ignore_case":true}']],
    ['self.assertIsNone(re.search("ha+il", BODY))', ['- {"pattern":"ha+il"}']],
    ['assert all(w in BODY for w in ("sow", "dawn"))', ["+ sow", "+ dawn"]],
    ['assert any(w in BODY for w in ["sow", "reap"])', ['+ {"any_of":["sow","reap"]}']],
    ['self.assertEqual([w for w in ("sow", "dawn") if w not in BODY], [])', ["+ sow", "+ dawn"]],
    ['if "hail" in BODY:\n  self.fail("no")', ["- hail"]],
    [
      'for p, w in {DIR / "pests.md": "slugs"}.items():\n  assert w in p.read_text()',
      ["+ slugs pests.md"],
    ],
    [
      'for p in sorted(DIR.glob("*.md")):\n  assert "hail" not in p.read_text()',
      ["- hail", "- hail pests.md"],
    ],
    ['row = {"w": "sow"}\nwith self.subTest(row=row):\n  assert row["w"] in BODY', ["+ sow"]],
    [
      'with (\n  open(os.path.join(DIR, "pests.md")) as f,\n):\n  t = f.read()\n  assert "slugs" in t',
      ["+ slugs pests.md"],
    ],
    ['assert len((DIR / "SKILL.md").read_bytes()) <= 900', ["size"]],
  ])("%s", (body, expected) => expect(inTest(body)).toEqual(expected));

  it.each([
    'BODY[BODY.index("## Sow"):BODY.index("## Water")]',
    'BODY.split("## Sow", 1)[1].split("## Water", 1)[0]',
    'BODY.partition("## Sow")[2].partition("## Water")[0]',
  ])("turns %s into between", (cut) => {
    expect(inTest(`assert "tray" in ${cut}`)).toContain('+ tray {"between":["## Sow","## Water"]}');
  });

  it.each([
    'self.assertLess(BODY.index("sow"), BODY.index("dawn"))',
    'at = [BODY.index(w) for w in ("sow", "dawn")]\nassert at == sorted(at)',
  ])("turns %s into an order", (body) => {
    expect(inTest(body)).toEqual([
      expect.stringMatching(/^order .*\["sow","dawn"\]/),
      '+ sow {"count":1}',
    ]);
  });

  it.each([
    "self.assertIn(input(), BODY)",
    'assert "frost" in BODY[:200]',
    'assert "frost" in BODY[::-1]',
    'assert "sow" in BODY.replace("a", "b")',
    'assert BODY.find("sow", 0, 90) > -1',
    'assert re.search("a++", BODY)',
    'assert re.compile("sow").search(BODY, 90)',
    "assert len(BODY.splitlines()) < 500",
    "assert len(BODY.split()) < 500",
    'if os.environ.get("CI"):\n  assert "sow" in BODY',
    'try:\n  assert "sow" in BODY\nexcept AssertionError:\n  pass',
    'while more():\n  assert "sow" in BODY',
    'if slow():\n  self.skipTest("slow")\nassert "sow" in BODY',
    'words = ["sow"]\nwords.remove("sow")\nfor w in words:\n  assert w in BODY',
    'self.assertContains(BODY, "sow")',
  ])("skips %s", (body) => expect(inTest(body)).toEqual(["skipped"]));

  it.each([
    "self.assertEqual(grow(), 2)",
    "spy.assert_called_once()",
    "with self.assertRaises(ValueError):\n  grow()",
    'os.chdir(temporary())\nassert "sow" in Path("skills/a/SKILL.md").read_text()',
  ])("counts %s apart", (body) => expect(inTest(body)).toEqual(["other"]));
});

describe("a helper that branches on isinstance", () => {
  /** Requires `sow` if the value is of the types, and else `dawn`. */
  const branching = (value: string, types: string): string => `
def word(value):
  if isinstance(value, ${types}):
    return "sow"
  return "dawn"
def test_a():
  assert word(${value}) in BODY
`;

  it("takes one word or several", () => {
    const source = `
def requires(words):
  if isinstance(words, str):
    words = [words]
  for word in words:
    assert word in BODY
def test_a():
  requires("frost")
  requires(["sow", "dawn"])
`;
    expect(outcomes(source)).toEqual(["+ frost", "+ sow", "+ dawn"]);
  });

  it("reads one file or several", () => {
    const source = `
def load(paths):
  if isinstance(paths, (list, tuple)):
    return "\\n".join(each.read_text() for each in paths)
  return paths.read_text()
def test_a():
  assert "slugs" in load(DIR / "pests.md")
  assert "hail" not in load([DIR / "SKILL.md", DIR / "pests.md"])
`;
    expect(outcomes(source)).toEqual(["+ slugs pests.md", "- hail", "- hail pests.md"]);
  });

  it.each([
    ['["a"]', "(list, tuple)", true],
    ['("a",)', "tuple", true],
    ['("a",)', "list", false],
    ['{"a"}', "(list, tuple)", false],
    ['[w for w in "ab"]', "list", true],
    ['sorted(["a"])', "str", false],
    ['{"a": 1}', "dict", true],
    ["DIR", "Path", true],
    ["DIR", "(list, tuple)", false],
    ["BODY", "Path", false],
    ['re.compile("a")', "re.Pattern", true],
    ['"a"', "re.Pattern", false],
    ['"a"', "(str, Other)", true],
    ["None", "str", false],
  ])("knows whether %s is a %s", (value, types, isOne) => {
    expect(outcomes(branching(value, types))).toEqual([isOne ? "+ sow" : "+ dawn"]);
  });

  it.each([
    ['b"a"', "str"],
    ["BODY.encode()[1:]", "str"],
    ['(w for w in "ab")', "(list, tuple)"],
    ['"a"', "Sequence"],
    ["1", "float"],
  ])("does not guess whether %s is a %s", (value, types) => {
    expect(outcomes(branching(value, types))).toEqual(["skipped"]);
  });

  it("gives the type as the reason", () => {
    expect(read(HEADER + branching('"a"', "Sequence")).assertions).toMatchObject([
      { translation: { reason: expect.stringContaining("the exact type of a value") } },
    ]);
  });
});

describe("finding tests", () => {
  it("runs a mixin's test for each class, after the setups of its bases", () => {
    const source = `
def load(name): return (DIR / name).read_text()
class Shared:
  @classmethod
  def setUpClass(cls): cls.raw = cls.load()
  @classmethod
  def load(cls): return load(cls.FILE)
  def setUp(self): self.text = self.raw
  @property
  def word(self): return self.WORD
  def test_word(self): self.assertIn(self.word, self.text)
class Main(Shared, unittest.TestCase):
  FILE, WORD = "SKILL.md", "sow"
class Pests(Shared, unittest.TestCase):
  FILE = "pests.md"
  def setUp(self):
    super().setUp()
    self.WORD = "slugs"
`;
    expect(outcomes(source)).toEqual(["+ sow", "+ slugs pests.md"]);
  });

  it("supplies fixtures and parameters, with conftest.py and a helper module", () => {
    const source = `
from helpers import has
@pytest.fixture(params=["SKILL.md", "pests.md"])
def text(folder, request):
  yield (folder / request.param).read_text()
@pytest.mark.parametrize("word", ["hail", pytest.param("snow", id="s")])
def test_weather(text, word):
  assert not has(text, word)
`;
    const files = {
      "tests/helpers.py": "def has(text, word):\n  return word in text\n",
      "tests/conftest.py": `${HEADER}@pytest.fixture\ndef folder():\n  return DIR\n`,
    };
    expect(outcomes(source, files)).toEqual([
      "- hail",
      "- hail pests.md",
      "- snow",
      "- snow pests.md",
    ]);
  });

  it("follows a star import", () => {
    const files = { "tests/words.py": "WORD = 'sow'\n" };
    expect(outcomes("from words import *\ndef test_a():\n  assert WORD in BODY\n", files)).toEqual([
      "+ sow",
    ]);
  });

  it("does not follow the code under test", () => {
    const files = { "garden.py": "def word():\n  return 'sow'\n" };
    expect(
      outcomes("import garden\ndef test_a():\n  assert garden.word() in BODY\n", files),
    ).toEqual(["skipped"]);
  });

  it.each([
    ['@unittest.skip("later")', "skipped"],
    ["@unittest.expectedFailure", "skipped"],
    ['@pytest.mark.skipif(windows(), reason="")', "skipped"],
    ["@flaky", "skipped"],
    ["pytestmark = pytest.mark.skip", "skipped"],
    ['@unittest.skipUnless(DIR.is_dir(), "")', "+ sow"],
    ["@pytest.mark.slow", "+ sow"],
  ])("takes a test under %s as %s", (line, expected) => {
    expect(outcomes(`${line}\ndef test_a():\n  assert "sow" in BODY\n`)).toEqual([expected]);
  });

  it("reports an assertion that no test reaches", () => {
    expect(outcomes('def unused():\n  assert "sow" in BODY\n')).toEqual(["skipped"]);
  });

  it("titles a test by its name, or by its docstring when the name says little", () => {
    const test = (name: string) => `def ${name}():\n  """Frost kills.\n  More."""\n  assert BODY\n`;
    const { assertions } = read(HEADER + test("test_never_sow_early") + test("test_r1"));
    expect(assertions.map(({ title }) => title)).toEqual(["never sow early", "Frost kills."]);
  });
});

describe("parsing", () => {
  it.each([
    ["x = 1\ndef f(:\n  pass\n", 2],
    ["def f():\n    x = 1\n  y = 2\n", 3],
    ["x = 1\n  y = 2\n", 2],
  ])("names the line at which %j is not Python", (source, line) => {
    expect(read(source)).toMatchObject({ assertions: [], problem: { line } });
  });

  it("reads a file of very many statements", () => {
    expect(read("x = f(a, b)\n\n".repeat(1000)).problem).toBeUndefined();
  });

  it("reads what the parser alone would reject, as it is saved on Windows", () => {
    const source = `${HEADER}def pair():\n  yield\ndef test_a():\n  with pair() as (a, b.c):\n    x = 1.\n    assert "sow" in BODY\n`;
    expect(read(`\uFEFF${source.replaceAll("\n", "\r\n")}`).assertions).toMatchObject([
      { line: 10, translation: { kind: "drafts" } },
    ]);
  });
});

it("knows of a helper's chdir in every test file that imports the helper", () => {
  const test = `from pathlib import Path
import helper
def test_a():
  assert "sow" in Path("skills/a/SKILL.md").read_text()
`;
  const dir = project({
    "skillpin.yaml": "version: 1\n",
    "skills/a/SKILL.md": SKILL,
    "tests/helper.py": 'import os\nos.chdir("elsewhere")\n',
    "tests/test_a.py": test,
    "tests/test_b.py": test,
  });
  const workspace = new Workspace(new Disk(), dir.path("."));
  const kinds = ["tests/test_a.py", "tests/test_b.py"].flatMap((file) =>
    readTestFile(workspace, dir.path(file)).assertions.map(({ translation }) => translation.kind),
  );
  expect(kinds).toEqual(["other", "other"]);
});
