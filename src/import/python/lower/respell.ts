/** Valid Python that the parser rejects, respelled so that it parses. Every line keeps its number. */

/** `with a as b, c:` is respelled `if WITH(a, AS, b, c):`. */
export const WITH = "__with__";
export const AS = "__as__";

const LONG_STRING = String.raw`"""(?:\\[^]|[^\\])*?"""|'''(?:\\[^]|[^\\])*?'''`;
const SHORT_STRING = String.raw`"(?:\\[^]|[^\\"\n])*"|'(?:\\[^]|[^\\'\n])*'`;
const COMMENT = "#.*";
const FLOAT = String.raw`\d[\d_]*\.\d*`;
const ASYNC_WITH = String.raw`async +with\b`;
const WORD = String.raw`[\p{L}\p{N}_]+`;
const TOKEN = new RegExp(
  [LONG_STRING, SHORT_STRING, COMMENT, FLOAT, ASYNC_WITH, WORD, String.raw`\S`].join("|"),
  "gu",
);

/** Respells `with`, a bare `yield`, and a number such as `1.`. */
export function respell(source: string): string {
  let depth = 0;
  let inWithHeader = false;
  return source.replace(TOKEN, (token: string, at: number) => {
    if ("([{".includes(token)) depth++;
    if (")]}".includes(token)) depth--;
    if (depth === 0 && /^(?:async +)?with$/.test(token)) {
      inWithHeader = true;
      return `if ${WITH}(`;
    }
    if (inWithHeader && token === "as") return `, ${AS},`;
    if (inWithHeader && token === ":" && depth === 0) {
      inWithHeader = false;
      return "):";
    }
    if (token === "yield" && /^ *(?:[\n#);]|$)/.test(source.slice(at + token.length))) {
      return "yield None";
    }
    return /^[\d_]+\.$/.test(token) ? `${token}0` : token;
  });
}

const LINE_WITHOUT_CODE = String.raw`\n[ \t]*(?:${COMMENT})?(?=\n)`;
const STRING_OR_EMPTY_LINE = new RegExp(
  [LONG_STRING, SHORT_STRING, COMMENT, LINE_WITHOUT_CODE].join("|"),
  "g",
);

/** What the parser is shown. Every offset stays, so text and line numbers are taken from the source. */
export function masked(source: string): string {
  return source.replace(STRING_OR_EMPTY_LINE, (token) => {
    // After 300 lines without code between statements, the parser gives up on their block.
    if (token.startsWith("\n")) return " ".repeat(token.length);
    // It also takes `\{` in an f-string for an escape.
    return token.replace(/\\(?=[{}])/g, "_");
  });
}
