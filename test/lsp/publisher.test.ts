import { rmSync } from "node:fs";
import { test } from "vitest";
import { skill } from "../helpers.js";
import { editor } from "./editor.js";

test("a new buffer in a folder that is not saved yet mends a reference", async () => {
  const { open, close, shows } = await editor({
    "b/SKILL.md": skill("Read [it](new/guide.md).", "b"),
  });
  await open("b/SKILL.md");
  await shows("b/SKILL.md", ["broken-reference"]);
  await open("b/new/guide.md", "Go.\n");
  await shows("b/SKILL.md", []);
  await close("b/new/guide.md");
  await shows("b/SKILL.md", ["broken-reference"]);
});

test("a skill that git takes away and brings back is watched again", async () => {
  const saved = {
    "skillpin.yaml": { version: 1 },
    "skills/c/SKILL.md": skill("Go.", "c"),
  };
  const pinned = {
    "skills/b/SKILL.md": skill("Tag.", "b"),
    "skills/b/invariants.yaml": { required_phrases: ["Never retag"] },
  };
  const { files, open, shows } = await editor({ ...saved, ...pinned });
  await open("skills/b/SKILL.md");
  await shows("skills/b/SKILL.md", ["required-phrase"]);
  rmSync(files.path("skills/b"), { recursive: true });
  await shows("skills/b/SKILL.md", []);
  files.write(pinned);
  await shows("skills/b/SKILL.md", ["required-phrase"]);
});

test("a file outside the skill that it refers to is watched", async () => {
  const { files, open, shows } = await editor({
    "skillpin.yaml": { version: 1 },
    "b/SKILL.md": skill("Read [it](../docs/guide.md).", "b"),
    "docs/z.md": "Go.\n",
  });
  await open("b/SKILL.md");
  await shows("b/SKILL.md", ["broken-reference"]);
  files.write({ "docs/guide.md": "Go.\n" });
  await shows("b/SKILL.md", []);
});
