import { expect, test } from "vitest";
import { project } from "../command.js";
import { skill } from "../helpers.js";

const RULE = "Never force-push a shared branch.";
const SILENT = { status: 0, stdout: "", stderr: "" };
const FILES = {
  "a/SKILL.md": skill(`Go. ${RULE}`),
  "a/invariants.yaml": { required_phrases: [RULE] },
  "b/SKILL.md": skill("Wait. You must sign the tag.", "b"),
};
const DROPPED = { "a/SKILL.md": skill("Go."), "a/invariants.yaml": "" };

function conversation(files = project(FILES).commit()) {
  const send = (event) =>
    files.run(["hook"], {
      input: JSON.stringify({ session_id: files.root, cwd: files.root, ...event }),
    });
  return {
    files,
    async edit(changes, agent_id = undefined) {
      files.write(changes);
      const tool_input = { file_path: files.path(Object.keys(changes)[0]) };
      return send({ hook_event_name: "PostToolUse", tool_name: "Write", tool_input, agent_id });
    },
    stop: (stop_hook_active = false, agent_id = undefined) =>
      send({ hook_event_name: agent_id ? "SubagentStop" : "Stop", stop_hook_active, agent_id }),
  };
}

test("covers documents and copies", async () => {
  const config = (...required_phrases) => ({
    "skillpin.yaml": {
      documents: [{ files: "AGENTS.md", required_phrases }],
      identical: [["x.sh", "y.sh"]],
    },
  });
  const files = { ...config(RULE), "AGENTS.md": RULE, "x.sh": "true", "y.sh": "true" };
  const { edit, stop } = conversation(project(files).commit());
  expect((await edit({ "AGENTS.md": "Go." })).stderr).toMatch(/AGENTS.md:1.*required-phrase/);
  expect(await edit(config("Go"))).toEqual(SILENT);
  expect((await edit({ "y.sh": "false" })).stderr).toContain("[identical-files]");
  const { stderr } = await stop();
  expect(stderr).toMatch(/force-push.*\[removed-guard\]/);
  expect(stderr).toMatch(/force-push.*\[weakened-invariant\]/);
});

test("asks once, tells the person once, and asks again about what is new", async () => {
  const { edit, stop } = conversation();
  expect(await stop()).toEqual(SILENT);
  await edit(DROPPED);
  const asked = await stop();
  expect(asked.status).toBe(2);
  expect(asked.stderr).toMatch(/force-push.*\[removed-guard\]/);
  expect(asked.stderr).toMatch(/force-push.*\[weakened-invariant\]/);
  expect(asked.stderr).not.toMatch(/accept|update/);
  expect(JSON.parse((await stop(true)).stdout).systemMessage).toMatch(/force-push/);
  expect(await stop()).toEqual(SILENT);
  await edit({ "b/SKILL.md": skill("Wait. You may sign the tag.", "b") });
  expect((await stop()).stderr).toMatch(/from:\n\nb\/SKILL\.md/);
  await edit(FILES);
  expect(await stop(true)).toEqual(SILENT);
  await edit(DROPPED);
  expect((await stop()).status).toBe(2);
});

test("each agent has its redraft and its own edits, and the main one has them all", async () => {
  const { edit, stop } = conversation();
  const broken = { "a/SKILL.md": skill("Go.") };
  for (const [agent, status] of [
    ["A", 2],
    ["B", 2],
    ["A", 0],
  ])
    expect((await edit(broken, agent)).status).toBe(status);
  await edit({ "b/SKILL.md": skill("Wait.", "b") }, "C");
  expect(await stop(false, "D")).toEqual(SILENT);
  const own = (await stop(false, "C")).stderr;
  expect([/sign/.test(own), /force-push/.test(own)]).toEqual([true, false]);
  expect((await stop()).stderr).toMatch(/force-push[^]*sign/);
});

test("covers skillpin.yaml and a deleted skill, but not the text of a skill left alone", async () => {
  const { files, edit, stop } = conversation();
  files.write({ "b/SKILL.md": skill("Wait.", "b") });
  await edit({ "skillpin.yaml": { exclude: ["a"] } });
  const asked = (await stop()).stderr;
  expect([/excluded/.test(asked), /sign/.test(asked)]).toEqual([true, false]);
  await edit({ "b/SKILL.md": skill("Wait here.", "b") });
  files.write({ b: null });
  expect((await stop()).stderr).toMatch(/`b` was removed.*sign the tag/);
});

test.each([
  ["a commit", ["commit", "-qam", "drop"]],
  ["an amended commit", ["commit", "-qam", "drop", "--amend"]],
])("%s hides nothing, even from a later edit", async (_, args) => {
  const { files, edit, stop } = conversation();
  await edit({ "notes.txt": "The first edit is of no skill." });
  files.write(DROPPED).git(...args);
  await edit({ "a/SKILL.md": skill("Go on.") });
  expect((await stop()).stderr).toMatch(/force-push.*\[weakened-invariant\]/);
});

test.each([false, true])(
  "an agent's approval is shown with its reason (committed: %s)",
  async (isCommitted) => {
    const { files, edit, stop } = conversation();
    await edit(DROPPED);
    await files.run(["accept", "--base", "HEAD", "--reason", "Branches are private."]);
    if (isCommitted) files.commit();
    expect((await stop()).status).toBe(2);
    const { systemMessage } = JSON.parse((await stop(true)).stdout);
    expect(systemMessage).toMatch(/force-push.*\[weakened-invariant\]\n.*Branches are private\./);
  },
);

test("a later approval of a loss that the person was shown is news to them", async () => {
  const { files, edit, stop } = conversation();
  await edit(DROPPED);
  await stop();
  await stop(true);
  await files.run(["accept", "--base", "HEAD", "--reason", "Branches are private."]);
  expect((await stop()).stdout).toContain("Branches are private.");
  expect(await stop()).toEqual(SILENT);
});

test("an approval that cannot be read hides nothing", async () => {
  const { edit, stop } = conversation();
  await edit({ ...DROPPED, ".skillpin/approvals/mine.yaml": "]" });
  expect((await stop()).stderr).toMatch(/force-push.*\[weakened-invariant\]/);
});

test("after an edit too, only what is committed is accepted", async () => {
  const { files, edit } = conversation();
  files.write({ "skillpin.yaml": { rules: { "broken-reference": "error" } } });
  const broken = { "b/SKILL.md": skill("Read [it](references/gone.md).", "b") };
  await files.write(broken).run(["accept", "--reason", "Mine."]);
  expect((await edit(broken)).status).toBe(2);
  files.commit();
  expect(await edit(broken)).toEqual(SILENT);
});

test("is silent outside a repository, and before the first commit", async () => {
  const { files, edit, stop } = conversation(project(FILES));
  await edit(DROPPED);
  expect(await stop()).toEqual(SILENT);
  files.git("init", "-q");
  expect(await stop()).toEqual(SILENT);
});

test("a long list stays under the host's cap", async () => {
  const rules = Array.from({ length: 300 }, (_, i) => `Never open "drawer ${i}" at night.`);
  const { edit, stop } = conversation(
    project({ "a/SKILL.md": skill(rules.join("\n\n")) }).commit(),
  );
  await edit({ "a/SKILL.md": skill("Go.") });
  for (const output of [(await stop()).stderr, (await stop(true)).stdout]) {
    expect(output).toMatch(/And \d+ more/);
    expect(output.length).toBeLessThan(10_000);
  }
});

test("another branch's rules are not the agent's losses, but what it drops there is", async () => {
  const files = project(FILES).commit();
  files.git("switch", "-qc", "other");
  files.write(DROPPED).commit().git("switch", "-q", "main");
  const { edit, stop } = conversation(files);
  await edit({ "a/SKILL.md": FILES["a/SKILL.md"] });
  files.git("switch", "-q", "other");
  expect(await stop()).toEqual(SILENT);
  await edit({ "b/SKILL.md": skill("Wait.", "b") });
  files.commit();
  const { stderr } = await stop();
  expect([/sign/.test(stderr), /force-push/.test(stderr)]).toEqual([true, false]);
});

test("a new branch, or a switch away and back, hides no commit", async () => {
  const { files, edit, stop } = conversation();
  files.git("switch", "-qc", "work");
  await edit(DROPPED);
  files.commit().git("switch", "-qc", "more");
  files.git("switch", "-q", "main");
  files.git("switch", "-q", "more");
  expect((await stop()).stderr).toMatch(/force-push.*\[weakened-invariant\]/);
});

test("a switch to a branch that has merged the agent's commit hides nothing", async () => {
  const { files, edit, stop } = conversation();
  files.git("switch", "-qc", "work");
  await edit(DROPPED);
  files.commit();
  const merge = files.git("commit-tree", "-m", "Merge", "-p", "main", "-p", "work", "work^{tree}");
  files.git("switch", "-qC", "main", merge.trim());
  expect((await stop()).stderr).toMatch(/force-push.*\[weakened-invariant\]/);
});
