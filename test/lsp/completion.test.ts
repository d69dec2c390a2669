import { pathToFileURL } from "node:url";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { TextDocument } from "vscode-languageserver-textdocument";
import { cursorAt } from "../../src/lsp/completion-cursor.js";
import { complete } from "../../src/lsp/completion.js";
import { Plugins } from "../../src/lsp/plugins.js";
import { Session } from "../../src/lsp/session.js";
import { project } from "../command.js";
import { skill } from "../helpers.js";

const [PINS, CONFIG] = ["a/invariants.yaml", "skillpin.yaml"];
const FILES = {
  "a/SKILL.md": skill("## 1. Input\n\nGo.\n\n## Tags, and: more\n\nStop."),
  "a/x.md": "# Other\n",
  "AGENTS.md": "# House\n",
};

/** `|` is the cursor. */
function typing(name, typed, more = {}) {
  const files = project({ ...FILES, ...more });
  const uri = pathToFileURL(files.path(name)).href;
  const buffer = TextDocument.create(uri, "yaml", 1, typed.replace("|", ""));
  const params = { textDocument: { uri }, position: buffer.positionAt(typed.indexOf("|")) };
  const items = (plugins?) =>
    complete(params, new Session(files.root, { all: () => [buffer] }), plugins);
  const labels = (plugins?) => items(plugins).map(({ label }) => label);
  const take = (label) =>
    TextDocument.applyEdits(buffer, [items().find((item) => item.label === label).textEdit]);
  return { files, items, labels, take };
}

test.each([
  [PINS, "|", "required_phrases", "hosts"],
  [PINS, "version: 1\nreq|\norder: []\n", "required_phrases", "order"],
  [PINS, "order:\n|", "budget", "items"],
  [PINS, "required_phrases:\n  - |", "sentence", "Input"],
  [PINS, "required_phrases:\r\n  - phrase: a\r\n    |\r\n    why: b\r\n", "section", "why"],
  [PINS, "required_phrases:\n- { phrase: a, se|\n- b\n", "section", "phrase"],
  [PINS, "required_phrases: [{ phrase: a, in: | }]", "prose", "why"],
  [PINS, "required_phrases:\n  - raw: |", "true", "why"],
  [PINS, "required_phrases:\n  - section: |\n    file: x.md", "Other", "Input"],
  [PINS, "required_sections:\n  - |", "Input", "Other"],
  [PINS, "required_sections: [Input, |", "Input", "why"],
  [PINS, "rules:\n  |\n  order: error\n", "placeholder", "order"],
  [PINS, "rules: { unreadable-file: | }", "warning", "off"],
  [CONFIG, "ho|", "hosts", "required_phrases"],
  [CONFIG, "hosts: [codex, |]", "claude-code", "rules"],
  [CONFIG, "defaults:\n  required_sections:\n    - In|", "Input", "House"],
  [CONFIG, "documents:\n  - files: AGENTS.md\n    required_sections: [|]", "House", "Input"],
])("%s: %j offers %s, and not %s", (name, typed, offered, absent) => {
  const labels = typing(name, typed).labels();
  expect(labels).toContain(offered);
  expect(labels).not.toContain(absent);
});

test.each([
  [PINS, "# req|"],
  [PINS, "budget: |"],
  [PINS, "required_phrases:\n  - why: >\n      se|"],
  [PINS, "constructor:\n  |"],
  ["a/other.yaml", "|"],
  ["a/SKILL.md", "|"],
])("%s: %j offers nothing", (name, typed) => expect(typing(name, typed).labels()).toEqual([]));

test.each([
  ["bud|", "budget", "budget: "],
  ["bu|x: {}", "budget", "budget: {}"],
  ['required_sections: ["Ta|"]', "Tags, and: more", 'required_sections: ["Tags, and: more"]'],
  ['required_sections: ["In|]', "Input", "required_sections: [Input]"],
])("%j takes %s", (typed, label, text) => expect(typing(PINS, typed).take(label)).toBe(text));

test("each key has its description", () => {
  for (const typed of ["|", "rules:\n  |"])
    expect(
      new Set(
        typing(PINS, typed)
          .items()
          .map((item) => typeof item.documentation),
      ),
    ).toEqual(new Set(["string"]));
});

test("a file in the pins folder has its skill's sections", () => {
  const more = { [CONFIG]: "invariants_dir: pins\n", "pins/a.yaml": "" };
  expect(typing("pins/a.yaml", "required_sections: [|]", more).labels()).toContain("Input");
});

test("a plugin's rules are offered only where plugins are allowed", async () => {
  const { files, labels } = typing(CONFIG, "plugins: ./house.mjs\nrules:\n  hou|", {
    "house.mjs": `export default { name: "house", rules: [{ id: "x", summary: "A rule.", severity: "error", checkFile() {} }] };`,
  });
  expect(labels()).not.toContain("house/x");
  const plugins = new Plugins([files.root], () => {});
  await vi.waitFor(() => expect(labels(plugins)).toContain("house/x"), { timeout: 5_000 });
});

test("the word that is replaced is around the cursor, on its line", () => {
  const piece = fc.constantFrom(..."a \n-:,[]{}\"'#>&*", ": ", "- ", "\r\n");
  const text = fc.array(piece, { maxLength: 12 }).map((pieces) => pieces.join(""));
  const property = fc.property(text, text, (before, after) => {
    const at = before.length;
    const { start, end } = cursorAt(before + after, at)?.word ?? { start: at, end: at };
    expect(start <= at && at <= end).toBe(true);
    expect((before + after).slice(start, end)).not.toContain("\n");
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
