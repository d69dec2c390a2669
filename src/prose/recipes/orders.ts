/** A recipe in prose: an order, a named mechanism, a stated source, and words that accept or reject. */
import { CODE } from "../masked.js";
import type { Sentence, Surroundings } from "../sentence.js";
import { commandSpan, isRun, mechanismsIn, type Mechanism } from "./mechanisms.js";
import { anyOf, anyOfMany, has, words } from "./search.js";
import { isStored, sourceIn } from "./sources.js";
import { isAboutSoftware, isCounterexample, isPrescribed } from "./stance.js";
import { announcesCheck, onlyTransforms, refuses, statesVerdict } from "./verdict.js";
import * as V from "./vocabulary.js";

/** A mechanism, and the value from the model's context that it is run on. */
export interface Check {
  readonly mechanism: Pick<Mechanism, "text" | "kind">;
  readonly value: string;
}

/** No order is this long, and the cost of reading one grows faster than its length. */
const LONGEST_SENTENCE = 400;

const SOURCE_CUE = new RegExp(anyOf(V.SOURCE_CUES), "i");
/** Markup and line breaks may stand between a mechanism's words. */
const MECHANISM_CUE = words(
  anyOfMany(...Object.values(V.MECHANISMS), V.DEFINITE_MECHANISMS, [
    "check\\.\\w+",
    "validate\\.\\w+",
  ]),
  "[\\s*_`>-]{1,40}?",
);
const DEFINITE = words(anyOf(V.DEFINITE_MECHANISMS));
const MEANS_BEFORE = new RegExp(`(?:^|\\b${anyOf(V.MEANS)} )(?:(?:an?|the|\\w+['’]s) )?$`, "i");
const POINTER = words(anyOf(V.POINTERS));
const REQUIREMENT = words(anyOf(V.REQUIREMENTS));
const VERB = anyOf(V.RUNS, V.FEEDS, V.CHECKS, V.REFUSALS, V.ORDERS);
/** "Validates", "checked", "running" and "verification" give no order. */
const UNINFLECTED = "(?<![^s]s|[^e]ed|ing|ion|nce)";
const IMPERATIVE = words(`(?<=^|[,;:—] )(?:${anyOf(V.OPENERS)} )*${VERB}${UNINFLECTED}(?= )`);

/** Quick tests of markdown as it is written. */
export const mayNameSource = (text: string): boolean => SOURCE_CUE.test(text);
export const mayNameMechanism = (text: string): boolean => has(text, MECHANISM_CUE);

function isNamed(sentence: Sentence, mechanism: Mechanism): boolean {
  const { prose } = sentence;
  const isCode = prose[mechanism.start] === CODE;
  // A description such as "using Node" brings its own word of means.
  const leads = [prose.slice(0, mechanism.start), mechanism.text.replace(/(?<= )\S+$/, "")];
  if (!isCode && !leads.some((lead) => MEANS_BEFORE.test(lead))) return false;
  if (mechanism.described) return has(mechanism.text, DEFINITE);
  const { start, end } = commandSpan(sentence, mechanism);
  const command = sentence.text.slice(start, end);
  if (mechanism.inline) return sourceIn(command) !== undefined;
  // With no pattern or option, these search the project.
  return !/^(?:grep|rg|ripgrep)$/i.test(command);
}

/** A source outside the sentence counts only if the sentence points back to it, or shares its row. */
function valueOf(
  { text, prose }: Sentence,
  { before, row, heading }: Surroundings,
): string | undefined {
  if (isStored(text)) return undefined;
  const earlier = has(prose, POINTER)
    ? [...before.slice(0, 2).map((one) => one.text), heading]
    : [];
  const nearest = [text, ...row.map((one) => one.text), ...earlier].find(
    (one) => sourceIn(one) ?? isStored(one),
  );
  return nearest === undefined || isAboutSoftware(nearest) ? undefined : sourceIn(nearest);
}

const hasVerdict = (sentence: Sentence, { after: [next], heading }: Surroundings): boolean =>
  statesVerdict(sentence) ||
  announcesCheck(heading) ||
  announcesCheck(sentence.leadIn?.prose ?? "") ||
  (next?.block === sentence.block && refuses(next.prose));

export function orderIn(sentence: Sentence, lookAround: () => Surroundings): Check | undefined {
  const { text, prose } = sentence;
  if (text.length > LONGEST_SENTENCE || !has(text, MECHANISM_CUE)) return undefined;
  if (!has(prose, IMPERATIVE) && !has(prose, REQUIREMENT)) return undefined;
  const around = lookAround();
  const value = valueOf(sentence, around);
  if (value === undefined || !hasVerdict(sentence, around)) return undefined;
  if (isCounterexample(around.heading) || isAboutSoftware(prose)) return undefined;
  const ordered = mechanismsIn(sentence).filter(
    (one) =>
      isNamed(sentence, one) &&
      isRun(sentence, one) &&
      isPrescribed(sentence, one) &&
      !onlyTransforms(sentence, one.start),
  );
  const mechanism = ordered.find(({ described }) => !described) ?? ordered[0];
  return mechanism && { mechanism, value };
}
