/** The signal `number`. */
import { COUNTING_DETERMINERS, NUMBERED_THINGS } from "../vocabulary.js";
import { unitOf } from "./lexicon.js";
import { faint, shareIn, type Difference } from "./overlap.js";
import type { Statement, Word } from "./statement.js";

interface Amount {
  readonly word: Word;
  readonly value: string;
  readonly unit?: string;
  readonly isTally?: boolean;
  /** The keys of the words on either side. */
  readonly around: readonly string[];
}

/** `3`, `--retries 3` and `timeout: 30s`, but not `docs/v2` or `step-01.md`. */
const SETTING = /^(?:([^/]*?)[\s=:<>]+)?(\d+(?:\.\d+)?)([a-z%]{0,3})$/;
/** What stands before "#12", "§ 3", "fn-68", "v2.1" or the "(1)" of a list. */
const NAMING_MARK = /(?:[#§] ?|[a-z]-|\w\.)$/i;

/** As in step "4c". The letters that could be units, as in "4d" and "4g", are left out. */
const STEP_LETTERS = "abce";

function isLabel(word: Word, index: number, { words, prose }: Statement): boolean {
  const before = prose.slice(Math.max(0, word.start - 2), word.start);
  if (NAMING_MARK.test(before) || (before.endsWith("(") && prose[word.end] === ")")) return true;
  const suffix = /^[a-z]\b/.exec(prose.slice(word.end))?.[0];
  if (suffix && STEP_LETTERS.includes(suffix)) return true;
  // In "steps 2, 3 and 4" the noun names them all.
  const noun = words
    .slice(0, index)
    .findLast(({ type, text }) => type !== "number" && !/^(?:and|or|to|through|[a-z])$/.test(text));
  return (
    NUMBERED_THINGS.includes(noun?.text ?? "") && /\d/.test(word.text) && !isCounted(word, prose)
  );
}

/** "These two steps" and "Three cases:" count what the text lists, and limit nothing. */
function isTally(word: Word, previous: Word | undefined, { prose }: Statement): boolean {
  const countsPlural = /^(?: [\w-]+){0,2}? \w+s\b/.test(prose.slice(word.end));
  if (/\d/.test(word.text) || !countsPlural) return false;
  return previous ? COUNTING_DETERMINERS.includes(previous.text) : /^[^.]{0,60}:/.test(prose);
}

/** "Check 3 times" counts, where "check 3" names. */
const isCounted = ({ end }: Word, prose: string): boolean => prose.startsWith(" times", end);

function amountsIn(statement: Statement): Amount[] {
  return statement.words.flatMap((word, index): Amount[] => {
    const next = statement.words[index + 1];
    const around = [
      statement.content.findLast(({ start }) => start < word.start),
      statement.content.find(({ start }) => start > word.start),
    ].flatMap((one) => (one ? [one.key] : []));
    const [, , value, unit = ""] = (word.type === "name" && SETTING.exec(word.text)) || [];
    if (value) return [{ word, value, unit: unitOf(unit), around }];
    if (word.type !== "number" || isLabel(word, index, statement)) return [];
    const amount = { word, value: word.key, unit: unitOf(next?.text ?? ""), around };
    return [{ ...amount, isTally: isTally(word, statement.words[index - 1], statement) }];
  });
}

const isSame = (a: Amount, b: Amount): boolean =>
  a.value === b.value && (a.unit === b.unit || !a.unit || !b.unit);
const sharesPlace = (a: Amount, b: Amount): boolean =>
  a.around.some((key) => b.around.includes(key));

export function numberChanges(before: Statement, after: Statement): Difference[] {
  const [old, now] = [amountsIn(before), amountsIn(after)];
  const isOfKeptOrder = ({ word }: Amount): boolean =>
    before.parts.some(
      ({ role, isAside, content }) =>
        role !== "remark" &&
        !isAside &&
        content.includes(word) &&
        shareIn(content, after.content) > 0,
    );
  return old.flatMap((amount): Difference[] => {
    const isInPlace = (one: Amount): boolean => String(one.around) === String(amount.around);
    const inPlace = now.filter(isInPlace);
    if ((inPlace.length > 0 ? inPlace : now).some((one) => isSame(one, amount))) return [];
    const added = now.filter((one) => !old.some((other) => isSame(one, other)));
    const successors =
      inPlace.length > 0 ? inPlace : added.filter((one) => sharesPlace(one, amount));
    if (amount.isTally && successors.every((one) => one.isTally))
      return [faint({ signal: "number" })];
    if (successors.length > 0) return [{ signal: "number", isSure: true }];
    // "One" is as often a pronoun or an article.
    const isDropped =
      amount.value !== "1" && isOfKeptOrder(amount) && shareIn(after.content, before.content) === 1;
    return isDropped ? [{ signal: "number", isSure: true }] : [];
  });
}
