/** The format of skillpin.yaml. skillpin.schema.json is generated from it. */
import { isScalar } from "yaml";
import { ruleLevels } from "../config/rule-levels.js";
import { choice, flag, integer, name, path } from "../config/scalars.js";
import {
  described,
  dictionary,
  either,
  list,
  located,
  map,
  needing,
  oneOrMore,
  refined,
  type Value,
} from "../config/shape.js";
import { documentFields, invariantsShape, skillFields, version } from "../pins/schema.js";

const HOSTS = ["codex", "claude-code", "claude-api", "spec"] as const;
export type Host = (typeof HOSTS)[number];

const allowance = either(
  (node) => isScalar(node) && /^\D/.test(String(node.value)),
  choice("any"),
  integer(1),
);

const policy = map(
  {
    max_bytes: described(
      "The highest `budget.max_bytes` that a skill may declare. It also binds every skill, on the whole file with CRLF.",
      integer(1),
    ),
    max_listing_chars: described(
      "The most characters that the names and descriptions of all the skills may have together.",
      integer(1),
    ),
    require_invariants: described("Every skill must have a pins file.", flag),
    require_why: described("Every entry of a skill's pins file must have a `why`.", flag),
  },
  { nullable: true },
);

const projectGlob = refined(path, (value) =>
  /^!?(?:~\/|[A-Za-z]:\/)|(?:^|[/{,!])\.\.(?:[/},]|$)/.test(value)
    ? [`\`${value}\` leaves the project.`, "Give a path inside the folder that holds this file."]
    : undefined,
);

const globs = refined(oneOrMore(located(projectGlob)), (items) =>
  items.every(({ value }) => value.startsWith("!"))
    ? ["has only globs that start with `!`, so it names nothing.", 'Add one without, such as "*".']
    : undefined,
);

const override = needing(
  map({
    skills: described(
      "Globs of skills' folder names or, with a slash, of their paths from this file's folder. `!` leaves some out.",
      globs,
    ),
    ...skillFields,
  }),
  ["skills"],
);

const documentsEntry = needing(
  map({
    files: described("Paths or globs, from this file's folder. `!` leaves some out.", globs),
    ...documentFields,
  }),
  ["files"],
);

const identicalEntry = located(globs);

export type OverrideEntry = Value<typeof override>;
export type DocumentsEntry = Value<typeof documentsEntry>;
export type IdenticalEntry = Value<typeof identicalEntry>;

export const configShape = map(
  {
    $schema: described("Where an editor finds this schema. skillpin does not read it.", name),
    version,
    extends: described(
      "Files, or packages that have a skillpin.yaml, merged in order before this file. Lists add up, and for other keys the last wins.",
      oneOrMore(located(name)),
    ),
    plugins: described(
      "Files or packages that hold rules in code. They load only under `--allow-plugins`.",
      oneOrMore(located(name)),
    ),
    hosts: described(
      "The hosts that load these skills. The default is codex and claude-code, and then Codex's cut applies only to a skill of an Agent Plugin, and `skill-location` follows the host that the layout shows. Naming `codex` applies its cut to every skill. `claude-api` adds the rules for uploads to Claude, and `spec` the strict Agent Skills rules.",
      list(choice(...HOSTS)),
    ),
    exclude: described(
      "Globs, from this file's folder, of paths that are not linted.",
      list(located(path)),
    ),
    invariants_dir: described(
      "A folder that holds `<skill folder name>.yaml` for each skill, so that pins do not ship with it.",
      path,
    ),
    rules: ruleLevels,
    defaults: described(
      "Any keys of invariants.yaml, for every skill. Lists add up, and a skill's own `budget` keys win.",
      invariantsShape,
    ),
    overrides: described(
      "As `defaults`, for the skills that each entry names. A later entry's `budget` keys and `rules` win.",
      list(override),
    ),
    documents: described(
      "Pins on markdown that is no skill, such as AGENTS.md. Each file is checked by itself.",
      list(documentsEntry),
    ),
    identical: described(
      "Copies: the files, or the folders, that one entry names must be the same, line endings aside.",
      list(identicalEntry),
    ),
    over_budget: described(
      "A ratchet: skills that may be over their budget, each up to a number of bytes or `any`.",
      dictionary(allowance),
    ),
    policy: described(
      "What the project demands of every skill, whatever its own pins file says.",
      policy,
    ),
    shared_blocks: described(
      "For each shared block, the file that holds its source.",
      dictionary(path),
    ),
    chains: described(
      "Skills that are used in one conversation, and so share Claude Code's 25,000 tokens.",
      dictionary(oneOrMore(located(name))),
    ),
  },
  { nullable: true },
);

export type Config = Partial<Value<typeof configShape>>;
