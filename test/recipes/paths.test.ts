import fc from "fast-check";
import { expect, test } from "vitest";
import { Document } from "../../src/document/document.js";
import { commandPaths } from "../../src/recipes/paths.js";

const pathsOf = (text) => commandPaths(new Document("/a/SKILL.md", text), () => true);
const sh = (code) => "```sh\n" + code + "\n```\n";

test.each([
  [sh("./a.sh <file name> > b.txt"), ["executes ./a.sh", "changes b.txt"]],
  [sh('X=1 timeout 5 "$ROOT"/a.sh'), ["executes ${ROOT}/a.sh"]],
  [sh('if true; then x="$(s/a.sh | cat b.md)"; fi'), ["executes s/a.sh", "reads b.md"]],
  [sh("uv run --quiet a.py b.md"), ["interprets a.py", "names b.md"]],
  [sh("python -m a.b"), ["names a.b"]],
  [sh("[[ -x ./a.sh ]] && chmod +x ./a.sh"), ["tests ./a.sh", "changes ./a.sh"]],
  [sh("# ./a.sh\ncat <<EOF\n./b.sh\nEOF"), []],
  [sh("$ ./a.sh \\\n  b.md\n./output.sh"), ["executes ./a.sh", "names b.md"]],
  [sh("#!/bin/sh\n./a.sh"), []],
  ["```python\n./a.sh\n```", []],
  ["```\ns/a.sh   counts seeds\n```", ["names s/a.sh"]],
  ["See `s/a.sh`.", ["names s/a.sh"]],
  ["Run `s/a.sh`, or use `s/b.sh --fast`.", ["executes s/a.sh", "executes s/b.sh"]],
  ["Seeds: !`s/a.sh`", ["executes s/a.sh"]],
  ["<!-- Run `s/a.sh` -->", []],
])("%j", (text, expected) => {
  expect(pathsOf(text).map(({ use, path }) => `${use} ${path}`)).toEqual(expected);
});

test("a path's span is its word, in any container", () => {
  const before = fc.constantFrom("", "cd é && ", "echo <a b> | ", "x=1\n", "echo `date`; ");
  fc.assert(
    fc.property(before, fc.constantFrom("", "  ", "> ", "> > "), (lead, margin) => {
      const text = sh(`${lead}./a.sh`).replace(/^(?=.)/gm, margin);
      expect(pathsOf(text).map(({ start, end }) => text.slice(start, end))).toEqual(["./a.sh"]);
    }),
    { seed: 1 },
  );
});
