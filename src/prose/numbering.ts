/** Numbers that only give a step or a row its place, and numbers that are amounts. */
import { lazy } from "../text/lazy.js";
import { anyOf, sequence } from "../text/regex.js";

const STEP = anyOf(
  /step|part|rule|task|item|section/,
  /schritt|paso|passo|etapa|étape|шаг|步骤|ステップ|手順|단계/,
);
/** A sentence that opens with "Phase 1:" says when it applies, so only in a heading is this numbering. */
const PHASE = /phase|stage|fase|этап|阶段/;
const CHINESE_NUMBER = "[一二三四五六七八九十]{1,3}";
/** "2", "2b" or "2.1". A year or a status code has more digits. */
const NUMBER = /\d{1,2}(?:\.\d{1,2})*[a-z]?/.source;
const SEPARATOR = anyOf(/ ?[:：、] ?/, /[.)] /, / ?[-–—]+ ?(?!\d)/, / [-–—]+ /);
const LABEL = anyOf(`${STEP} ?#?${NUMBER}`, `第 ?${NUMBER} ?步`, `${NUMBER}단계`);
const ANY_LABEL = anyOf(
  LABEL,
  `${anyOf(PHASE)} ?#?${NUMBER}`,
  `第 ?${anyOf(NUMBER, CHINESE_NUMBER)} ?(?:步|[阶階]段|部分|章)`,
  `(?:步骤|阶段)${CHINESE_NUMBER}`,
);
/** "2. " or "(2) ". With any other mark, or none, the number may be an amount: "0: success". */
const LIST_NUMBER = `\\(?${NUMBER}(?:[.)] |、)`;

export const EMOJI = /(?:[\u2600-\u27bf]|\p{ExtPict}|\p{EMod}|.\ufe0f?\u20e3|\u200d|\ufe0f)+ ?/u;

/** What numbers a heading: as a sentence, and also "2.1 Limits" or "2 - Limits". */
export const HEADING_NUMBER = anyOf(
  `${ANY_LABEL}${anyOf(SEPARATOR, " ")}`,
  `${CHINESE_NUMBER}、 ?`,
  LIST_NUMBER,
  `${NUMBER}${SEPARATOR}`,
  /\d{1,2}(?:\.\d{1,2})* /,
);

const stepNumber = lazy(() =>
  sequence(
    [`^(?:${EMOJI.source})?`, anyOf(`${LABEL}${anyOf(SEPARATOR, /\.?$/)}`, LIST_NUMBER)],
    "iu",
  ),
);
const ANY_NUMBER = new RegExp(NUMBER, "i");

/** "Step 2: Build" is "Step 0: Build". A step that a sentence refers to, as in "Never skip step 2", keeps its number. */
export const withoutStepNumber = (prose: string): string =>
  /\d/.test(prose) ? prose.replace(stepNumber(), (label) => label.replace(ANY_NUMBER, "0")) : prose;

const labelled = lazy(() =>
  sequence([`^(?:${EMOJI.source})?`, anyOf(ANY_LABEL + SEPARATOR, LIST_NUMBER)], "iu"),
);

/** The "2" of "Step 2: Build" or "Phase 2: Build". */
export const labelNumberOf = (prose: string): string | undefined =>
  labelled().exec(prose)?.[0].match(ANY_NUMBER)?.[0];

const ONLY_A_NUMBER = sequence([`^#?${NUMBER}[.)]?$`], "i");
const COUNTING_HEADER = sequence([`^(?:${STEP}|no|nr|num|number|序号)? ?[#№.]?$`], "i");

export const isOnlyNumber = (text: string): boolean => ONLY_A_NUMBER.test(text);

/** As much of a passage as places it in a table. */
export interface Cell {
  readonly prose: string;
  readonly row?: readonly Cell[];
  readonly column?: readonly Cell[];
}

/** A row's first cell, under a header such as "#" or "Step". Under "Retries" or "Exit code" it is a value. */
export const isRowNumber = ({ prose, row, column }: Cell): boolean =>
  column !== undefined &&
  row === undefined &&
  isOnlyNumber(prose) &&
  COUNTING_HEADER.test(column.map((header) => header.prose).join(" "));

/** Whether `at` is inside a number such as 30, 3.5 or 3,000. */
export function isInsideNumber(text: string, at: number): boolean {
  const [before, after] = [text.slice(Math.max(0, at - 2), at), text.slice(at, at + 2)];
  if (/\d$/.test(before)) return /^[.,]?\d/.test(after);
  return /\d[.,]$|\s\.$/.test(before) && /^\d/.test(after);
}
