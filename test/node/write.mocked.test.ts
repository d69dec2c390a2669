import { readdirSync, renameSync } from "node:fs";
import { afterEach, expect, test, vi } from "vitest";
import { writeAtomically } from "../../src/node/replace.js";
import { project } from "../command.js";

vi.mock("node:fs", async (original) => {
  const fs = await original<typeof import("node:fs")>();
  return { ...fs, renameSync: vi.fn(fs.renameSync) };
});
const rename = vi.mocked(renameSync);
afterEach(() => void rename.mockReset());

const refusal = (code: string) => (): never => {
  throw Object.assign(new Error(code), { code });
};

test.each(["EPERM", "EBUSY", "EACCES"])("a rename refused with %s is tried again", (code) => {
  const dir = project({ file: "old" });
  rename.mockImplementationOnce(refusal(code)).mockImplementationOnce(refusal(code));
  writeAtomically(dir.path("file"), Buffer.from("new"));
  expect([dir.read("file"), readdirSync(dir.root)]).toEqual(["new", ["file"]]);
});

test.each([
  ["EBUSY", 8],
  ["ENOSPC", 1],
])("a lasting %s is given up after %i tries, and nothing changes", (code, tries) => {
  const dir = project({ file: "old" });
  rename.mockImplementation(refusal(code));
  expect(() => writeAtomically(dir.path("file"), Buffer.from("new"))).toThrow(code);
  expect(rename).toHaveBeenCalledTimes(tries);
  expect([dir.read("file"), readdirSync(dir.root)]).toEqual(["old", ["file"]]);
});
