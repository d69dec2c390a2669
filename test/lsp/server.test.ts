import { PassThrough } from "node:stream";
import { pathToFileURL } from "node:url";
import { expect, test, vi } from "vitest";
import { TextDocument } from "vscode-languageserver-textdocument";
import { createMessageConnection } from "vscode-languageserver/node.js";
import { serve } from "../../src/lsp/server.js";
import { project } from "../command.js";
import { skill } from "../helpers.js";

const PINS =
  "required_phrases:\n  - phrase: Never retag\n    why: Users have it.\n  - { phrase: Stop, file: x.md }\n";
const ALL = { start: { line: 0, character: 0 }, end: { line: 9999, character: 0 } };

async function editor(more = {}) {
  const files = project({
    "a/SKILL.md": skill("Never retag."),
    "a/x.md": "Stop.\n",
    "a/invariants.yaml": PINS,
    ...more,
  });
  const [up, down] = [new PassThrough(), new PassThrough()];
  serve(up, down, files.root);
  const client = createMessageConnection(down, up);
  const shown = new Map();
  client.onNotification(
    "textDocument/publishDiagnostics",
    ({ uri, diagnostics }) => void shown.set(uri, diagnostics),
  );
  client.listen();
  await client.sendRequest("initialize", {
    processId: null,
    rootUri: pathToFileURL(files.root).href,
    capabilities: {},
  });
  const uri = (name) => pathToFileURL(files.path(name)).href;
  const tell = (method, name, document, rest = {}) =>
    client.sendNotification(`textDocument/${method}`, {
      textDocument: { uri: uri(name), ...document },
      ...rest,
    });
  return {
    files,
    uri,
    shown,
    open: (name, text = files.read(name)) =>
      tell("didOpen", name, { languageId: "markdown", version: 1, text }),
    type: (name, text) => tell("didChange", name, { version: 2 }, { contentChanges: [{ text }] }),
    close: (name) => tell("didClose", name, {}),
    ask: (method, params) =>
      client.sendRequest(`textDocument/${method}`, {
        textDocument: { uri: uri("a/SKILL.md") },
        ...params,
      }),
    shows: (name, codes) =>
      vi.waitFor(() => expect(shown.get(uri(name))?.map(({ code }) => code)).toEqual(codes), {
        timeout: 20_000,
        interval: 5,
      }),
  };
}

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
  const { open, ask, uri } = await editor();
  await open("a/SKILL.md", text);
  const apply = ({ edit }) =>
    TextDocument.applyEdits(TextDocument.create("", "", 1, text), edit.changes[uri("a/SKILL.md")]);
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
  await open("a/SKILL.md", skill(`Go. Never retag it.\n\n${"x".repeat(9000)}`));
  expect((await ask("hover", { position: { line: 4, character: 17 } })).contents.value).toContain(
    "Users have it.",
  );
  expect(await ask("hover", { position: { line: 4, character: 1 } })).toBeNull();
  expect(await ask("inlayHint", { range: ALL })).toMatchObject([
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
