import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { project } from "../command.js";
import { skill } from "../helpers.js";

const text = (bytes) => "Wipe the shelf.\n".repeat(Math.ceil(bytes / 17));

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

  test("the guide shows what it prints", async () => {
    const report = (await oversized().run(["budget"])).stdout.replace(/^.*\n/, "");
    expect(readFileSync("docs/fit-a-budget.md", "utf8").replaceAll("\r\n", "\n")).toContain(report);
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
