import { expect, test } from "vitest";
import { rules } from "../../rules/index.js";
import { project } from "../command.js";

async function listing() {
  const { status, stdout } = await project().run(["rules"]);
  const [table, note] = stdout.split("\n\n");
  const rows = table.split("\n").map((line) => /^(\S+) +(\S+) +(.+)$/.exec(line).slice(1));
  return { status, rows, note };
}

test("every rule is listed with its summary, in alphabetical order", async () => {
  const { status, rows } = await listing();
  const sorted = rules.toSorted((a, b) => a.id.localeCompare(b.id));
  expect(status).toBe(0);
  expect(rows.map(([id, , summary]) => [id, summary])).toEqual(
    sorted.map(({ id, summary }) => [id, summary]),
  );
});

test("a star marks a severity that depends on the case", async () => {
  const { rows, note } = await listing();
  expect(Object.fromEntries(rows)).toMatchObject({
    "broken-reference": "warning*",
    frontmatter: "error*",
    "invalid-invariants": "error",
    placeholder: "warning",
  });
  expect(note).toBe(
    "* The severity depends on the case. `skillpin rules RULE` explains a rule.\n`--allow-plugins` adds the rules of a project's plugins.\n",
  );
});
