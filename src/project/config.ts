/** The format of skillpin.yaml. skillpin.schema.json is generated from it. */
import { isScalar } from "yaml";
import { choice, flag, integer, name, path } from "../config/scalars.js";
import {
  described,
  dictionary,
  either,
  list,
  located,
  map,
  oneOrMore,
  type Value,
} from "../config/shape.js";
import { invariantsShape, ruleLevels, version } from "../pins/schema.js";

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

export const configShape = map(
  {
    $schema: described("Where an editor finds this schema. skillpin does not read it.", name),
    version,
    hosts: described(
      "The hosts that load these skills. The default is codex and claude-code, and then the size warnings and `skill-location` follow the host that the layout shows. `claude-api` adds the rules for uploads to Claude, and `spec` the strict Agent Skills rules.",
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
