import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { project } from "../command.js";

const [command] = readFileSync("docs/getting-started.md", "utf8").match(/^hook=.*$/m);
const HOOK = ".git/hooks/pre-commit";

test("the third command writes the hook, and never over another", () => {
  const files = project({ "a.md": "Go.\n" }).commit();
  const run = () => spawnSync("sh", ["-c", command], { cwd: files.root }).status;
  expect(run()).toBe(0);
  expect(files.read(HOOK)).toBe("#!/bin/sh\nexec skillpin check --staged\n");
  files.write({ [HOOK]: "mine\n" });
  expect(run()).not.toBe(0);
  expect(files.read(HOOK)).toBe("mine\n");
});
