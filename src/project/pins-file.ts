/** Finds and loads a skill's own pins file. */
import { basename, join } from "#path";
import { readYaml } from "../config/read.js";
import { isLower, PIN_RULES, type RuleId } from "../config/rule-ids.js";
import type { Problem } from "../config/reader.js";
import { child, relativePath, type Files } from "../files/files.js";
import { faultsOf, pinsOf } from "../pins/load.js";
import { invariantsShape, type InvariantsFile, type Pin } from "../pins/schema.js";
import { UnreadableError } from "../text/limits.js";
import { listOf } from "../text/messages.js";
import { anyOf, sequence } from "../text/regex.js";
import { Source } from "../text/source.js";
import type { Inherited } from "./overrides.js";
import type { Project } from "./project.js";
import { orUnreadable, readText, textOrNone } from "./reading.js";

export interface PinsFile {
  readonly source: Source;
  /** Undefined when the file is unreadable or has problems. None of its pins is then run. */
  readonly value?: InvariantsFile;
  readonly pins: readonly Pin[];
  readonly problems: readonly Problem[];
  readonly unreadable?: UnreadableError;
}

export const PINS_NAME = "invariants.yaml";

const isRightName = (name: string): boolean => name === PINS_NAME || name === "invariants.yml";

/** The right names, and the slips that would leave pins unread. */
export const isPinsName = (name: string): boolean =>
  /^[._]?invari[ae]nts?(?:\.ya?ml){1,2}(?:\.txt)?$|^invariants\.json$/i.test(name);

const PIN_LIST = anyOf(
  /required_(?:phrases|conditions|sections|reads|h2_sections|tool_refs)/,
  /forbidden_phrases|validation_prose|shared_blocks/,
);

/** Other tools also write `budget`, `notation` and `order`, so these count only in skillpin's form. */
const SIGNS_OF_PINS = [
  sequence([/\b/, PIN_LIST, /"?\s*:/]), // required_phrases:
  /\bbudget"?:[^]{0,120}\bmax_(?:bytes|tokens)/, // budget: { max_bytes
  /\bnotation"?:[^]{0,200}\bforbid\b/, // notation: [{ forbid
  /^order:\s+- +(?:\[|- |\{? *items:)/m, // order:, then - [a, b]
  /^order: *\[\s*\[/m, // order: [[a, b]]
];

export function looksLikePins(files: Files, path: string, roots: readonly string[]): boolean {
  const text = textOrNone(files, path, roots, true);
  return text !== undefined && SIGNS_OF_PINS.some((sign) => sign.test(text));
}

/** A file that may hold a skill's pins. `wanted` is the right name for one that is misnamed. */
interface Candidate {
  readonly path: string;
  readonly wanted?: string;
}

function candidates(project: Project, folder: string, roots: readonly string[]): Candidate[] {
  const { files, pinsFolder } = project;
  const beside = files
    .list(folder)
    .filter(
      ({ name, kind }) =>
        kind !== "folder" &&
        isPinsName(name) &&
        (!name.endsWith(".json") || looksLikePins(files, join(folder, name), roots)),
    )
    .map(({ name }) => ({
      path: child(folder, name),
      wanted: isRightName(name) ? undefined : PINS_NAME,
    }));
  const apart =
    pinsFolder === undefined
      ? []
      : [".yaml", ".yml"].map((ending) => join(pinsFolder, basename(folder) + ending));
  return [
    ...beside,
    ...apart.filter((path) => files.kind(path) !== undefined).map((path) => ({ path })),
  ];
}

const chosenOf = (found: readonly Candidate[]): Candidate | undefined =>
  found.find(({ wanted }) => wanted !== undefined) ?? found.at(-1);

/** Where a skill's pins are, without reading them. */
export const pinsPathOf = (
  project: Project,
  folder: string,
  roots: readonly string[],
): string | undefined => chosenOf(candidates(project, folder, roots))?.path;

/** A skill's `rules` may not undo the pins that it declares, nor what its project demands. */
function loweredRules(value: InvariantsFile, project: Project, inherited: Inherited): Problem[] {
  const guarded: RuleId[] = [
    ...PIN_RULES,
    "policy",
    ...(project.config.policy?.max_bytes === undefined ? [] : (["byte-budget"] as const)),
  ];
  return guarded.flatMap((rule) => {
    const own = value.rules?.get(rule);
    if (!own || !isLower(own.value, inherited.level(rule) ?? "error")) return [];
    const help =
      rule !== "identical-files" && (PIN_RULES as readonly string[]).includes(rule)
        ? "Give single entries `severity: warning`, or lower the rule in skillpin.yaml."
        : "Ask for an exception in skillpin.yaml.";
    return [{ at: own.at, message: `\`rules.${rule}\`: a skill cannot lower this rule.`, help }];
  });
}

function parsePinsFile(source: Source, project: Project, inherited: Inherited): PinsFile {
  const { value, problems } = readYaml(source, invariantsShape);
  const pins = pinsOf(value);
  if (value) problems.push(...faultsOf(pins, project), ...loweredRules(value, project, inherited));
  return problems.length > 0 ? { source, pins: [], problems } : { source, value, pins, problems };
}

export function loadPinsFile(
  project: Project,
  folder: string,
  roots: readonly string[],
  inherited: Inherited,
): PinsFile | undefined {
  const found = candidates(project, folder, roots);
  const chosen = chosenOf(found);
  if (!chosen) return undefined;
  const text = orUnreadable(() => readText(project.files, chosen.path, roots, true));
  const source = new Source(chosen.path, typeof text === "string" ? text : "");
  const invalid = (message: string, help: string): PinsFile => ({
    source,
    pins: [],
    problems: [{ at: source.at(source.line(1)), message, help }],
  });
  if (found.length > 1) {
    return invalid(
      `The skill has more than one pins file: ${listOf(found.map(({ path }) => relativePath(project.root, path)))}.`,
      "Merge them into one.",
    );
  }
  if (chosen.wanted !== undefined)
    return invalid(
      `\`${basename(chosen.path)}\` is misnamed, so its pins are not run.`,
      `Rename it to \`${chosen.wanted}\`.`,
    );
  if (text instanceof UnreadableError) return { source, pins: [], problems: [], unreadable: text };
  return parsePinsFile(source, project, inherited);
}
