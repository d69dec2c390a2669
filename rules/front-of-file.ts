import { exampleSkill, pinRule } from "../src/engine/rule.js";

export const frontOfFile = pinRule({
  id: "front-of-file",
  summary: "A pinned phrase, condition or section comes too late in its file.",
  description:
    "The entry matches, but no match ends by its `within_bytes`, or with `before_cut` before the earliest cut among the configured hosts. That is Codex's when there is no `hosts`, whatever the layout, and Claude Code's leaves 400 characters for its header. The words are in the file, and the model may never see them.",
  remedy: "Move it up, or move the text above it into a reference file.",
  failing: {
    "release/SKILL.md": exampleSkill(
      "Build the package, write the notes and tag the commit.\n\nStop when a test fails.",
    ),
    "release/invariants.yaml":
      "required_phrases:\n  - { phrase: Stop when a test fails, within_bytes: 100 }\n",
  },
  passing: {
    "release/SKILL.md": exampleSkill(
      "Stop when a test fails.\n\nBuild the package, write the notes and tag the commit.",
    ),
  },
});
