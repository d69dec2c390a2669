/**
 * Word endings, in two directions. `stem` cuts them off, to compare topics, where it does no harm
 * that "plan" and "plane" meet. `formsOf` spells them out, because a pin on one of those two words
 * must not pass on the other.
 */
import { UNINFLECTED } from "./vocabulary.js";

export function stem(word: string): string {
  if (word.length < 4 || word.length > 40 || /[^a-z]/.test(word)) return word;
  return word
    .replace(/ie[sd]$/, "y")
    .replace(/(?<![su])s$/, "")
    .replace(/(?<=[aeiouy].*)(?:ing|(?<!e)ed)$|(?<=.{4})ly$/, "")
    .replace(/(?<=..)e$/, "")
    .replace(/(?<=..)([a-z])\1$/, "$1");
}

/** For a word that ends in "e": "tying", "seeing", "making". */
function participleOf(base: string): string {
  if (base.endsWith("ie")) return `${base.slice(0, -2)}ying`;
  return /[eoy]e$|^.e$|^the$/.test(base) ? `${base}ing` : `${base.slice(0, -1)}ing`;
}

function pluralsOf(base: string): string[] {
  if (/(?:[sxz]|[cs]h)$/.test(base)) return [`${base}es`];
  return base.endsWith("o") ? [`${base}es`, `${base}s`] : [`${base}s`];
}

function inflections(base: string): string[] {
  if (/[^aeiou]y$/.test(base))
    return [base, `${base.slice(0, -1)}ies`, `${base.slice(0, -1)}ied`, `${base}ing`];
  if (base.endsWith("e"))
    return [base, `${base}s`, participleOf(base), ...(/^.e?e$/.test(base) ? [] : [`${base}d`])];
  // A last consonant doubles in a word of one syllable ("stopped"), and may in a longer one.
  const mayDouble = /(?:^|[^aeiou]|qu)[aeiou][^aeiouwxy]$/.test(base);
  const mustDouble = mayDouble && /^(?:[^aeiou]*|qu)[aeiou][^aeiou]$/.test(base);
  const roots = [...(mustDouble ? [] : [base]), ...(mayDouble ? [base + base.at(-1)] : [])];
  return [base, ...pluralsOf(base), ...roots.flatMap((root) => [`${root}ed`, `${root}ing`])];
}

/** Every regular form of a word, which may itself be inflected. */
export function formsOf(word: string): string[] {
  if (!/^[a-z]{2,}$/.test(word) || UNINFLECTED.includes(word)) return [word];
  const root = word.replace(/(?:ing|ed|es|s)$/, "");
  const guesses =
    root === word ? [] : [root, `${root}e`, root.slice(0, -1), root.replace(/i$/, "y")];
  const bases = guesses.filter(
    (guess) => /[aeiouy]/.test(guess) && guess.length > 2 && inflections(guess).includes(word),
  );
  return [...new Set([word, ...bases].flatMap(inflections))];
}
