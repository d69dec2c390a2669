import { chmodSync, statSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { project } from "../command.js";
import { brief, lintSkill, skill } from "../helpers.js";

const SCRIPT = "#!/bin/sh\necho 12\n";
const CRLF = SCRIPT.replaceAll("\n", "\r\n");
const FILE = "a/scripts/count.sh";
const sh = (code) => "```sh\n" + code + "\n```\n";
const shipping = (body = sh("./scripts/count.sh"), more = {}) =>
  project({ "a/SKILL.md": skill(body), [FILE]: SCRIPT, ...more });
const found = async (repo, ...args) =>
  (await repo.json(args)).findings.filter(({ rule }) => rule === "broken-script");

describe("a script's mode", () => {
  test.each([
    [1, sh("./scripts/count.sh\nscripts/count.sh again")],
    [1, sh('n=$("${CLAUDE_SKILL_DIR}/scripts/count.sh" <seed name>)')],
    [1, sh("~/.claude/skills/a/scripts/count.sh")],
    [1, sh("./scripts/count.sh\nchmod +x scripts/count.sh")],
    [1, sh("chmod 644 scripts/count.sh\n./scripts/count.sh")],
    [1, sh("chmod +x scripts/*.py\n./scripts/count.sh")],
    [0, sh("chmod +x scripts/count.sh && ./scripts/count.sh")],
    [0, "First `chmod 755 scripts/*.sh`.\n\n" + sh("./scripts/count.sh")],
    [1, "Run `scripts/count.sh`."],
    [0, "Run `scripts/count.py`."],
    [1, "Run `./scripts/count.py`."],
    [0, sh("sh scripts/count.sh") + "Run `scripts/count.sh --all` too."],
    [1, sh("sh scripts/count.sh") + "Seeds: !`scripts/count.sh`"],
    [0, sh("bash scripts/count.sh")],
    [0, sh("$OTHER/scripts/count.sh")],
    [0, "The logic is in `scripts/count.sh`."],
  ])("%i in %j", async (count, body) => {
    expect(
      await found(shipping(body, { "a/scripts/count.py": "#!/usr/bin/python3\n" })),
    ).toHaveLength(count);
  });

  test("a plugin's script counts", async () => {
    const repo = project({
      ".claude-plugin/plugin.json": { name: "garden" },
      "skills/a/SKILL.md": skill(sh("${CLAUDE_PLUGIN_ROOT}/bin/count")),
      "bin/count": SCRIPT,
    });
    expect(await found(repo)).toMatchObject([{ help: "Run `chmod +x bin/count`." }]);
  });

  test("the help quotes the path", async () => {
    const repo = shipping(sh('"./scripts/a b.sh"'), { "a/scripts/a b.sh": SCRIPT });
    expect(await found(repo)).toMatchObject([{ help: "Run `chmod +x 'a/scripts/a b.sh'`." }]);
  });

  test("is unknown in memory", async () => {
    const files = { "scripts/count.sh": SCRIPT };
    expect(await lintSkill(sh("./scripts/count.sh"), undefined, files)).toEqual([]);
  });

  test("a chmod counts before it is added, unless git would not take it", async () => {
    const repo = shipping().commit();
    chmodSync(repo.path(FILE), 0o755);
    expect(await found(repo)).toEqual([]);
    repo.git("config", "core.fileMode", "false");
    expect((await found(repo))[0].help).toContain(`git update-index --chmod=+x ${FILE}`);
  });

  test("a staged change of mode alone selects the skill", async () => {
    const repo = shipping();
    chmodSync(repo.path(FILE), 0o755);
    repo.commit().git("update-index", "--chmod=-x", FILE);
    expect(await found(repo, "--staged")).toHaveLength(1);
  });

  test("--fix lets each reader run it, and changes nothing else", async () => {
    await fc.assert(
      fc.asyncProperty(fc.constantFrom(0o600, 0o640, 0o644, 0o444), async (mode) => {
        const repo = shipping();
        chmodSync(repo.path(FILE), mode);
        expect(await found(repo, "--fix")).toEqual([]);
        const expected = { 0o600: 0o700, 0o640: 0o750, 0o644: 0o755, 0o444: 0o555 }[mode];
        expect(statSync(repo.path(FILE)).mode & 0o777).toBe(expected);
        expect(repo.read(FILE)).toBe(SCRIPT);
      }),
      { seed: 1, numRuns: 8 },
    );
  });

  test("--fix does not follow a link out of the project", async () => {
    const outside = project({ "count.sh": SCRIPT }).path("count.sh");
    await shipping(undefined, { [FILE]: { link: outside } }).run(["--fix"]);
    expect(statSync(outside).mode & 0o111).toBe(0);
  });
});

describe("line endings", () => {
  test("only a shell script's count", async () => {
    const python = "#!/usr/bin/env python3\r\npass\r\n";
    const repo = shipping("Go.", { [FILE]: CRLF, "a/bin/sow": CRLF, "a/bin/weed": python });
    expect((await found(repo)).map(({ path }) => path)).toEqual(["a/bin/sow", FILE]);
  });

  test("a plugin's script is reported at the command that runs it", async () => {
    const repo = project({
      ".claude-plugin/plugin.json": { name: "garden" },
      "skills/a/SKILL.md": skill(sh("sh ${CLAUDE_PLUGIN_ROOT}/bin/count.sh")),
      "bin/count.sh": CRLF,
    });
    expect(await found(repo)).toMatchObject([{ path: "skills/a/SKILL.md", line: 6 }]);
  });

  test("git's bytes decide", async () => {
    expect(
      await found(
        shipping("Go.")
          .commit()
          .write({ [FILE]: CRLF }),
      ),
    ).toEqual([]);
    expect(await found(shipping("Go.", { [FILE]: CRLF }).commit())).toHaveLength(1);
  });
});

test.each([
  [1, "Read `/Users/ann/work/skills/a/scripts/count.sh`."],
  [1, "Read `C:\\Users\\ann\\a\\scripts\\count.sh`."],
  [1, sh("sh /home/ann/work/scripts/count.sh")],
  [0, "Yours may be `/home/ann/work/scripts/count.sh`."],
  [0, "See https://example.com/home/ann/a/scripts/count.sh."],
  [0, "A path looks like `/home/ann/notes.txt`."],
])("a home folder: %i in %j", async (count, body) => {
  const findings = await lintSkill(body, undefined, { "scripts/count.sh": SCRIPT });
  expect(brief(findings).filter((it) => it.startsWith("broken-script"))).toHaveLength(count);
});

test.each([
  [0, "a/.notes/plan.md", "From `/home/ann/a/scripts/count.sh`."],
  [1, "a/notes/plan.md", "From `/home/ann/a/scripts/count.sh`."],
  [1, "a/.notes/plan.md", sh("sh /home/ann/a/scripts/count.sh")],
])("a home folder in notes: %i in %s, for %j", async (count, path, notes) => {
  expect(await found(shipping("Count.", { [path]: notes }))).toHaveLength(count);
});
