/** The ways to mistype a pin's value that leave it valid. */
import { singleQuoted } from "../../src/config/scalars.js";
import { quote } from "../../src/text/messages.js";

/** A single value of an entry. */
export interface Written {
  /** What YAML made of it. */
  readonly value: string;
  /** Its text in the file. */
  readonly typed: string;
  readonly style: "plain" | "doubleQuoted" | "other";
  readonly isPattern: boolean;
  /** Whether its entry is a requirement that holds, which shows that odd text is meant. */
  readonly isMet: boolean;
}

interface Slip {
  readonly message: string;
  readonly help: string;
}

function joinedItem({ typed, style }: Written): Slip | undefined {
  const item = style === "plain" ? /\n[ \t]*(- .*)/.exec(typed)?.[1] : undefined;
  if (item === undefined) return undefined;
  return {
    message: `YAML joins ${quote(item, 60)} to the line above, so they are one value.`,
    help: "Line its `-` up with the one above. If they are one value, put it in quotes.",
  };
}

/** As in `/skip the tests/i`. A bare slash in the middle makes it a path. */
const REGEX_LITERAL = /^\/((?:\\.|\[[^\]]*\]|[^\\/[])+)\/([gimsu]*)$/;
/** What a folder's name would not hold: an anchor, `\b`, `\s`, or running words. */
const SIGN_OF_REGEX = /^\^|\$$|\\[bs]| [a-z]/;

function regexLiteral({ value, isPattern, isMet }: Written): Slip | undefined {
  const [, body, flags = ""] = REGEX_LITERAL.exec(value) ?? [];
  if (body === undefined || (isMet && !isPattern)) return undefined;
  const outsideClasses = body.replace(/\[[^\]]*\]/g, "_");
  if (!/^(?:g?im?|ig)$/.test(flags) && !SIGN_OF_REGEX.test(outsideClasses)) return undefined;
  const keys = [
    `pattern: ${singleQuoted(body)}`,
    ...(flags.includes("i") ? ["ignore_case: true"] : []),
    ...(flags.includes("s") ? ["dot_all: true"] : []),
  ];
  const entry = `\`{ ${keys.join(", ")} }\``;
  return isPattern
    ? {
        message: "This pattern is written between slashes, which it looks for as text.",
        help: `Write ${entry}. For a real slash, start with \`\\/\`.`,
      }
    : {
        message: "This looks like a regular expression, but it is matched as plain text.",
        help: `Write ${entry} where a pattern is allowed, or else the words alone.`,
      };
}

/** As in `jq\\b`, `\\s+` and `notes\\.md`, but not `src\\build`. */
const DOUBLED_ESCAPE = /\\\\(?:[bdswBDSW](?![\w-])|\.(?:[a-z]|$))/;
const DRIVE = /\b[A-Za-z]:\\\\/;

function doubledBackslashes({ value, style, isPattern }: Written): Slip | undefined {
  if (!isPattern || style === "doubleQuoted") return undefined;
  if (!DOUBLED_ESCAPE.test(value) || DRIVE.test(value)) return undefined;
  // An author who also wrote a single backslash knows the difference.
  if (value.replaceAll("\\\\", "").includes("\\")) return undefined;
  return {
    message: "Outside double quotes `\\\\` stays doubled, so this pattern looks for a backslash.",
    help: `Write ${singleQuoted(value.replaceAll("\\\\", "\\"))}.`,
  };
}

/** What stands for each POSIX class between square brackets. */
const POSIX_CLASSES: Readonly<Record<string, string>> = {
  alnum: "A-Za-z0-9",
  alpha: "A-Za-z",
  blank: " \\t",
  cntrl: "\\x00-\\x1f\\x7f",
  digit: "0-9",
  graph: "!-~",
  lower: "a-z",
  print: " -~",
  punct: "!-/:-@\\[-`{-~",
  space: "\\s",
  upper: "A-Z",
  word: "\\w",
  xdigit: "0-9A-Fa-f",
};
const POSIX_CLASS = new RegExp(`(?<!\\\\)\\[:(${Object.keys(POSIX_CLASSES).join("|")}):\\]`);

function posixClass({ value, isPattern }: Written): Slip | undefined {
  const name = isPattern ? POSIX_CLASS.exec(value)?.[1] : undefined;
  if (name === undefined) return undefined;
  return {
    message: `JavaScript has no POSIX classes, so \`[:${name}:]\` matches one of those characters.`,
    help: `Write \`[${POSIX_CLASSES[name]}]\` for \`[[:${name}:]]\`.`,
  };
}

const CURLY_QUOTED = /^(?:[“”]([^“”]+)[“”]|‘([^‘]+)’)$/;

function curlyQuotes({ value, style, isMet }: Written): Slip | undefined {
  const match = style === "plain" && !isMet ? CURLY_QUOTED.exec(value) : null;
  if (!match) return undefined;
  return {
    message: "YAML does not take curly quotes for quotes, so they are part of this value.",
    help: `Write ${singleQuoted(match[1] ?? match[2] ?? "")}. If they are meant, put straight quotes around them.`,
  };
}

const SLIPS = [joinedItem, curlyQuotes, regexLiteral, doubledBackslashes, posixClass];

export const slipsIn = (written: Written): Slip[] => SLIPS.flatMap((find) => find(written) ?? []);
