import { expect, test } from "vitest";
import { brief, lintSkill } from "../helpers.js";

test.each([
  ...[
    "TODO: write it.",
    "- **TODO:** write it",
    "Owner: TBD",
    "## TODO: name this",
    "Mail [insert address here].",
    "The limit is TBD.",
    "TODO:",
    "Write the report to [insert path].",
  ].map((body) => [body, ["placeholder@5"]]),
  ...[
    "Never leave a TODO: in the code.",
    'Reject "TBD".',
    "`TODO: x`",
    "<!-- TODO: x -->",
    "## Template\n\nOwner: TBD",
    "| Bed | Sown |\n|---|---|\n| North | TBD (after the frost) |",
    "Mark unknown dates as TBD.",
    "[insert rows](https://example.com)",
  ].map((body) => [body, []]),
])("%j", async (body, expected) => {
  expect(brief(await lintSkill(body))).toEqual(expected);
});
