/** The keys that several kinds of pin share. */
import { choice, flag, integer, name, path, text } from "../config/scalars.js";
import { described, list, oneOrMore, pair, refined, type Value } from "../config/shape.js";
import { compilePattern } from "./needle.js";

/** What an entry applies to when it has no `file`. */
export const MAIN_FILE = "SKILL.md";

export const skillPath = refined(path, (value) =>
  /^!?(?:\/|~\/|[A-Za-z]:\/)|(?:^|[/{,!])\.\.(?:[/},]|$)/.test(value)
    ? [
        `\`${value}\` leaves the skill folder.`,
        "Give a path inside the folder that holds SKILL.md.",
      ]
    : undefined,
);

const pattern = refined(text, (source) => {
  try {
    compilePattern(source, {});
    return undefined;
  } catch (error) {
    const cause = (error as Error).message.replace(/^.*: /s, "");
    return [
      `is not a valid regular expression: ${cause}.`,
      "Escape special characters with `\\`, or use `phrase` for plain text.",
    ];
  }
});

export const common = {
  id: described("A name, unique in the file. Findings carry it.", name),
  why: described("The reason for the pin. Findings print it.", text),
  severity: described("How a failure is reported. It beats `rules`.", choice("error", "warning")),
  enforced_by: described(
    "The script or test that really enforces the rule, from the skill folder or else the project root.",
    path,
  ),
  file: described(
    "A path, glob or list of them, inside the skill folder. The default is SKILL.md.",
    oneOrMore(skillPath),
  ),
  section: described(
    'A heading\'s text. `*` is a wildcard, `Parent > Child` a path, and "## Name" fixes the depth.',
    text,
  ),
  between: described(
    "Two phrases: from the start of the first to the start of the next occurrence of the second.",
    pair(text),
  ),
  in: described(
    "The part of the file. A requirement defaults to `body`, and a ban to `file`.",
    choice("file", "body", "prose", "code", "frontmatter", "description"),
  ),
};

export const each = {
  each: described("Every matched file and section must hold by itself.", flag),
};

export const position = {
  within_bytes: described("A match must end by this byte of its file.", integer(1)),
  before_cut: described(
    "A match must end before the earliest cut among the configured hosts. For SKILL.md only.",
    flag,
  ),
};

export const matching = {
  ignore_case: described("Ignore letter case.", flag),
  dot_all: described("Let `.` in a pattern match line breaks.", flag),
  raw: described("Match the source exactly as it is, comments and line breaks included.", flag),
};

export const needle = {
  phrase: described("A case-sensitive substring. Any run of white space matches any other.", text),
  pattern: described("A JavaScript regular expression, with the `m` flag.", pattern),
  any_of: described("Phrases, any one of which counts.", list(text, { min: 1 })),
  ...matching,
};

/** An entry takes exactly one of these. */
export const NEEDLE_KEYS = ["phrase", "pattern", "any_of"] as const;

/** A part of a file, as `in` names it. */
export type Part = Value<typeof common.in>;
