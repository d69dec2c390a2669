/** The signal `number`. */
import { anyWord } from "../tokens.js";
import { NUMBERED_THINGS } from "../vocabulary.js";
import { unitOf } from "./lexicon.js";
import { neighboursOf, shareIn, type Difference } from "./overlap.js";
import type { Statement } from "./statement.js";

interface Amount {
  readonly value: string;
  readonly unit?: string;
  /** The keys of the words on either side. */
  readonly around: readonly (string | undefined)[];
}

/** "30s", `--retries 3` and `timeout: 30s`, but not `docs/v2` or `step-01.md`. */
const SETTING = /^(?:[^/]*?[\s=:<>]+)?(\d+(?:\.\d+)?)([a-z%]{0,3})$/;
/** What stands before "#12", "§ 3" or "fn-68", and before each number of "steps 2, 3 and 4". */
const NAMING = new RegExp(
  `(?:[#§] ?|[a-z]-|\\b${anyWord(NUMBERED_THINGS)} (?:[\\d.]+[a-z]?(?:\\W| and | or | to )+)*)$`,
  "i",
);

function amountsIn({ words, content, prose }: Statement): Amount[] {
  return words.flatMap((word, index) => {
    const [, setting, suffix] = SETTING.exec(word.text) ?? [];
    const value = word.type === "number" ? word.key : setting;
    if (value === undefined) return [];
    const unit = unitOf(suffix || (words[index + 1]?.text ?? ""));
    const before = prose.slice(Math.max(0, word.start - 40), word.start);
    const isName = word.type !== "name" && setting && unit === undefined && NAMING.test(before);
    return isName ? [] : { value, unit, around: neighboursOf(word, content) };
  });
}

const isSame = (a: Amount, b: Amount): boolean =>
  a.value === b.value && (a.unit === b.unit || !a.unit || !b.unit);

export function numberChanges(before: Statement, after: Statement): Difference[] {
  const [old, now] = [amountsIn(before), amountsIn(after)];
  const added = now.filter((one) => !old.some((other) => isSame(one, other)));
  const isChanged = (amount: Amount): boolean => {
    const inPlace = now.filter(({ around }) => String(around) === String(amount.around));
    if (inPlace.length > 0) return !inPlace.some((one) => isSame(one, amount));
    if (now.some((one) => isSame(one, amount))) return false;
    const isReplaced = added.some(({ around }) =>
      around.some((key) => key && amount.around.includes(key)),
    );
    // "One" is as often a pronoun or an article.
    return isReplaced || (amount.value !== "1" && shareIn(after.content, before.content) === 1);
  };
  return old.some(isChanged) ? [{ signal: "number", isSure: true }] : [];
}
