import { expect, test } from "vitest";
import { skill } from "../helpers.js";
import { applied, CAPABLE, editor } from "./editor.js";

const PINS = "a/invariants.yaml";

/** The quick fixes with the cursor at the start of a line, counted from 0. */
function actionsAt({ ask, uri }, name, line, context = {}) {
  const start = { line, character: 0 };
  return ask("codeAction", {
    textDocument: { uri: uri(name) },
    range: { start, end: start },
    context: { diagnostics: [], ...context },
  });
}
const titled = (actions, start) => actions.filter(({ title }) => title.startsWith(start));

const MOVED = {
  "a/SKILL.md": skill("Read [it](x.md)."),
  "a/x.md": "Never retag.\n\nSign it.\n",
  [PINS]: "# Ours\nrequired_phrases:\n  - Never retag # Why\n  - Sign it\n",
};

test("a moved pin is repointed as `update` would, from its finding, its words or its entry", async () => {
  const session = await editor(MOVED);
  await session.open("a/SKILL.md");
  await session.shows("a/SKILL.md", ["required-phrase", "required-phrase"]);
  const diagnostics = session.shown.get(session.uri("a/SKILL.md"));
  const line = diagnostics[0].range.start.line;
  const onFinding = titled(
    await actionsAt(session, "a/SKILL.md", line, { diagnostics }),
    "Repoint",
  );
  expect(onFinding).toHaveLength(2);
  expect(onFinding[0].diagnostics).toContainEqual(diagnostics[0]);

  const [onEntry, ...others] = titled(await actionsAt(session, PINS, 2), "Repoint");
  expect(others).toEqual([]);
  expect(onEntry.title).toBe('Repoint the pin: repointed phrase "Never retag" to x.md');
  expect(titled(await actionsAt(session, "a/x.md", 0), "Repoint")).toEqual([onEntry]);
  const first = applied(onEntry, MOVED[PINS]);
  expect(first).toMatch(/\n {2}- Sign it\n$/);

  await session.open(PINS, first);
  const [second] = await actionsAt(session, PINS, first.split("\n").indexOf("  - Sign it"));
  await session.files.run(["update"]);
  expect(applied(second, first)).toBe(session.files.read(PINS));
});

test("a file that was renamed since HEAD is followed", async () => {
  const session = await editor({ "a/SKILL.md": skill("Never retag. Read [it](x.md).") });
  session.files.commit().write({
    "a/SKILL.md": skill("Never retag. Read [it](y.md)."),
    "a/x.md": null,
    "a/y.md": "Stop.\n",
  });
  const [action] = await actionsAt(session, PINS, 3);
  expect(applied(action, session.files.read(PINS))).toContain("{ phrase: Stop, file: y.md }");
});

test("one phrase of an `all_of` moves alone", async () => {
  const pins = "required_phrases:\n  - all_of: [Read, Never retag]\n";
  const session = await editor({ ...MOVED, [PINS]: pins });
  const [action] = await actionsAt(session, PINS, 1);
  await session.files.run(["update"]);
  expect(applied(action, pins)).toBe(session.files.read(PINS));
});

test.each(["Never retag a release.", "Go.", "Always retag the build."])(
  "a pin whose words are reworded or gone is not repointed: %s",
  async (text) => {
    const pins = "required_phrases:\n  - Never retag the build\n";
    const session = await editor({ "a/SKILL.md": skill(text), [PINS]: pins });
    expect(titled(await actionsAt(session, PINS, 1), "Repoint")).toEqual([]);
  },
);

test("a sentence is pinned as `init` would, with its lead-in, in a reference too", async () => {
  const pins = "budget: { max_bytes: 900 }\n";
  const session = await editor({
    "a/SKILL.md": skill("Read [it](x.md)."),
    "a/x.md": "# Tags\n\nOn Fridays:\n\n- Never retag.\n",
    [PINS]: pins,
  });
  const [action] = await actionsAt(session, "a/x.md", 4);
  await session.files.run(["init", "--references"]);
  expect(session.files.read(PINS)).toContain("lead_in");
  expect(applied(action, pins)).toBe(session.files.read(PINS));
  expect(await actionsAt(session, "a/x.md", 4)).toEqual([]);
});

test("no pin is offered for a pinned sentence, for frontmatter, or into a broken pins file", async () => {
  const session = await editor({ "a/SKILL.md": skill("Never retag it.\n\nNever push.") });
  expect(await actionsAt(session, "a/SKILL.md", 4)).toEqual([]);
  expect(await actionsAt(session, "a/SKILL.md", 2)).toEqual([]);
  expect(await actionsAt(session, "a/SKILL.md", 6)).toHaveLength(1);
  await session.open(PINS, "required_phrases: [Tag");
  expect(await actionsAt(session, "a/SKILL.md", 6)).toEqual([]);
});

test("unasked, only a guard is offered", async () => {
  const session = await editor({
    "a/SKILL.md": skill("Never retag.\n\nNever push.\n\nIt is blue."),
  });
  expect(await actionsAt(session, "a/SKILL.md", 6, { triggerKind: 2 })).toHaveLength(1);
  expect(await actionsAt(session, "a/SKILL.md", 8, { triggerKind: 2 })).toEqual([]);
  expect(await actionsAt(session, "a/SKILL.md", 8, { triggerKind: 1 })).toHaveLength(1);
});

test("the edit fits an unsaved pins buffer with CRLF, a hidden BOM and a link for its path", async () => {
  const session = await editor({ [PINS]: "\uFEFFversion: 1\r\n", "linked/a": { link: "../a" } });
  const unsaved = "required_phrases:\r\n  - Read";
  await session.open("linked/a/invariants.yaml", unsaved);
  const [action] = titled(await actionsAt(session, "a/SKILL.md", 4), "Pin");
  expect(action.edit.documentChanges[0].textDocument).toEqual({
    uri: session.uri("linked/a/invariants.yaml"),
    version: 1,
  });
  expect(applied(action, unsaved)).toBe(`${unsaved}\r\n  - sentence: Never retag.`);
});

test("a pins file is created only by an editor that can", async () => {
  const able = await editor({ "b/SKILL.md": skill("Never push.", "b") });
  const [action] = await actionsAt(able, "b/SKILL.md", 4);
  const uri = able.uri("b/invariants.yaml");
  expect(action.edit.documentChanges[0]).toEqual({ kind: "create", uri });
  expect(applied(action, "")).toContain("version: 1\n\nrequired_phrases:\n  - sentence: Never");

  const files = { "a/SKILL.md": skill("Never push."), "b/SKILL.md": skill("Never push.", "b") };
  const unable = await editor(files, { textDocument: CAPABLE.textDocument });
  expect(await actionsAt(unable, "b/SKILL.md", 4)).toEqual([]);
  const [plain] = await actionsAt(unable, "a/SKILL.md", 4);
  expect(Object.keys(plain.edit)).toEqual(["changes"]);
});
