/** Every way that a value fails, or loses text, for want of quotes. */
import { isScalar } from "yaml";
import type { Document } from "../../src/document/document.js";
import { shorten } from "../../src/text/messages.js";
import type { Span } from "../../src/text/span.js";
import { parseYaml, type YamlError } from "../../src/text/yaml.js";
import type { Entry } from "./entries.js";
import type { Fault } from "./fault.js";
import { KEY_TYPES, PROSE_KEYS } from "./keys.js";

const DROPPED = "so hosts drop the skill or load it with no description";

/** Line breaks stay: YAML folds them the same way inside quotes. */
function quoteFix(document: Document, span: Span): Fault["fix"] {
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
  if (
    /\n(?![ \t]|\n)|\n[ \t]+(?:["']?(?:[a-z][\w-]*|\w+[-_][\w-]+)["']?:(?:\s|$)|- |#)|\s#\s|^#.*\n|^[|>]|^(["'])[^]*\1$/.test(
      text,
    )
  )
    return false;
  return KEY_TYPES.get(key) === "text" || !/^[[{]/.test(text);
}

export function syntaxFault(document: Document, error: YamlError): Fault {
  const span = { start: error.start, end: Math.min(error.end, document.lineAt(error.start).end) };
  const fault = (cause: string, help: string): Fault => ({
    span,
    severity: "error",
    message: `The frontmatter is not valid YAML (${cause}), ${DROPPED}.`,
    help,
  });
  if (error.code === "DUPLICATE_KEY") return fault(error.message, "Keep one of the two.");
  if (error.code === "TAB_AS_INDENT")
    return fault("a tab is used for indentation", "Indent with spaces.");
  if (error.code === "BAD_DQ_ESCAPE")
    return fault(
      "in double quotes, a backslash starts an escape",
      "Use single quotes, or double the backslash.",
    );
  if (/^[\w-]+:[^\s/]/.test(document.slice(document.lineAt(error.start))))
    return fault("there is no space after the colon", "Write `key: value`.");
  const cause = error.message.replace(/^./, (first) => first.toLowerCase());
  return fault(
    cause,
    "Indent the later lines of a value, close every quote and bracket, and end the block with `---`.",
  );
}

function invalidValue(document: Document, entry: Entry, error: YamlError): Fault {
  let { key, written } = entry;
  const isBelow = document.position(written.start).line > document.position(entry.start).line;
  const nested =
    isBelow && KEY_TYPES.get(key) !== "text"
      ? /^([ \t]+(?:- )?([\w.-]+):[ \t]+)(\S.*?)\s*$/.exec(
          document.slice(document.lineAt(error.start)),
        )
      : null;
  if (nested) {
    const start = document.lineAt(error.start).start + nested[1]!.length;
    [key, written] = [nested[2]!, { start, end: start + nested[3]!.length }];
  }
  const text = document.slice(written);
  const indentAt = (offset: number): number =>
    document.slice(document.lineAt(offset)).search(/[^ ]|$/);
  const goesOn =
    nested !== null && indentAt(document.lineAt(written.end).end + 1) > nested[1]!.search(/[\w]/);
  const isStructure =
    isBelow && !nested && (KEY_TYPES.get(key) !== "text" || text.startsWith("- "));
  const cause =
    isStructure || /\n\S/.test(text) || error.code === "TAB_AS_INDENT"
      ? undefined
      : whyInvalid(text);
  if (!cause || (nested && parseYaml(`k: ${text}`, "core").errors.length === 0))
    return syntaxFault(document, error);
  const message = /^["']/.test(text)
    ? `\`${key}\` ${cause}.`
    : `\`${key}\` ${cause} and is not in quotes.`;
  return {
    span: written,
    severity: "error",
    message: `${message} That is not valid YAML, ${DROPPED}.`,
    help: /^(["'])[^]*\1$/.test(text)
      ? "Use the other kind of quotes around the value."
      : "Put the whole value in quotes.",
    fix: hasOneReading(key, text) && !goesOn ? quoteFix(document, written) : undefined,
  };
}

function lostText(document: Document, { key, written, value }: Entry): Fault | undefined {
  if (!value || KEY_TYPES.get(key) !== "text") return undefined;
  const text = document.slice(written);
  const isNeeded = key === "description" || key === "name";
  const fault = (what: string, isEmptied: boolean, isCertain = true): Fault => ({
    span: written,
    severity: isEmptied && isNeeded ? "error" : "warning",
    message: `\`${key}\` is not in quotes, so YAML ${what}.`,
    help: "Put the whole value in quotes.",
    fix: isCertain && hasOneReading(key, text) ? quoteFix(document, written) : undefined,
  });
  if (/^[[{]/.test(text) && (value.type === "list" || value.type === "map")) {
    const isHint = key === "argument-hint";
    return isHint || !/^\[.*[,"']|^\[\]|^\{\}/s.test(text)
      ? fault(
          `reads it as a ${value.type}, not as text`,
          true,
          document.text.slice(value.end, written.end).trim() === "",
        )
      : undefined;
  }
  if (value.type === "map" && /^\S+ [^:\n]*:\s/.test(text))
    return fault("reads it as a map because of its colon, not as text", true);
  if (!isScalar(value.node) || value.node.type !== "PLAIN") return undefined;
  const prefix = /^(?:!(?!!)\S*|&\S+)/.exec(text)?.[0];
  if (prefix && !document.slice(document.frontmatter!.yaml).includes(`*${prefix.slice(1)}`))
    return fault(`drops its leading \`${prefix}\``, value.text === "");
  const comment = /^\s*(#.*)/.exec(
    document.text.slice(Math.max(value.end, written.start), written.end),
  )?.[1];
  if (comment === undefined || !PROSE_KEYS.includes(key)) return undefined;
  const what = `takes \`${shorten(comment, 40)}\` for a comment and drops it`;
  if (/^#\S/.test(comment)) return fault(what, value.text === "");
  return value.text !== "" &&
    /[\w,]$/.test(value.text) &&
    /^# (?:[a-z\d])/.test(comment) &&
    /\b(?:the|a|an|by|of|with|or|and|issue|PR|ticket)$/i.test(value.text)
    ? fault(what, false, false)
    : undefined;
}

export function quotingFault(document: Document, entry: Entry): Fault | undefined {
  return entry.error ? invalidValue(document, entry, entry.error) : lostText(document, entry);
}
