import { expect, test } from "vitest";
import { project } from "../command.js";
import { skill } from "../helpers.js";

const SKILL = { "pkg/a/SKILL.md": skill("Go.") };

test.each([
  [".skillpin.yaml", "skillpin.yaml"],
  ["pkg/.skillpin.yml", "skillpin.yaml"],
  ["skillpin.json", "skillpin.yaml"],
  [".skillpinrc", "skillpin.yaml"],
  ["skillpin.config.js", "skillpin.yaml"],
  ["skillpin-accepted.yml", "skillpin-accepted.yaml"],
  [".skillpin_accepted.yaml", "skillpin-accepted.yaml"],
])("%s is warned of, and the run still passes", async (name, right) => {
  const { status, stderr } = await project({ ...SKILL, [name]: "{}" })
    .commit()
    .run();
  const warning = `warning: ${name} is not read. If it is meant for skillpin, name it ${right}.\n`;
  expect([status, stderr]).toEqual([0, warning]);
});

test.each(["init", "coverage", "update", "budget", "diff", "accept --prune", "--staged"])(
  "`%s` warns once",
  async (command) => {
    const dir = project({ ...SKILL, ".skillpin.yaml": "{}" }).commit();
    dir.write({ "pkg/a/SKILL.md": skill("Go on.") }).git("add", "-A");
    expect((await dir.run(command.split(" "))).stderr.match(/is not read/g)).toHaveLength(1);
  },
);

test.each([
  [{ ".skillpin.yaml": "{}" }, ["--config", ".skillpin.yaml"]],
  [{ ".skillpin.yaml": "{}", "skillpin.yaml": { link: ".skillpin.yaml" } }, []],
  [{ "skillpin.json": "" }, []],
  [{ "skillpin.json": { version: 1, findings: [] } }, []],
  [{ "skillpin.yml": "{}", "skillpin.sarif": "{}", skillpin: "#!/bin/sh" }, []],
])("%j is no mistake", async (files, args) => {
  expect(
    (
      await project({ ...SKILL, ...files })
        .commit()
        .run(args)
    ).stderr,
  ).toBe("");
});
