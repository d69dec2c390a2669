import { posix, win32 } from "node:path";
import { expect, test } from "vitest";
import { findGit } from "../../src/node/git-program.js";

const windows = { paths: win32, home: "C:\\Users\\me", isProgram: () => true };
const unix = { paths: posix, home: "/home/me", isProgram: () => true };

test.each(["", ".", "bin", "C:bin", "C:\\work\\app", "c:\\WORK\\app\\node_modules\\.bin"])(
  "on Windows, the entry %j is passed over",
  (entry) => {
    const searchPath = `${entry};"C:\\Program Files\\Git\\cmd"`;
    expect(findGit({ ...windows, searchPath }, ["C:\\work\\app"])).toBe(
      "C:\\Program Files\\Git\\cmd\\git.exe",
    );
  },
);

test.each(["", ".", "bin", "/app", "/app/node_modules/.bin"])(
  "elsewhere, the entry %j is passed over",
  (entry) => {
    expect(findGit({ ...unix, searchPath: `${entry}:/apps` }, ["/app"])).toBe("/apps/git");
    expect(findGit({ ...unix, searchPath: entry }, ["/app"])).toBeUndefined();
  },
);

test("a home folder, or one above it, may hold git", () => {
  const machine = { ...unix, searchPath: "/home/me/bin" };
  expect(findGit(machine, ["/home/me", "/"])).toBe("/home/me/bin/git");
});

test("so may the root of another drive", () => {
  expect(findGit({ ...windows, searchPath: "D:\\Git" }, ["D:\\"])).toBe("D:\\Git\\git.exe");
});
