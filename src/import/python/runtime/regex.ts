/** Python's regular expressions, written for JavaScript. What has no equal there is refused. */
/** The values of the flags in Python's `re`. */
export const FLAGS = { i: 2, m: 8, s: 16, u: 32, x: 64, a: 256 } as const;

export type Converted =
  { readonly source: string; readonly flags: string } | { readonly refused: string };

const INLINE_FLAGS = /^\(\?([aimsux]+)\)/;
const HEX = String.raw`x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}`;
const OCTAL = "0[0-7]{0,2}";
const BACKREFERENCE = String.raw`\d+`;
const ESCAPE = String.raw`\\(?:${HEX}|${OCTAL}|${BACKREFERENCE}|[^])`;
/** A `]` that comes first is a member, as in `[]a]`. */
const CLASS = String.raw`\[\^?\]?(?:\\[^]|[^\]\\])*\]`;
/** A comment `(?#...)`, a reference `(?P=name)`, or an opening such as `(?P<name>` or `(?<!`. */
const GROUP = String.raw`\(\?(?:#[^)]*\)|P<\w+>|P=\w+\)|<?[=!]|:)?`;
/** Such as `*`, `{2,}` or `{,3}`, with the `?` or `+` that makes it lazy or possessive. */
const QUANTIFIER = String.raw`(?:[*+?]|\{(?:\d+|\d*,\d*)\})[?+]?`;
const TOKEN = new RegExp([ESCAPE, CLASS, GROUP, QUANTIFIER, "[^]"].join("|"), "yu");
const CLASS_MEMBER = new RegExp(`${ESCAPE}|[^]`, "gu");

const WORD = String.raw`\p{L}\p{N}_`;
const WORD_EDGE = `(?:(?<=[${WORD}])(?![${WORD}])|(?<![${WORD}])(?=[${WORD}]))`;
const NOT_ASCII = /[^\0-\x7f]|\\[uU]|\\x[89a-fA-F]/;

class Refusal extends Error {}

interface Mode {
  readonly ascii: boolean;
  readonly multiline: boolean;
  /** JavaScript's `\b` knows only ASCII. It is kept, for being readable, beside ASCII words. */
  readonly wideEdges: boolean;
}

function literal(character: string, syntax: string): string {
  const code = character.codePointAt(0) ?? 0;
  if (code > 0xffff) return `\\u{${code.toString(16)}}`;
  if (character === "\n") return "\\n";
  return syntax.includes(character) ? `\\${character}` : character;
}

/** The escapes that mean the same inside a class and outside. */
function commonEscape(token: string, syntax: string): string {
  const rest = token.slice(1);
  if (/^(?:[dDsSfnrtv]|x..|u....)$/.test(rest)) return token;
  if (/^U./.test(rest)) return `\\u{${parseInt(rest.slice(1), 16).toString(16)}}`;
  if (rest.startsWith("0")) return `\\x${parseInt(rest, 8).toString(16).padStart(2, "0")}`;
  if (rest === "a") return "\\x07";
  if (/^[a-z\d]/i.test(rest)) throw new Refusal(token);
  return literal(rest, syntax);
}

function classMember(token: string, mode: Mode): string {
  if (token === "\\w") return mode.ascii ? token : WORD;
  if (token === "\\b" || (token === "\\W" && mode.ascii)) return token;
  return token.startsWith("\\") ? commonEscape(token, "\\]^-") : literal(token, "]");
}

function escape(token: string, mode: Mode): string {
  if (token === "\\A" && mode.multiline) throw new Refusal("\\A beside the anchors of a line");
  if (token === "\\A") return "^";
  if (token === "\\Z") return mode.multiline ? "(?![\\s\\S])" : "$";
  if (token === "\\w") return mode.ascii ? token : `[${WORD}]`;
  if (token === "\\W") return mode.ascii ? token : `[^${WORD}]`;
  if (token === "\\b") return mode.wideEdges ? WORD_EDGE : token;
  if (token === "\\B") return mode.wideEdges ? `(?!${WORD_EDGE})` : token;
  if (/^\\[1-9]\d?$/.test(token)) return token;
  return commonEscape(token, "\\^$.*+?()[]{}|");
}

function group(token: string): string {
  if (token === "(?") throw new Refusal("an atomic or conditional group, or one with flags");
  if (token.startsWith("(?#")) return "";
  return token.replace(/^\(\?P=(\w+)\)/, "\\k<$1>").replace("(?P<", "(?<");
}

function convertToken(token: string, mode: Mode): string {
  if (token.startsWith("\\")) return escape(token, mode);
  if (token.startsWith("(?")) return group(token);
  if (/^\[./s.test(token)) {
    return `[${token.slice(1, -1).replace(CLASS_MEMBER, (member) => classMember(member, mode))}]`;
  }
  if (/^[*+?{].*\+$/.test(token)) throw new Refusal("a possessive quantifier");
  if (/^\{./.test(token)) return token.replace("{,", "{0,");
  // Python's `$` also matches before a last line break.
  if (token === "$" && !mode.multiline) return "(?=\\n?$)";
  return literal(token, "]{}");
}

function tokensOf(pattern: string, verbose: boolean): string[] {
  const tokens: string[] = [];
  const padding = /(?:[ \t\n\r\f\v]|#.*)*/y;
  for (let at = 0; at < pattern.length;) {
    padding.lastIndex = at;
    if (verbose) at += padding.exec(pattern)?.[0].length ?? 0;
    TOKEN.lastIndex = at;
    const token = TOKEN.exec(pattern)?.[0];
    if (token === undefined) break;
    tokens.push(token);
    at += token.length;
  }
  return tokens;
}

/** `bits` is the sum of the flags that were given beside the pattern. */
export function convertRegex(pattern: string, bits: number): Converted {
  const [inline = "", letters = ""] = INLINE_FLAGS.exec(pattern) ?? [];
  const has = (flag: keyof typeof FLAGS): boolean =>
    letters.includes(flag) || (bits & FLAGS[flag]) !== 0;
  const tokens = tokensOf(pattern.slice(inline.length), has("x"));
  const multiline = has("m") && (tokens.includes("^") || tokens.includes("$"));
  const wide = NOT_ASCII.test(pattern) || /\\[wW]/.test(pattern);
  const mode = { ascii: has("a"), multiline, wideEdges: wide && !has("a") };
  try {
    const source = tokens.map((token) => convertToken(token, mode)).join("");
    const used = { i: has("i"), m: multiline, s: has("s"), u: /\\[pu]\{/.test(source) };
    const flags = Object.entries(used).flatMap(([flag, on]) => (on ? [flag] : []));
    const regex = new RegExp(source, flags.join(""));
    return { source, flags: regex.flags };
  } catch (error) {
    if (error instanceof Refusal)
      return { refused: `JavaScript has no equal for ${error.message}` };
    if (error instanceof SyntaxError) return { refused: "its pattern is not valid in JavaScript" };
    throw error;
  }
}

/** As `re.escape`. */
export function escapeRegex(text: string): string {
  return text.replace(/[()[\]{}?*+\-|^$\\.&~# \t\n\r\v\f]/g, "\\$&");
}
