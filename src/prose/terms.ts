/** Terms: words that match in any case, markup and regular inflection. */
import { escapeRegExp, listOf, quote } from "../text/messages.js";
import { spanOfMatch, type Span } from "../text/span.js";

function inflections(base: string): string[] {
  if (/[^aeiou]y$/.test(base))
    return [base, `${base.slice(0, -1)}ies`, `${base.slice(0, -1)}ied`, `${base}ing`];
  if (base.endsWith("e")) {
    const participle = base.endsWith("ie")
      ? `${base.slice(0, -2)}ying`
      : /[eoy]e$|^.e$|^the$/.test(base)
        ? `${base}ing`
        : `${base.slice(0, -1)}ing`;
    return [base, `${base}s`, participle, ...(/^.e?e$/.test(base) ? [] : [`${base}d`])];
  }
  const mayDouble = /(?:^|[^aeiou]|qu)[aeiou][^aeiouwxy]$/.test(base);
  const mustDouble = mayDouble && /^(?:[^aeiou]*|qu)[aeiou][^aeiou]$/.test(base);
  const stems = [...(mustDouble ? [] : [base]), ...(mayDouble ? [base + base.at(-1)] : [])];
  const plurals = /(?:[sxz]|[cs]h)$/.test(base)
    ? [`${base}es`]
    : base.endsWith("o")
      ? [`${base}es`, `${base}s`]
      : [`${base}s`];
  return [base, ...plurals, ...stems.flatMap((stem) => [`${stem}ed`, `${stem}ing`])];
}

/** Every regular form of a word, which may itself be inflected. */
function formsOf(word: string): string[] {
  if (
    !/^[a-z]{2,}$/.test(word) ||
    /^(?:not|no|an|as|at|be|by|if|in|is|it|of|on|or|to|us|the|has|was|his|its)$/.test(word)
  )
    return [word];
  const stem = word.replace(/(?:ing|ed|es|s)$/, "");
  const guesses =
    stem === word ? [] : [stem, `${stem}e`, stem.slice(0, -1), stem.replace(/i$/, "y")];
  const bases = guesses.filter(
    (guess) => /[aeiouy]/.test(guess) && guess.length > 2 && inflections(guess).includes(word),
  );
  return [...new Set([word, ...bases].flatMap(inflections))];
}

const compiled = new Map<string, RegExp>();

function expressionFor(term: string): RegExp {
  let expression = compiled.get(term);
  if (!expression) {
    const plain = term
      .normalize()
      .toLowerCase()
      .replace(/`|(\*{1,3})(?=\S)(.*?\S)\1/g, "$2")
      .replaceAll("`", "")
      .replace(/(?<!\w)_(\S.*?)_(?!\w)/g, "$1");
    const parts = plain
      .trim()
      .split(/([a-z]+|\s+)/)
      .map((part) => {
        if (/^\s+$/.test(part)) return "\\s+";
        if (!/^[a-z]+$/.test(part)) return escapeRegExp(part).replace(/['’]/g, "['’]");
        return `(?:${formsOf(part)
          .sort((a, b) => b.length - a.length)
          .join("|")})`;
      });
    if (compiled.size > 5000) compiled.clear();
    compiled.set(term, (expression = new RegExp(parts.join(""), "gi")));
  }
  return expression;
}

/** Scripts that put no spaces between words start at U+2E80, and have no word edges to keep. */
function isWordCharacter(character = ""): boolean {
  return character < "\x80"
    ? /\w/.test(character)
    : character < "\u2e80" && /[\p{L}\p{N}]/u.test(character);
}

/** Where `term` stands as whole words. "Non-blocking" does not say `block`, nor "read-only" `read`, nor "can't" `can`. */
export function findTerm(term: string, text: string): Span[] {
  const expression = expressionFor(term);
  const found: Span[] = [];
  expression.lastIndex = 0;
  for (let match; (match = expression.exec(text));) {
    const { start, end } = spanOfMatch(match);
    const joined =
      (isWordCharacter(text[start - 1]) && isWordCharacter(text[start])) ||
      (isWordCharacter(text[end - 1]) && isWordCharacter(text[end]));
    const turned =
      /\bnon-$/i.test(text.slice(Math.max(0, start - 5), start)) ||
      /^(?:-(?:only|free|less)|['’]t)\b/i.test(text.slice(end, end + 6));
    if (joined || turned || end === start) expression.lastIndex = start + 1;
    else found.push({ start, end });
  }
  return found;
}

export const describeTerms = (groups: readonly (readonly string[])[]): string =>
  listOf(
    groups.map((group) =>
      listOf(
        group.map((term) => quote(term)),
        "or",
      ),
    ),
  );
