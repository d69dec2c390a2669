/** Every way that a value fails, or loses text, for want of quotes. */
import { isScalar } from "yaml";
import type { Document, Report } from "../../src/engine/rule.js";
import { stopsMidPhrase } from "./unfinished.js";
import { shorten } from "../../src/text/messages.js";
import { anyOf, sequence } from "../../src/text/regex.js";
import type { Span } from "../../src/text/span.js";
import { parseYaml, type YamlError } from "../../src/text/yaml.js";
import type { Entry } from "../../src/document/metadata.js";
import type { Fault, Loader } from "./fault.js";
import { KEY_TYPES, PROSE_KEYS } from "./keys.js";

const DROPPED = "so Codex skips the skill and Claude Code loads it with no metadata";
/** The starts of a one-line value that Codex repairs, besides a colon in it. */
const REPAIRED_START = /^[[{@`]/;

/** A later line that is not indented. */
const UNINDENTED_LINE = /\n(?![ \t]|\n)/;
/** A later line such as `  model: x`, `  - item` or `  # note`. */
const NESTED_LINE = /\n[ \t]+(?:["']?(?:[a-z][\w-]*|\w+[-_][\w-]+)["']?:(?:\s|$)|- |#)/;
/** `Sorts. # note` */
const COMMENT = /\s#\s|^#.*\n/;
const BLOCK_SCALAR = /^[|>]/;
/** `"Say "hi""` */
const IN_QUOTES = /^(["'])[^]*\1$/;
const AMBIGUOUS = sequence([anyOf(UNINDENTED_LINE, NESTED_LINE, COMMENT, BLOCK_SCALAR, IN_QUOTES)]);

/** Line breaks stay: YAML folds them the same way inside quotes. */
function quoteFix(document: Document, span: Span): Report["fix"] {
  const [start, end] = [document.savedOffset(span.start), document.savedOffset(span.end)];
  const saved = document.saved.slice(start, end);
  return {
    title: "Put the value in quotes",
    start,
    end,
    text: /["\\]/.test(saved) ? `'${saved.replaceAll("'", "''")}'` : `"${saved}"`,
  };
}

function whyInvalid(text: string): string | undefined {
  if (/^[*`@%,&!\][{}]|^[-?:] |^[|>][-+\d]*[^\s\d+-]|^[|>][-+]? +[^\s#]/.test(text))
    return `starts with \`${text[0]}\``;
  if (/^(["']).*?\1[ \t]*[^\s#]/.test(text))
    return "starts with a quotation mark that closes before its end";
  if (/^["'|>]/.test(text)) return undefined;
  return /:\s/.test(text) ? "holds `: `" : text.endsWith(":") ? "ends in `:`" : undefined;
}

/** Quotes are the one right answer unless the lines may be keys at the wrong indentation, or a list or string gone wrong. */
function hasOneReading(key: string, text: string): boolean {
  if (AMBIGUOUS.test(text)) return false;
  return KEY_TYPES.get(key) === "text" || !/^[[{]/.test(text);
}

export function syntaxReport(document: Document, error: YamlError): Fault {
  const span = { start: error.start, end: Math.min(error.end, document.lineAt(error.start).end) };
  const report = (cause: string, help: string): Report => ({
    at: document.at(span),
    severity: "error",
    about: document.slice(document.lineAt(error.start)),
    message: `The frontmatter is not valid YAML (${cause}), ${DROPPED}.`,
    help,
  });
  if (error.code === "DUPLICATE_KEY") {
    // Codex minds only the keys that it reads.
    const isSkipped = /^["']?(?:name|description|metadata)["']?\s*:/.test(
      document.slice(document.lineAt(error.start)),
    );
    const effect = isSkipped ? "Codex skips the skill, and Claude Code keeps" : "Claude Code keeps";
    return {
      ...report(error.message, "Keep one of the two."),
      harms: isSkipped ? ["codex", "claude-api", "spec"] : ["claude-api", "spec"],
      message: `The frontmatter is not valid YAML (${error.message}). ${effect} only the last value.`,
    };
  }
  if (error.code === "TAB_AS_INDENT")
    return report("a tab is used for indentation", "Indent with spaces.");
  if (error.code === "BAD_DQ_ESCAPE")
    return report(
      "in double quotes, a backslash starts an escape",
      "Use single quotes, or double the backslash.",
    );
  if (/^[\w-]+:[^\s/]/.test(document.slice(document.lineAt(error.start))))
    return report("there is no space after the colon", "Write `key: value`.");
  const cause = error.message.replace(/^./, (first) => first.toLowerCase());
  return report(
    cause,
    "Indent the later lines of a value, close every quote and bracket, and end the block with `---`.",
  );
}

interface NestedValue {
  readonly key: string;
  readonly written: Span;
  /** Whether the next line is indented under this one. */
  readonly goesOn: boolean;
}

/** The value on an indented `key: value` line. */
function nestedValueOn(document: Document, line: Span): NestedValue | undefined {
  const [, lead, key, value] =
    /^([ \t]+(?:- )?([\w.-]+):[ \t]+)(\S.*?)\s*$/.exec(document.slice(line)) ?? [];
  if (!lead || !key || !value) return undefined;
  const start = line.start + lead.length;
  const nextIndent = document.slice(document.lineAt(line.end + 1)).search(/[^ ]|$/);
  return {
    key,
    written: { start, end: start + value.length },
    goesOn: nextIndent > lead.search(/\w/),
  };
}

/** What the hosts make of a value that needs quotes. */
function effectOf(text: string, isTopLevel: boolean): { harms: Loader[]; effect: string } {
  const strict = "but the Agent Skills validator and other strict parsers reject it";
  if (text.includes("\n"))
    return {
      harms: ["codex", "claude-code"],
      effect: `${DROPPED}: they repair only a value on one line`,
    };
  if (/^[\p{L}\p{N}].*:\s/u.test(text))
    return { harms: [], effect: `which Codex, Claude Code and Gemini CLI forgive, ${strict}` };
  if (!REPAIRED_START.test(text) && !/:\s/.test(text))
    return /^["']/.test(text)
      ? { harms: ["codex", "claude-code"], effect: DROPPED }
      : { harms: ["codex"], effect: "so Codex skips the skill" };
  if (isTopLevel) return { harms: [], effect: `which Codex and Claude Code forgive, ${strict}` };
  return {
    harms: ["claude-code"],
    effect: "and though Codex repairs it, Claude Code may load the skill with no metadata",
  };
}

function invalidValue(document: Document, entry: Entry, error: YamlError): Fault {
  const isBelow = document.position(entry.written.start).line > document.position(entry.start).line;
  const mayNest = isBelow && KEY_TYPES.get(entry.key) !== "text";
  const nested = mayNest ? nestedValueOn(document, document.lineAt(error.start)) : undefined;
  const { key, written } = nested ?? entry;
  const text = document.slice(written);
  const isStructure =
    isBelow && !nested && (KEY_TYPES.get(key) !== "text" || text.startsWith("- "));
  const cause =
    isStructure || /\n\S/.test(text) || error.code === "TAB_AS_INDENT"
      ? undefined
      : whyInvalid(text);
  if (!cause || (nested && parseYaml(`k: ${text}`, "core").errors.length === 0))
    return syntaxReport(document, error);
  const message = /^["']/.test(text)
    ? `\`${key}\` ${cause}.`
    : `\`${key}\` ${cause} and is not in quotes.`;
  const whole = nested?.goesOn ? `${text}\n` : text;
  const { harms, effect } = effectOf(whole, !nested);
  return {
    at: document.at(written),
    harms: harms.length > 0 ? [...harms, "claude-api", "spec"] : ["spec"],
    message: `${message} That is not valid YAML, ${effect}.`,
    help: IN_QUOTES.test(text)
      ? "Use the other kind of quotes around the value."
      : "Put the whole value in quotes.",
    fix: hasOneReading(key, text) && !nested?.goesOn ? quoteFix(document, written) : undefined,
  };
}

function lostText(
  document: Document,
  { key, written, value }: Entry,
  yaml: Span,
): Report | undefined {
  if (!value || KEY_TYPES.get(key) !== "text") return undefined;
  const text = document.slice(written);
  const isNeeded = key === "description" || key === "name";
  const report = (what: string, isEmptied: boolean, isCertain = true): Report => ({
    at: document.at(written),
    severity: isEmptied && isNeeded ? "error" : "warning",
    about: `${key}: ${document.slice(written)}`,
    message: `\`${key}\` is not in quotes, so YAML ${what}.`,
    help: "Put the whole value in quotes.",
    fix: isCertain && hasOneReading(key, text) ? quoteFix(document, written) : undefined,
  });
  if (/^[[{]/.test(text) && (value.type === "list" || value.type === "map")) {
    const isHint = key === "argument-hint";
    return isHint || !/^\[.*[,"']|^\[\]|^\{\}/s.test(text)
      ? report(
          `reads it as a ${value.type}, not as text`,
          true,
          document.text.slice(value.end, written.end).trim() === "",
        )
      : undefined;
  }
  if (value.type === "map" && /^\S+ [^:\n]*:\s/.test(text))
    return report("reads it as a map because of its colon, not as text", true);
  if (!isScalar(value.node) || value.node.type !== "PLAIN") return undefined;
  const prefix = /^(?:!(?!!)\S*|&\S+)/.exec(text)?.[0];
  if (prefix && !document.slice(yaml).includes(`*${prefix.slice(1)}`))
    return report(`drops its leading \`${prefix}\``, value.text === "");
  const comment = /^\s*(#.*)/.exec(
    document.text.slice(Math.max(value.end, written.start), written.end),
  )?.[1];
  if (comment === undefined || !PROSE_KEYS.includes(key)) return undefined;
  const what = `takes \`${shorten(comment, 40)}\` for a comment and drops it`;
  if (/^#\S/.test(comment)) return report(what, value.text === "");
  const isRestOfSentence = /^# [a-z\d]/.test(comment) && stopsMidPhrase(value.text);
  return isRestOfSentence ? report(what, false, false) : undefined;
}

/** @param yaml All of the frontmatter's YAML. */
export function checkQuoting(document: Document, entry: Entry, yaml: Span): Fault | undefined {
  if (entry.error) return invalidValue(document, entry, entry.error);
  return lostText(document, entry, yaml);
}
