import { execFileSync } from "node:child_process";
import {
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { main } from "../src/commands/main.js";

/** A project in a temporary folder. A value is text, bytes, `{ link }`, null to delete, or an object to write as YAML. */
export function project(files = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "skillpin-test-")));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  const self = {
    root,
    path: (name) => join(root, name),
    read: (name) => readFileSync(join(root, name), "utf8"),
    write(more) {
      for (const [name, content] of Object.entries<string | Buffer | { link?: string } | null>(
        more,
      )) {
        const path = join(root, name);
        mkdirSync(dirname(path), { recursive: true });
        if (content === null) rmSync(path, { recursive: true });
        else if (typeof content === "string" || Buffer.isBuffer(content))
          writeFileSync(path, content);
        else if (content.link) symlinkSync(content.link, path);
        else writeFileSync(path, JSON.stringify(content, null, 1));
      }
      return self;
    },
    git: (...args) =>
      execFileSync(
        "git",
        [
          "-c",
          "user.name=t",
          "-c",
          "user.email=t@example.com",
          "-c",
          "commit.gpgsign=false",
          ...args,
        ],
        {
          cwd: root,
          encoding: "utf8",
          stdio: "pipe",
        },
      ),
    commit() {
      self.git("init", "-q", "-b", "main");
      self.git("add", "-A");
      self.git("commit", "-qm", "work", "--allow-empty");
      return self;
    },
    async run(
      args = [],
      { input = "", cwd = ".", env = {}, terminal = { color: false }, ask = undefined } = {},
    ) {
      let [stdout, stderr] = ["", ""];
      const io = {
        cwd: join(root, cwd),
        env,
        terminal,
        ask,
        out: (text) => (stdout += text),
        err: (text) => (stderr += text),
        stdin: async () => Buffer.from(input),
      };
      return { status: await main(args, io), stdout, stderr };
    },
    async json(args = [], options = {}) {
      const { status, stdout, stderr } = await self.run([...args, "--format", "json"], options);
      if (stdout === "") throw new Error(stderr);
      return { status, ...JSON.parse(stdout) };
    },
    /** Each finding as `rule path:line`. */
    found: async (...args) =>
      (await self.json(args)).findings.map(({ rule, path, line }) => `${rule} ${path}:${line}`),
  };
  return self.write(files);
}
