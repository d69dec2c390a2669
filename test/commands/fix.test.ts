import { chmodSync, linkSync, lstatSync, mkdirSync, readdirSync, statSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { parse } from "yaml";
import { project } from "../command.js";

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
      twinned.read("a/SKILL.md"),
      twinned.read("twin.md"),
      readdirSync(twinned.path("a")),
    ]).toEqual([0, GOOD, BAD, ["SKILL.md"]]);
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
