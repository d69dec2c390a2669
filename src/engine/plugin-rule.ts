/** Holds a plugin to the contract, since no compiler has, and makes rules of it that the engine can run. */
import type { Node } from "mdast";
import { NAME_OF_PLUGIN } from "../config/rule-ids.js";
import type { Document } from "../document/document.js";
import { Passage } from "../passages/passage.js";
import type { Subject } from "../project/subject.js";
import type { Location } from "../text/source.js";
import type { Span } from "../text/span.js";
import { holds } from "./check.js";
import type { PlainRule, Plugin, RuleContext, RuleReport } from "./contract.js";
import type { Context, Rule } from "./rule.js";

const HOOKS = ["checkFile", "checkSkill"] as const;
const NAME_FORM = "lowercase letters, digits and hyphens";
const NOT_ASYNC = "a hook must report before it returns, so it cannot be async or a generator";

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null;
const isText = (value: unknown): value is string => typeof value === "string" && /\S/.test(value);
const isName = (value: unknown): boolean => isText(value) && NAME_OF_PLUGIN.test(value);
const isExample = (value: unknown): boolean =>
  isObject(value) && Object.values(value).every((text) => typeof text === "string");

/** What keeps a value from being a rule, as the rest of a sentence about it. */
export function faultOfRule(rule: unknown): string | undefined {
  if (!isObject(rule)) return "is not an object";
  if (!isName(rule.id)) return `needs an \`id\` of ${NAME_FORM}`;
  if (!isText(rule.summary)) return "needs a `summary`";
  if (rule.severity !== "error" && rule.severity !== "warning")
    return 'needs a `severity` of "error" or "warning"';
  for (const key of ["description", "remedy"])
    if (typeof (rule[key] ?? "") !== "string") return `has a \`${key}\` that is not text`;
  for (const key of ["failing", "passing"])
    if (rule[key] !== undefined && !isExample(rule[key]))
      return `has a \`${key}\` that is not a map of paths to text`;
  const hooks = HOOKS.filter((name) => rule[name] !== undefined);
  for (const name of hooks) {
    const hook = rule[name];
    if (typeof hook !== "function") return `has a \`${name}\` that is not a function`;
    if (Symbol.toStringTag in hook) return `has a \`${name}\` that cannot be used: ${NOT_ASYNC}`;
  }
  return hooks.length > 0 ? undefined : "needs `checkFile` or `checkSkill`";
}

/** What keeps a file's default export from being a plugin. */
export function faultOfPlugin(plugin: unknown): string | undefined {
  if (!isObject(plugin)) return "its default export must be an object with `name` and `rules`";
  if (!isName(plugin.name)) return `it needs a \`name\` of ${NAME_FORM}`;
  if (!Array.isArray(plugin.rules)) return "it needs `rules`, as a list";
  const ids = new Set<string>();
  for (const [index, rule] of (plugin as unknown as Plugin).rules.entries()) {
    const fault = faultOfRule(rule);
    if (fault) return `${isName(rule?.id) ? `\`${rule.id}\`` : `\`rules[${index}]\``} ${fault}`;
    if (ids.has(rule.id)) return `two of its rules have the id \`${rule.id}\``;
    ids.add(rule.id);
  }
  return undefined;
}

/** @param files Those that the hook was given. A span is of the first. */
function placeOf(at: unknown, files: readonly Document[]): Location {
  let file = files[0];
  let span = at as Partial<Span> | undefined;
  if (at instanceof Passage) file = files.find((each) => each === at.document);
  else if (isObject(at) && "type" in at) {
    const node = at as unknown as Node;
    if (files.length > 1) file = files.find(({ tree }) => holds(tree, node)) ?? file;
    span = { start: node.position?.start.offset, end: node.position?.end.offset };
  }
  const { start = NaN, end = NaN } = span ?? {};
  if (!Number.isInteger(start) || !Number.isInteger(end))
    throw new Error("a report's `at` must be a node with a position, a passage or { start, end }");
  if (!file || start < 0 || end < start || end > file.text.length)
    throw new Error(`a report is outside the file, at offsets ${start} to ${end}`);
  return file.at({ start, end });
}

function reporter(context: Context, files: readonly Document[]): RuleContext["report"] {
  return (report) => {
    const { at, message, help, about }: Partial<RuleReport> = report ?? {};
    if (!isText(message)) throw new Error("a report has no `message`");
    if (typeof (help ?? "") !== "string" || typeof (about ?? "") !== "string")
      throw new Error("a report's `help` and `about` must be text");
    const said = { message, help: help ?? "", ...(typeof about === "string" && { about }) };
    context.report(at === undefined ? said : { ...said, at: placeOf(at, files) });
  };
}

/**
 * Only what the contract names is passed on, in either direction.
 * @param whereThrown Gives the place in the plugin's code that an error comes from.
 */
export function pluginRule(
  rule: PlainRule,
  id: string,
  whereThrown: (error: Error) => string,
  defaultOptions: RuleContext["options"] = {},
): Rule {
  function call(
    hook: (context: RuleContext) => unknown,
    context: Context,
    subject: Subject,
    files: readonly Document[],
  ): void {
    // A rule that changes its options must not change them for the next file.
    const options = structuredClone(subject.options(id)) ?? defaultOptions;
    try {
      const result = hook({ options, report: reporter(context, files) });
      if (!(result instanceof Promise)) return;
      // Its rejection would end the process.
      result.catch(() => undefined);
      throw new Error(NOT_ASYNC);
    } catch (thrown) {
      const error = thrown instanceof Error ? thrown : new Error(String(thrown));
      throw new Error(`${error.message} (${whereThrown(error)})`, { cause: thrown });
    }
  }
  const { severity, summary, description, remedy, failing, passing } = rule;
  const checkFile: Rule["checkFile"] = (file, context) =>
    call((own) => rule.checkFile?.(file, own), context, file.subject, [file.document]);
  const checkSkill: Rule["checkSkill"] = (skill, context) => {
    // `unreadable-file` reports the skill, whose empty frontmatter would only mislead a rule.
    if (!skill.main) return;
    call((own) => rule.checkSkill?.(skill, own), context, skill.subject, skill.subject.documents);
  };
  const hooks = {
    checkFile: rule.checkFile && checkFile,
    checkSkill: rule.checkSkill && checkSkill,
  };
  return { id, severity, summary, description, remedy, failing, passing, ...hooks };
}
