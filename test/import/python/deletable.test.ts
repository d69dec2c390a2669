import { describe, expect, test } from "vitest";
import { project } from "../../command.js";
import { MAIN, PINS, skill } from "../write/drafts.js";

const TEST = "tests/test_a.py";
const HEADER = `import json, re, sys, unittest, pytest
from pathlib import Path
sys.path.insert(0, "lib")
DIR = Path(__file__).resolve().parents[1] / "skills" / "a"
BODY = (DIR / "SKILL.md").read_text()
def test_a():
  assert "frost" in BODY
`;

async function importing(more: string, files = {}) {
  const dir = project({
    "skillpin.yaml": "version: 1\n",
    [MAIN]: skill("Never sow in frost. Water at {dawn}."),
    "skills/a/pests.md": "Check for slugs.\n",
    [TEST]: `${HEADER}${more}\n`,
    ...files,
  });
  return { dir, ...(await dir.json(["import", "tests"])) };
}

describe("a file that can fail in another way than by its assertions", () => {
  test.each([
    ["  json.loads(BODY)", "`loads`"],
    ["  data = json.loads(BODY)", "`loads`"],
    ['  BODY.index("dawn")', "dawn"],
    ['  at = BODY.index("dawn")', "dawn"],
    ['  rest = BODY.split("Water")[1]', "Water"],
    ['  _, rest = BODY.split("Water")', "Water"],
    ['  at = re.search("Wa+ter", BODY).start()', "Wa+ter"],
    ['  word = re.search("at (.+)", BODY).group(1)', "captured"],
    ["  size = int(BODY)", "int"],
    ['def fail():\n  raise ValueError\ndef test_b():\n  if "hail" in BODY:\n    fail()', "throw"],
    ["def teardown_module():\n  raise ValueError", "no test calls"],
    ["import garden", "garden"],
    ["from lib import check\ndef test_b():\n  check(DIR)", "`check`"],
    ['  (DIR / "pests.md").read_text()', "pests.md"],
    ['  if not (DIR / "pests.md").exists():\n    raise AssertionError', "pests.md"],
    ['  assert "sow" in BODY and (DIR / "pests.md").exists()', "pests.md"],
    ["from lib import Base\nclass TestB(Base):\n  pass", "a base class"],
    ["from lib import *", "from lib import *"],
    ["from lib import test_links", "`test_links`"],
    ["def test_b(links_resolve):\n  pass", "`links_resolve`"],
  ])("is not named as safe to delete: %s", async (more, cause) => {
    const { dir, deletable, kept } = await importing(more);
    expect(deletable).toEqual([]);
    expect(kept).toMatchObject([{ path: TEST, reason: expect.stringContaining(cause) }]);
    expect((await dir.run(["import", "tests"])).stdout).toContain(kept[0].reason);
  });

  test("nor is one that another test imports", async () => {
    const { kept } = await importing("", { "tests/test_b.py": "from test_a import BODY\n" });
    expect(kept).toEqual([{ path: TEST, line: 1, reason: "tests/test_b.py imports it" }]);
  });
});

test.each([
  'class TestA:\n  class TestB:\n    def test_c(self):\n      assert "Water" in BODY',
  'class T(unittest.TestCase):\n  def tearDown(self):\n    super().tearDown()\n    self.assertIn("Water", BODY)\n  def test_c(self):\n    pass',
  '@pytest.fixture\ndef wet():\n  assert "Water" in BODY\n@pytest.mark.usefixtures("wet")\ndef test_b():\n  pass',
  '  word = "Water"\n  assert re.search(rf"{word} at \\{{dawn\\}}", BODY)',
  `${"x = (1, len(BODY))\n\n# Why.\n".repeat(1000)}def test_b():\n  assert "Water" in BODY`,
])("a pin takes the place of what the runner would reach: %#", async (more) => {
  const { dir, deletable } = await importing(more);
  expect(deletable).toEqual([TEST]);
  expect(await dir.found()).toEqual([]);
  dir.write({ [MAIN]: skill("Never sow in frost.") });
  expect(await dir.found()).toEqual([expect.stringContaining("required-phrase")]);
});

test("that a file exists is imported only where a pin would miss the file", async () => {
  const more = '  assert (DIR / "pests.md").is_file()\n  assert DIR.is_dir()';
  expect((await importing(more)).other).toEqual([{ path: TEST, line: 8 }]);
  const { dir, deletable } = await importing(
    `${more}\n  assert "salt" not in (DIR / "pests.md").read_text()`,
  );
  expect(deletable).toEqual([TEST]);
  dir.write({ [PINS]: dir.read(PINS).replace("pests.md", "gone.md") });
  expect((await dir.run(["check"])).status).toBe(1);
});

test("a carriage return is about line endings", async () => {
  const { skipped } = await importing('  assert b"\\r" not in (DIR / "SKILL.md").read_bytes()');
  expect(skipped).toMatchObject([{ line: 8, reason: expect.stringContaining("line endings") }]);
});

test("a short title gains the name of its class, and a dataclass stands in nobody's way", async () => {
  const { dir, deletable } = await importing(
    'class TestDawnRules:\n  def test_main(self):\n    assert "Water" in BODY',
    { "tests/conftest.py": "from dataclasses import field\nclass A:\n  b: list = field()\n" },
  );
  expect(dir.read(PINS)).toContain("dawn rules: main");
  expect(deletable).toEqual([TEST]);
});
