import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, it, vi } from "vitest";
import { CLAUDE_FACTS } from "../../scripts/conformance/claude-facts.js";
import { CODEX_FACTS } from "../../scripts/conformance/codex-facts.js";
import { requireNamespaces, startHost } from "../../scripts/conformance/isolation.js";

const spawnSync = vi.hoisted(() => vi.fn());
vi.mock("node:child_process", async (original) => ({ ...(await original()), spawnSync }));

const interfaces = (...names) =>
  spawnSync.mockReturnValue({
    status: 0,
    stdout: JSON.stringify(names.map((ifname) => ({ ifname }))),
  });

describe("isolation", () => {
  const home = mkdtempSync(join(tmpdir(), "skillpin-test-"));
  afterAll(() => rmSync(home, { recursive: true }));
  const start = (script) =>
    startHost(
      { program: process.execPath, args: ["-"], input: script, env: {} },
      { home, project: home, url: "unused" },
    );

  it("refuses where no namespace can be made", () => {
    spawnSync.mockReturnValue({ status: 1, stderr: "unshare: Operation not permitted\n" });
    expect(requireNamespaces).toThrow(/No host was started.*Operation not permitted/);
  });

  it("starts nothing beside another interface", async () => {
    interfaces("lo", "eth0");
    await expect(start('require("fs").writeFileSync("started", "")')).rejects.toThrow("lo, eth0");
    expect(existsSync(join(home, "started"))).toBe(false);
  });

  it("passes on no variable of the caller's", async () => {
    interfaces("lo");
    vi.stubEnv("CALLERS_OWN", "set");
    await start('require("fs").writeFileSync(process.env.CALLERS_OWN ?? "unset", "")');
    expect(existsSync(join(home, "unset"))).toBe(true);
  });
});

describe.each([
  ["Codex", CODEX_FACTS],
  ["Claude Code", CLAUDE_FACTS],
])("the facts of %s", (_, facts) => {
  it("each have a skill of their own", () => {
    expect(new Set(facts.map((fact) => fact.name)).size).toBe(facts.length);
  });

  it("do not hold when the host sends nothing", () => {
    expect(facts.filter((fact) => fact.isSeen(""))).toEqual([]);
  });
});
