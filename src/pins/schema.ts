/** The format of invariants.yaml. invariants.schema.json is generated from it. */
import { ruleLevels } from "../config/rule-levels.js";
import { choice, integer, name } from "../config/scalars.js";
import { described, map, refined, type Value } from "../config/shape.js";
import { KINDS } from "./kinds/index.js";

export type { Pin } from "./kinds/index.js";
export type { PhrasePin } from "./kinds/phrase.js";

const budget = map(
  {
    max_bytes: described("The largest size of SKILL.md, in UTF-8 bytes.", integer(1)),
    max_tokens: described(
      "The most estimated tokens: the body's characters divided by four.",
      integer(1),
    ),
    measure: described(
      "Count the whole `file` (the default), or the `body` after the frontmatter.",
      choice("file", "body"),
    ),
    line_endings: described(
      "Count each line ending as two bytes (`crlf`, the default), or `as_is`.",
      choice("crlf", "as_is"),
    ),
  },
  { nullable: true },
);

export const version = described(
  "The version of this file's format.",
  refined(
    integer(1),
    (value) =>
      value === 1
        ? undefined
        : [
            `this skillpin reads version 1, not ${value}.`,
            "Upgrade skillpin, or write `version: 1`.",
          ],
    { maximum: 1 },
  ),
);

// Typed as `object`, so that the lists of entries stay out of InvariantsFile: `pinsOf` reads them.
const lists: object = Object.fromEntries(KINDS.flatMap((kind) => Object.entries(kind.lists)));
const olderLists: object = Object.fromEntries(
  KINDS.flatMap((kind) => Object.entries(kind.olderLists ?? {})).sort(([a], [b]) =>
    a < b ? -1 : 1,
  ),
);

/** What a pins file declares. An override in skillpin.yaml takes the same. */
export const skillFields = {
  ...lists,
  budget: described("Limits on the size of SKILL.md.", budget),
  rules: ruleLevels,
  ...olderLists,
};

const listsWithoutFolder: object = Object.fromEntries(
  KINDS.filter((kind) => kind.name !== "read").flatMap((kind) => Object.entries(kind.lists)),
);

/** Those of `skillFields` that need no skill folder. */
export const documentFields = {
  ...listsWithoutFolder,
  budget: described("Limits on the size of each file.", budget),
  rules: ruleLevels,
};

export const invariantsShape = map(
  {
    $schema: described("Where an editor finds this schema. skillpin does not read it.", name),
    version,
    ...skillFields,
  },
  { nullable: true },
);

export type InvariantsFile = Value<typeof invariantsShape>;
export type Budget = Omit<Value<typeof budget>, "origin">;
