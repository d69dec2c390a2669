/** The format of invariants.yaml. invariants.schema.json is generated from it. */
import { isMap, isSeq } from "yaml";
import { ALWAYS_ON, RULE_IDS } from "../config/rule-ids.js";
import { choice, flag, integer, name, needsQuotes, path, text } from "../config/scalars.js";
import {
  described,
  dictionary,
  either,
  list,
  map,
  mapped,
  needing,
  oneOrMore,
  refined,
  type Fields,
  type MapOf,
  type Shape,
  type Value,
} from "../config/shape.js";
import { nearest } from "../text/messages.js";
import { compilePattern } from "./needle.js";

const skillPath = refined(path, (value) =>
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

const common = {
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
    list(text, { min: 2, max: 2 }),
  ),
  in: described(
    "The part of the file. A requirement defaults to `body`, and a ban to `file`.",
    choice("file", "body", "prose", "code", "frontmatter", "description"),
  ),
};

const each = { each: described("Every matched file and section must hold by itself.", flag) };

const position = {
  within_bytes: described("A match must end by this byte of its file.", integer(1)),
  before_cut: described(
    "A match must end before the earliest cut among the configured hosts. For SKILL.md only.",
    flag,
  ),
};

const matching = {
  ignore_case: described("Ignore letter case.", flag),
  dot_all: described("Let `.` in a pattern match line breaks.", flag),
  raw: described("Match the source exactly as it is, comments and line breaks included.", flag),
};

const needle = {
  phrase: described("A case-sensitive substring. Any run of white space matches any other.", text),
  pattern: described("A JavaScript regular expression, with the `m` flag.", pattern),
  any_of: described("Phrases, any one of which counts.", list(text, { min: 1 })),
  ...matching,
};

const range = refined(
  map({
    min: described("The fewest matches. The default is 1.", integer(0)),
    max: described("The most matches.", integer(0)),
  }),
  ({ min, max }) =>
    min === undefined && max === undefined
      ? "needs `min` or `max`."
      : (min ?? 0) > (max ?? Infinity)
        ? "`min` is more than `max`."
        : undefined,
  { minProperties: 1 },
);
const count = either(
  isMap,
  mapped(range, ({ min, max = Infinity }) => ({ min: min ?? Math.min(1, max), max })),
  mapped(integer(0), (exactly) => ({ min: exactly, max: exactly })),
);

/** An entry that may be written as the bare value of its main key. It needs that key, unless `needs` says otherwise. */
function entry<F extends Fields>(
  fields: F,
  main: keyof F & string,
  ...needs: string[][]
): Shape<MapOf<F>> {
  const groups = needs.length > 0 ? needs.filter((group) => group.length > 0) : [[main]];
  const full = groups.length > 0 ? needing(map(fields), ...groups) : map(fields);
  const bare = mapped(fields[main]!, (value, origin) => ({ [main]: value, origin }) as MapOf<F>);
  const guarded: Shape<MapOf<F>> = {
    schema: full.schema,
    read(node, reader, at) {
      const [only, ...others] = isMap(node) ? reader.pairs(node) : [];
      const isProse =
        only &&
        others.length === 0 &&
        !Object.hasOwn(fields, only.name) &&
        !nearest(only.name, [main, ...needs.flat()]);
      return isProse ? needsQuotes(node, reader, at) : full.read(node, reader, at);
    },
  };
  return either(isMap, guarded, bare);
}

const ONE_NEEDLE = ["phrase", "pattern", "any_of"];

const requiredPhrase = entry(
  {
    ...needle,
    ...common,
    ...each,
    ...position,
    count: described("How many matches there must be: a number, or `{ min, max }`.", count),
    whole_sentence: described(
      "The match must be a whole sentence, closing punctuation aside.",
      flag,
    ),
  },
  "phrase",
  ONE_NEEDLE,
);

const forbiddenPhrase = entry({ ...needle, ...common }, "phrase", ONE_NEEDLE);

const term = refined(text, (value) =>
  /[^\s*_`]/.test(value) ? undefined : "holds only markup, which terms ignore.",
);
const anyTerm = needing(
  map({ any_of: described("Terms, any one of which counts.", list(term, { min: 1 })) }),
  ["any_of"],
);
/** Every inner list needs one of its terms. */
const terms = oneOrMore(
  either(
    isMap,
    mapped(anyTerm, (value) => value.any_of!),
    mapped(term, (value) => [value]),
  ),
);

const condition = needing(
  map({
    when: described(
      "The circumstance: a term, `{ any_of }`, or a list of those, all of which are needed.",
      terms,
    ),
    then: described("The action, which must not be negated.", terms),
    never: described("The action, which must be negated.", terms),
    qualifier: described("More words that the rule must keep, such as its timing.", terms),
    unit: described(
      "Where the qualifier may be: in the rule's sentence (the default) or anywhere in its paragraph.",
      choice("sentence", "paragraph"),
    ),
    ...common,
    ...each,
    ...position,
  }),
  ["when"],
  ["then", "never"],
);

const requiredSection = entry({ ...common, ...position }, "section");

const orderItems = list(
  entry(
    { phrase: needle.phrase, pattern: needle.pattern, section: common.section, ...matching },
    "phrase",
    ["phrase", "pattern", "section"],
  ),
  { min: 2 },
);
const orderMap = map({
  items: described(
    "Phrases, `{ pattern }` or `{ section }`, in the order of their first occurrences.",
    orderItems,
  ),
  ...common,
});
const order = either(
  isSeq,
  mapped(orderItems, (items, origin): Value<typeof orderMap> => ({ items, origin })),
  needing(orderMap, ["items"]),
);

const requiredRead = entry(
  {
    reference: described("The file that the model must be told to read.", skillPath),
    qualifier: described("Words that the instruction must hold, such as `before`.", terms),
    ...common,
  },
  "reference",
);

const validationProse = entry(
  {
    tools: described("Names to add to the built-in mechanisms.", list(name)),
    allow: described("Names to take off the built-in mechanisms.", list(name)),
    ...common,
  },
  "section",
  [],
);

const notation = needing(
  map({
    forbid: described(
      "The forms that the scope must not use.",
      oneOrMore(choice("code_fences", "fields", "deferrals")),
    ),
    ...common,
  }),
  ["forbid"],
);

const sharedBlock = entry(
  { name: described("A block that skillpin.yaml names under `shared_blocks`.", name), ...common },
  "name",
);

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

export const ruleLevels = described(
  "A level for each rule: error, warning or off.",
  refined(
    dictionary(choice("error", "warning", "off"), RULE_IDS),
    (levels) =>
      ALWAYS_ON.filter((id) => levels.get(id)?.value === "off").map(
        (id) => `\`${id}\` cannot be turned off.`,
      )[0],
    {
      properties: Object.fromEntries(
        ALWAYS_ON.map((id) => [
          id,
          { description: "This rule cannot be turned off.", enum: ["error", "warning"] },
        ]),
      ),
    },
  ),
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

export const invariantsShape = map(
  {
    $schema: described("Where an editor finds this schema. skillpin does not read it.", name),
    version,
    required_phrases: described("Phrases and patterns that must be present.", list(requiredPhrase)),
    required_conditions: described(
      "Rules that may be reworded, but not dropped or inverted.",
      list(condition),
    ),
    forbidden_phrases: described(
      "Phrases and patterns that must be absent.",
      list(forbiddenPhrase),
    ),
    required_sections: described("Headings that must be present.", list(requiredSection)),
    order: described("Things that must come in a given order.", list(order)),
    required_reads: described(
      "References that the model must be told to read, at the point of use.",
      list(requiredRead),
    ),
    validation_prose: described(
      "Scopes that must state conditions and prescribe no tool.",
      list(validationProse),
    ),
    notation: described("Forms that a scope must not use.", list(notation)),
    shared_blocks: described(
      "Shared blocks that this skill must hold a copy of.",
      list(sharedBlock),
    ),
    budget: described("Limits on the size of SKILL.md.", budget),
    rules: ruleLevels,
    required_h2_sections: described(
      "As `required_sections`, at depth 2 only. For files written for an earlier linter.",
      list(requiredSection),
    ),
    required_tool_refs: described(
      "As `required_phrases`. For files written for an earlier linter.",
      list(requiredPhrase),
    ),
  },
  { nullable: true },
);

export type InvariantsFile = Value<typeof invariantsShape>;
export type Budget = Omit<Value<typeof budget>, "origin">;
export type Terms = Value<typeof terms>;

export type PhrasePin = Value<typeof requiredPhrase> & { readonly kind: "phrase" };
export type BanPin = Value<typeof forbiddenPhrase> & { readonly kind: "ban" };
export type ConditionPin = Value<typeof condition> & { readonly kind: "condition" };
export type SectionPin = Value<typeof requiredSection> & {
  readonly kind: "section";
  readonly depth?: number;
};
export type OrderPin = Value<typeof order> & { readonly kind: "order" };
export type ReadPin = Value<typeof requiredRead> & { readonly kind: "read" };
export type ProsePin = Value<typeof validationProse> & { readonly kind: "prose" };
export type NotationPin = Value<typeof notation> & { readonly kind: "notation" };
export type BlockPin = Value<typeof sharedBlock> & { readonly kind: "block" };
export type Pin =
  | PhrasePin
  | BanPin
  | ConditionPin
  | SectionPin
  | OrderPin
  | ReadPin
  | ProsePin
  | NotationPin
  | BlockPin;
