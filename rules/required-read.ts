import { exampleSkill, pinRule } from "../src/engine/rule.js";

export const requiredRead = pinRule({
  id: "required-read",
  summary: "A reference is not named, with an instruction to read it, where it is needed.",
  description:
    "No sentence in the scope of a `required_reads` entry tells the model to read, load, open, follow or consult the file, or the file is gone. Agents follow a read named at the point of use, and miss one that was mentioned once, far away.",
  remedy: "Write the instruction in the step that needs the file.",
  failing: {
    "release/SKILL.md": exampleSkill("## Notes\n\nThe format lives in `references/notes.md`."),
    "release/invariants.yaml":
      "required_reads:\n  - { reference: references/notes.md, section: Notes }\n",
    "release/references/notes.md": "Group the changes by kind.\n",
  },
  passing: {
    "release/SKILL.md": exampleSkill(
      "## Notes\n\nRead `references/notes.md`, then write the notes.",
    ),
  },
});
