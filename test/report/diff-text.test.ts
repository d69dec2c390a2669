import { stripVTControlCharacters } from "node:util";
import { expect, test } from "vitest";
import { project } from "../command.js";
import { skill } from "../helpers.js";

test.each([false, true])(
  "long code fits the terminal and loses nothing (colour: %s)",
  async (color) => {
    const code = "deploy::region/".repeat(14);
    const dir = project({ "a/SKILL.md": skill("Never run it on a Friday.") }).commit();
    dir.write({ "a/SKILL.md": skill(`Never run it on a Friday.\n\nNever run \`${code}\` twice.`) });
    const { stdout } = await dir.run(["diff"], { terminal: { color, columns: 80 } });
    const text = stripVTControlCharacters(stdout);
    expect(text.split("\n").filter((line) => line.length > 80 || /^\s*::/.test(line))).toEqual([]);
    expect(text.replace(/\n +/g, "")).toContain(code);
  },
);
