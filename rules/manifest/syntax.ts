/** Manifests that a host cannot read. */
import type { Report, Skill } from "../../src/engine/rule.js";
import type { Manifest } from "../../src/project/manifests.js";
import { orUnreadable, readText } from "../../src/project/reading.js";
import { UnreadableError } from "../../src/text/limits.js";
import { quote } from "../../src/text/messages.js";
import { Source } from "../../src/text/source.js";
import { parseYaml } from "../../src/text/yaml.js";

const SPACE = /[ \t\n]*/y;
const STRING = /"(?:[^"\\\0-\x1f]|\\["\\/bfnrt]|\\u[\da-fA-F]{4})*"/y;
const NUMBER_OR_WORD = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]?\d+)?|true|false|null/y;
const EMPTY = /\{[ \t\n]*\}|\[[ \t\n]*\]/y;

/** Where a text stops being JSON. `JSON.parse` gives no position for many faults. */
function endOfJson(text: string): number {
  let at = 0;
  function skip(pattern: RegExp): boolean {
    pattern.lastIndex = at;
    const isThere = pattern.test(text);
    if (isThere) at = pattern.lastIndex;
    return isThere;
  }
  const take = (pattern: RegExp): boolean => skip(SPACE) && skip(pattern);
  const open: string[] = [];
  for (;;) {
    if (open.at(-1) === "{" && !(take(STRING) && take(/:/y))) return at;
    if (![STRING, NUMBER_OR_WORD, EMPTY].some(take)) {
      if (!take(/[{[]/y)) return at;
      open.push(text.charAt(at - 1));
      continue;
    }
    while (open.length > 0 && take(open.at(-1) === "{" ? /\}/y : /\]/y)) open.pop();
    if (!take(/,/y) || open.length === 0) return at;
  }
}

const about = "does not parse";

const unreadable = (source: Source, error: UnreadableError): Report => ({
  at: source.at(source.line(1)),
  about,
  message: `This manifest cannot be checked: ${error.message}.`,
  help: error.help,
});

export function jsonFault({ source, error }: Manifest): Report {
  if (error instanceof UnreadableError) return unreadable(source, error);
  const { text } = source;
  if (text.trim() === "")
    return {
      at: source.at(source.line(1)),
      about,
      message: "This manifest is empty, so no host can load it.",
      help: "Fill it in, or delete it.",
    };
  const end = endOfJson(text);
  const before = text.slice(0, end).trimEnd();
  const rest = text.slice(end, source.lineAt(end).end);
  const isSpareComma = before.endsWith(",") && /^[\]}]/.test(rest);
  const start = isSpareComma || rest === "" ? Math.max(before.length - 1, 0) : end;
  const cause = rest === "" ? "it ends too soon" : `it cannot go on with ${quote(rest, 40)}`;
  return {
    at: source.at({ start, end: source.lineAt(start).end }),
    about,
    message: `This manifest is not valid JSON, so no host can load it: ${isSpareComma ? "a comma follows the last item" : cause}.`,
    help: isSpareComma
      ? "Remove the comma."
      : "Look here and just before for a missing comma, quote or bracket. JSON has no comments.",
  };
}

const OPENAI_FILE = "agents/openai.yaml";

export function openaiFault(skill: Skill): Report | undefined {
  if (!skill.paths.includes(OPENAI_FILE)) return undefined;
  const { project, folder } = skill;
  const path = skill.pathOf(OPENAI_FILE);
  const text = orUnreadable(() => readText(project.files, path, project.rootsWith(folder)));
  if (text instanceof UnreadableError) return unreadable(new Source(path, ""), text);
  const source = new Source(path, text);
  const [error] = parseYaml(source.text, "core").errors;
  if (!error) return undefined;
  const last = Math.max(source.text.trimEnd().length - 1, 0);
  return {
    at: source.at(source.lineAt(Math.min(error.start, last))),
    about,
    message: `This is not valid YAML, so Codex loads the skill without its interface, policy and dependencies: ${error.message}.`,
    help: "Mend the YAML. A value that holds `: ` needs quotes.",
  };
}
