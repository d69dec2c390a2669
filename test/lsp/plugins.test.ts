import { relative } from "node:path";
import { expect, test } from "vitest";
import { project } from "../command.js";
import { skill } from "../helpers.js";
import { applied, CAPABLE, editor } from "./editor.js";

const HOUSED = {
  "skillpin.yaml": "plugins: ./house.mjs\n",
  "house.mjs": `export default { name: "house", rules: [{ id: "x", summary: "A rule.", severity: "error",
    checkFile(file, { report }) { if (file.text.includes("oldctl")) report({ message: "Banned." }); } }] };`,
};

test("a plugin's findings follow the buffer", async () => {
  const { open, type, shows } = await editor(HOUSED, CAPABLE, { allowPlugins: true });
  await open("a/SKILL.md", skill("Never retag. Run oldctl."));
  await shows("a/SKILL.md", ["house/x"]);
  await type("a/SKILL.md", skill("Never retag."));
  await shows("a/SKILL.md", []);
});

test("plugins are refused unless the editor allows them", async () => {
  const { open, shows } = await editor(HOUSED);
  await open("a/SKILL.md");
  await shows("skillpin.yaml", ["plugins-not-allowed"]);
});

test("the leave does not reach a project outside the editor's folders", async () => {
  const { files, open, shows } = await editor({}, CAPABLE, { allowPlugins: true });
  const other = relative(files.root, project({ ...HOUSED, "b/SKILL.md": skill("Go.", "b") }).root);
  await open(`${other}/b/SKILL.md`);
  await shows(`${other}/skillpin.yaml`, ["plugins-not-allowed"]);
});

test("a plugin's finding can be suppressed", async () => {
  const placed = HOUSED["house.mjs"].replace("{ message", "{ at: file.passages.at(-1), message");
  const session = await editor({ ...HOUSED, "house.mjs": placed }, CAPABLE, { allowPlugins: true });
  const text = skill("Never retag.\n\nRun oldctl.");
  await session.open("a/SKILL.md", text);
  await session.shows("a/SKILL.md", ["house/x"]);
  const diagnostics = session.shown.get(session.uri("a/SKILL.md"));
  const { range } = diagnostics[0];
  const [action] = await session.ask("codeAction", { range, context: { diagnostics } });
  expect(action.title).toBe("Suppress house/x here, with a reason");
  await session.type("a/SKILL.md", applied(action, text));
  await session.shows("a/SKILL.md", []);
});
