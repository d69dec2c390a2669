import { renameSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { skill } from "../helpers.js";
import { ALL, applied, editor } from "./editor.js";

test("an unsaved change to any file relints the skill, and closing drops it", async () => {
  const { open, type, close, shows, shown, uri } = await editor();
  await open("a/SKILL.md", skill("Tag."));
  await shows("a/SKILL.md", ["required-phrase"]);
  expect(shown.get(uri("a/SKILL.md"))[0].relatedInformation[0].location).toMatchObject({
    uri: uri("a/invariants.yaml"),
    range: { start: { line: 1 } },
  });
  await open("a/invariants.yaml", "required_phrases: [Tag");
  await shows("a/invariants.yaml", ["invalid-invariants"]);
  await type("a/invariants.yaml", "required_phrases: [Tag]");
  await shows("a/invariants.yaml", []);
  await shows("a/SKILL.md", []);
  await close("a/invariants.yaml");
  await shows("a/SKILL.md", ["required-phrase"]);
});

test("a document gets diagnostics and a hover, and a copy is compared as it is typed", async () => {
  const { open, type, shows, ask, uri } = await editor({
    "skillpin.yaml": {
      documents: [{ files: "AGENTS.md", required_phrases: [{ phrase: "Sign", why: "Trust" }] }],
      identical: [["one/n.md", "two/n.md"]],
    },
    "AGENTS.md": "Sign each tag.\n",
    "one/n.md": "Same.\n",
    "two/n.md": "Same.\n",
  });
  await open("AGENTS.md");
  const position = { line: 0, character: 1 };
  const { contents } = await ask("hover", { textDocument: { uri: uri("AGENTS.md") }, position });
  expect(contents.value).toContain("Why: Trust");
  await type("AGENTS.md", "Go.\n");
  await shows("AGENTS.md", ["required-phrase"]);
  await open("two/n.md");
  await shows("two/n.md", []);
  await type("two/n.md", "Other.\n");
  await shows("two/n.md", ["identical-files"]);
  await open("one/n.md", "Other.\n");
  await shows("two/n.md", []);
});

test("changes on disk are noticed, and a bad skillpin.yaml is no silent pass", async () => {
  const { files, open, shows } = await editor();
  await open("a/SKILL.md");
  await shows("a/SKILL.md", []);
  files.write({ "a/x.md": "Go.\n" });
  await shows("a/x.md", ["required-phrase"]);
  files.write({ "skillpin.yaml": "hots: []\n" });
  await shows("skillpin.yaml", [undefined]);
  await shows("a/SKILL.md", [undefined]);
  files.write({ "skillpin.yaml": null });
  await shows("a/SKILL.md", []);
});

test("fixes come one at a time and all together", async () => {
  const text = "--- \r\nname: a\r\ndescription: Modes: two\r\n---\r\nNever retag.\r\n";
  const { open, ask } = await editor();
  await open("a/SKILL.md", text);
  const apply = (action) => applied(action, text);
  const actions = (only) => ask("codeAction", { range: ALL, context: { diagnostics: [], only } });
  const [trimmed, quoted] = [
    (each) => each.replace("--- ", "---"),
    (each) => each.replace("Modes: two", '"Modes: two"'),
  ];
  expect((await actions(["quickfix"])).map(apply)).toEqual([trimmed(text), quoted(text)]);
  expect((await actions(["source.fixAll"])).map(apply)).toEqual([trimmed(quoted(text))]);
});

test("hover says why a sentence is pinned, and a hint shows the cut", async () => {
  const { open, ask } = await editor();
  await open("skillpin.yaml", "hosts: [codex]\n");
  await open("a/SKILL.md", skill(`Go. Never retag it.\n\n${"x".repeat(9000)}`));
  expect((await ask("hover", { position: { line: 4, character: 17 } })).contents.value).toContain(
    "Users have it.",
  );
  expect(await ask("hover", { position: { line: 4, character: 1 } })).toBeNull();
  expect(await ask("inlayHint", { range: ALL })).toMatchObject([
    {
      position: { line: 4, character: 19 },
      tooltip: { value: expect.stringContaining("Users have it.") },
    },
    { position: { line: 6 }, label: expect.stringContaining("8,000") },
  ]);
});

test("a skill that is open through a link gets its diagnostics there", async () => {
  const { open, type, shows } = await editor({ "linked/a": { link: "../a" } });
  await open("a/invariants.yaml", "required_phrases: [Absent]");
  await open("linked/a/SKILL.md");
  await shows("linked/a/SKILL.md", ["required-phrase"]);
  await type("linked/a/SKILL.md", skill("Absent."));
  await shows("linked/a/SKILL.md", []);
});

test("an unsaved edit of skillpin-accepted.yaml relints", async () => {
  const { open, shows } = await editor({ "a/SKILL.md": skill("Never retag. See [it](gone.md).") });
  await open("a/SKILL.md");
  await shows("a/SKILL.md", ["broken-reference"]);
  const entry = "{ file: a/SKILL.md, rule: broken-reference, text: gone.md, reason: Old }";
  await open("skillpin-accepted.yaml", `accepted: [${entry}]\n`);
  await shows("a/SKILL.md", []);
});

test("a hover has the pins of the skill, an override and a document, and only the `all_of` phrase there", async () => {
  const { open, type, shows, ask } = await editor({
    "a/SKILL.md": skill("Never retag.\n\nSign it."),
    "skillpin.yaml": {
      overrides: [{ skills: ["a"], required_phrases: [{ all_of: ["Never", "Sign"] }] }],
      documents: [{ files: ["a/SKILL.md"], required_phrases: ["retag"] }],
    },
  });
  await open("a/SKILL.md");
  const { contents } = await ask("hover", { position: { line: 4, character: 1 } });
  expect(contents.value.match(/(?<=phrase ).*/g)).toEqual(['"Never"', '"Never retag"', '"retag"']);
  await type("a/SKILL.md", skill("Never retag."));
  await shows("a/SKILL.md", ["required-phrase"]);
});

test("keystrokes that pile up are linted once, and only the last request is worked out", async () => {
  const { open, type, save, ask, shows, published, up, uri } = await editor();
  await open("a/SKILL.md");
  await shows("a/SKILL.md", []);
  const hover = () => ask("hover", { position: { line: 4, character: 1 } });
  // The server reads nothing, as during a slow run.
  up.pause();
  const hovers = [];
  for (let count = 1; count <= 30; count++) {
    await type("a/SKILL.md", skill(`Never retag${"!".repeat(count)}`));
    hovers.push(hover());
  }
  await type("a/SKILL.md", skill("Never retag. See [it](gone.md)."));
  await save("a/SKILL.md");
  const newest = hover();
  up.resume();
  expect((await newest).contents.value).toContain("Users have it.");
  expect(await Promise.all(hovers)).toEqual(hovers.map(() => null));
  await shows("a/SKILL.md", ["broken-reference"]);
  // Each run that follows an edit publishes that file.
  const runs = published.filter((each) => each.uri === uri("a/SKILL.md"));
  expect(runs.map(({ version }) => version)).toEqual([1, 32]);
});

test("an editor that declares nothing is sent nothing optional", async () => {
  const { open, type, ask, shows, published, requests } = await editor({}, {});
  await open("a/invariants.yaml");
  await open("a/SKILL.md");
  expect((await ask("hover", { position: { line: 4, character: 1 } })).contents).toEqual({
    kind: "plaintext",
    value: 'Pinned in invariants.yaml:2: required phrase "Never retag"\n\nWhy: Users have it.',
  });
  await type("a/SKILL.md", skill("Never push."));
  await shows("a/SKILL.md", ["required-phrase"]);
  expect(JSON.stringify(published)).not.toMatch(/"(version|relatedInformation)"/);
  const range = { start: { line: 4, character: 1 }, end: { line: 4, character: 1 } };
  expect(await ask("codeAction", { range, context: { diagnostics: [] } })).toEqual([]);
  expect(requests).toEqual([]);
});

test("hints are refreshed when the pins or the disk change, and not on each keystroke", async () => {
  const { files, open, type, ask, shows, requests } = await editor();
  await open("a/SKILL.md");
  await type("a/SKILL.md", skill("Tag."));
  await shows("a/SKILL.md", ["required-phrase"]);
  await ask("inlayHint", { range: ALL });
  expect(requests).toEqual([]);
  await open("a/invariants.yaml", "budget: { line_endings: as_is }\n");
  await vi.waitFor(() => expect(requests).toEqual(["workspace/inlayHint/refresh"]), 20_000);
  files.write({ "skillpin.yaml": "hosts: [claude-code]\n" });
  await vi.waitFor(() => expect(requests.length).toBeGreaterThan(1), 20_000);
});

test("a misnamed configuration gets a warning until it is renamed", async () => {
  const { files, open, shows, shown, uri } = await editor({ ".skillpin.yaml": "rules: {}\n" });
  await open("a/SKILL.md");
  await shows(".skillpin.yaml", [undefined]);
  expect(shown.get(uri(".skillpin.yaml"))).toMatchObject([
    {
      severity: 2,
      message: ".skillpin.yaml is not read. If it is meant for skillpin, name it skillpin.yaml.",
    },
  ]);
  renameSync(files.path(".skillpin.yaml"), files.path("skillpin.yaml"));
  await shows(".skillpin.yaml", []);
});
