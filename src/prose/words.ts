/** Reduces text to the words that say what a rule is about. */
export type Words = ReadonlySet<string>;

const GRAMMAR = new Set(
  `a about after again all already also always an and another any anything are as at be because been before being both but by can
  cannot could did do does each either else even ever every except for from had has have here how however if in instead into is it its
  itself just may might must neither never no nor not of on once one only onto or other otherwise own please rather same shall should
  since so some still such than that the their them then there these they this those though through to under unless until up upon via
  was we were what whatever when whenever where whether which while who whose why will with without would yet you your yourself`.split(
    /\s+/,
  ),
);

/** Irregular forms, and the words that writers of instructions swap most freely. */
const ALIKE = `run ran execute invoke rerun|delete remove erase|edit modify change alter touch|write wrote written|stop halt abort
  |reject refuse decline|check verify confirm validate ensure|create make made generate produce|show shown display print|ask prompt
  |start begin began launch|keep kept preserve retain|skip omit bypass|invent fabricate guess|finish complete done|folder directory
  |fail failure|send sent|build built|take took taken|give gave given|choose chose chosen pick select|hide hid hidden|leave left
  |tell told|hold held|find found|overwrite overwrote overwritten|approve approval|user human|redo repeat|expose reveal leak disclose`;

function stem(word: string): string {
  if (word.length < 4 || /[^a-z]/.test(word)) return word;
  return word
    .replace(/ie[sd]$/, "y")
    .replace(/(?<![su])s$/, "")
    .replace(/(?<=[aeiouy].*)(?:ing|(?<!e)ed)$|(?<=.{4})ly$/, "")
    .replace(/(?<=..)e$/, "")
    .replace(/(?<=..)([a-z])\1$/, "$1");
}

const USUAL = new Map(
  ALIKE.split("|").flatMap((group) => {
    const stems = group.trim().split(/\s+/).map(stem);
    return stems.map((one) => [one, stems[0]!] as const);
  }),
);

/** Scripts that put no spaces between words are compared a character at a time. */
export const tokensOf = (text: string): string[] =>
  text
    .toLowerCase()
    .replace(/\b(?:can|won)['’]t\b|n['’]t\b/g, " not")
    .replace(/['’](?:s|re|ve|ll|d)\b/g, "")
    .match(/[\u2e80-\ud7ff]|(?:(?![\u2e80-\ud7ff])[\p{L}\p{N}])+/gu) ?? [];

/** In the order of the text. */
export function wordsOf(text: string): Words {
  const stems = tokensOf(text)
    .filter((token) => !GRAMMAR.has(token))
    .map((token) => (token.length > 40 ? token : stem(token)));
  return new Set(stems.map((one) => USUAL.get(one) ?? one));
}

export const union = (...sets: readonly Words[]): Words => new Set(sets.flatMap((set) => [...set]));

export const without = (words: Words, others: Words): Words =>
  new Set([...words].filter((word) => !others.has(word)));
