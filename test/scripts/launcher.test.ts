import { execFileSync } from "node:child_process";
import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";

const root = mkdtempSync(join(tmpdir(), "launcher-"));
afterAll(() => rmSync(root, { recursive: true }));

/** V8 knows a source only by its length, so the output shows whether saved code was used. */
function launcher() {
  const folder = mkdtempSync(join(root, "dist-"));
  const path = (name) => join(folder, name);
  const writeMain = (word) =>
    writeFileSync(path("main.js"), `(function () { console.log("${word}") })`);
  const run = (prelude = "", env = {}) => {
    writeFileSync(path("prelude.cjs"), prelude);
    const args = ["--require", path("prelude.cjs"), path("cli.cjs")];
    const options = { env: { ...process.env, ...env }, encoding: "utf8" };
    return execFileSync(process.execPath, args, options).trim();
  };
  copyFileSync("scripts/launcher.cjs", path("cli.cjs"));
  writeMain("saved");
  run("", { SKILLPIN_BUILD_SAVES_CODE: "1" });
  writeMain("fresh");
  return { run, path };
}

test("the runtime that saved the code uses it", () => {
  expect(launcher().run()).toBe("saved");
});

test.each([
  ["versions", "{ ...process.versions, node: '20.20.99' }"],
  ["versions", "{ ...process.versions, v8: process.versions.v8 + '1' }"],
  ["versions", "{ ...process.versions, electron: '30.0.0' }"],
  ["platform", "'other'"],
  ["arch", "'other'"],
  ["config", "{ ...process.config, variables: {} }"],
  ["execPath", "__filename"],
])("a runtime whose %s is %s compiles the source", (key, value) => {
  const prelude = `Object.defineProperty(process, "${key}", { value: ${value} });`;
  expect(launcher().run(prelude)).toBe("fresh");
});

test.each(["main.v8", "main.v8.json"])("without %s, the source is compiled", (name) => {
  const { run, path } = launcher();
  rmSync(path(name));
  expect(run()).toBe("fresh");
});
