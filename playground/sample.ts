/** What the page opens on: a skill just after an edit that softened a rule and passed the budget. */
import type { State } from "./state.js";

const BEFORE = `---
name: release
description: Tags and publishes. Use when asked to ship a version.
---

# Release

You must run the tests before you tag.
Never force-push a shared branch.

## Steps

1. Pick the version from the changelog.
2. Tag the commit, and push the tag.

## Boundaries

Do not publish from a fork.
If the upload fails, stop and ask the user.
`;

const AFTER = BEFORE.replace("You must run", "You may run")
  .replace("push the tag.\n", "push the tag.\n3. Draft the notes from the merged pull requests.\n")
  .replace("Do not publish from a fork.", "Do not publish from a fork or a laptop.");

const PINS = `# A pin is what no edit may drop.
required_phrases:
  - sentence: You must run the tests before you tag.
    why: A tag cannot be taken back.
  - sentence: Never force-push a shared branch.
    why: It loses other people's commits.

required_sections:
  - Boundaries

# Small, so that the cut shows.
budget:
  max_bytes: 400
`;

export const sample = (): State => ({
  files: { "release/SKILL.md": AFTER, "release/invariants.yaml": PINS },
  base: { "release/SKILL.md": BEFORE, "release/invariants.yaml": PINS },
  open: "release/SKILL.md",
  view: "check",
});
