/** A recipe in prose: a named mechanism, and a value from the model's context that it is applied to. */
import { CODE } from "../masked.js";
import type { Sentence, Surroundings } from "../sentence.js";
import {
  APPLIES_TOOL,
  checkersIn,
  commandSpan,
  isRun,
  mechanismsIn,
  type Mechanism,
} from "./mechanisms.js";
import { anyOf, anyOfMany, has, words } from "./search.js";
import { isStored, sourceIn, sourcesIn, statedSourceIn } from "./sources.js";
import { isAboutSoftware, isCounterexample, isPrescribed } from "./stance.js";
import { announcesCheck, onlyTransforms, refuses, statesVerdict } from "./verdict.js";
import * as V from "./vocabulary.js";

/** A mechanism, and the value from the model's context that it is run on. */
export interface Check {
  readonly mechanism: Pick<Mechanism, "text" | "kind">;
  readonly value: string;
  /** Whether the text leaves out the order, the source or the verdict, which makes it a warning. */
  readonly isImplied?: boolean;
}

/** No order is this long, and the cost of reading one grows faster than its length. */
const LONGEST_SENTENCE = 400;

/** Markup and line breaks may stand between a mechanism's words. */
const MECHANISM_CUE = words(
  anyOfMany(...Object.values(V.MECHANISMS), V.DEFINITE_MECHANISMS, [
    "check\\.\\w+",
    "validate\\.\\w+",
    "crc32",
    "parser",
    "validator",
  ]),
  "[\\s*_`>-]{1,40}?",
);
/** `git rev-parse HEAD` checks nothing, but `npm run validate "$ARGUMENTS"` is given a value. */
const BARE_LOOKUP = `${anyOf(V.LOOKUPS)}\\b[^\`"'$]{0,200}\``;
/** Both start at a backtick and look around it, which is quicker than to start at each word. */
const CHECKER_CUE = new RegExp(
  `\`(?=\\w)(?!${BARE_LOOKUP})(?:(?<=(?:with|through|using|via|run|to|past|under|by)[\\s*>]+\`)|(?=[^\`(]{1,60}(?:\\(| -)))[\\w.: -]{0,30}?${anyOf(V.CHECKER_NAMES)}`,
  "i",
);
const TOOL_CUE = new RegExp(`\`(?<=${APPLIES_TOOL.source}\`)\\w`, "i");
const DEFINITE = words(anyOf(V.DEFINITE_MECHANISMS));
const MEANS =
  /(?:^|\b(?:with|using|use|via|through|to|into|by|run|(?:re)?compute|pass) )(?:(?:an?|the|\w+['’]s) )?$/i;
const POINTER = words(anyOf(V.POINTERS));
const VERB = anyOf(V.RUNS, V.FEEDS, V.CHECKS, V.REFUSALS, V.ORDERS);
/** "Validates", "checked", "running" and "verification" give no order. */
const UNINFLECTED = "(?<![^s]s|[^e]ed|ing|ion|nce)";
const ORDER = words(
  `(?<=^|[,;:—] )(?:${anyOf(V.OPENERS)} )*${VERB}${UNINFLECTED}(?= )|${anyOf(V.REQUIREMENTS)}`,
);
/** "The gate validates the…", "because…" and "no jq" describe, and ask nothing of the model. */
const DESCRIBES =
  /^(?:the|this|our|an?) (?:[\w-]+ ){1,2}\w+[^s\W]s (?:the|each|every|all|its?) |\bbecause [^,;]*$|\bno $/i;
/** A file that the model types the value into holds the retyped value. */
const TYPED_INTO_FILE =
  /\b(?:save|write|dump|copy|paste|put)\b([^,;]{1,80}?) (?:in)?to (?:an? |\S*\/)/i;
/** Between them, these give the mechanism some other operand, or leave it to someone else. */
const OTHER_OPERAND = words(
  "(?:fetch|download)(?:es)?|curl|prints|as the user|(?:ask|tell|have) the [\\w-]+ (?:to )?run|mentions?|(?:request|response|http) (?:body|payload)",
);
/** The name of a stored thing is not stored, and nor is a diff that someone wrote out. */
const NOT_STORED = /\b\w+[ -](?=(?:name|id|slug|tag|version)s?\b)|\bdiff (?=(?:that )?the )/gi;
/** A schema is what the value is checked against. */
const SCHEMA_FILE = /--schema\S*[ =]\S+|[\w./-]*schema[\w.-]*\.(?:json|ya?ml)\b/gi;
const NEXT_STEP = /\bbefore\b[^,;:]*/gi;
/** "Run each one through…" */
const LEANS_BACK = /\b(?:(?:on|of) (?:that|this)|each one|the (?:result|output|contents?))\b/i;
const CLAUSE_END = /[,;:—]| (?:and|before|so|then|rather|instead) |$/;

/** A quick test of markdown as it is written. */
export const mayNameMechanism = (text: string): boolean =>
  has(text, MECHANISM_CUE) || CHECKER_CUE.test(text) || TOOL_CUE.test(text);

const isSetOff = ({ prose }: Sentence, { start, text }: Mechanism): boolean =>
  // A description such as "using Node" brings its own word of means.
  prose[start] === CODE ||
  [prose.slice(0, start), text.replace(/(?<= )\S+$/, "")].some((lead) => MEANS.test(lead));

/** The source nearest to a sentence. One outside it counts if the sentence points back, or shares its row. */
function nearestSource(
  { text, prose }: Pick<Sentence, "text" | "prose">,
  { before, row, heading }: Surroundings,
  find: (text: string) => string | undefined,
  pointsBack = has(prose, POINTER),
): string | undefined {
  const earlier = pointsBack ? [...before.slice(0, 2).map((one) => one.text), heading] : [];
  const nearest = [text, ...row.map((one) => one.text), ...earlier].find(
    (one) => find(one) ?? isStored(one),
  );
  return nearest === undefined || isAboutSoftware(nearest) ? undefined : find(nearest);
}

/** What the mechanism is applied to. What a sentence goes on to do afterwards is not read. */
function operandOf(
  sentence: Sentence,
  mechanism: Mechanism,
  around: Surroundings,
): string | undefined {
  const blank = (words: string): string => " ".repeat(words.length);
  const { start, end: commandEnd } = commandSpan(sentence, mechanism);
  const command = sentence.text.slice(start, commandEnd);
  const whole = sentence.text
    .replace(NEXT_STEP, blank)
    .replace(NOT_STORED, blank)
    .replace(SCHEMA_FILE, blank);
  const last = Math.max(commandEnd, sourcesIn(whole)[0]?.end ?? 0);
  const end = last + sentence.prose.slice(last).search(CLAUSE_END);
  const [text, prose] = [whole.slice(0, end), sentence.prose.slice(0, end)];
  const described = DESCRIBES.exec(prose.slice(0, start));
  if (described && !sourceIn(described[0])) return undefined;
  if (isAboutSoftware(prose) || has(text, OTHER_OPERAND) || /sum (?:-c|--check) \w/.test(command))
    return undefined;
  // "The caller sends a manifest. Give the manifest to `yq`."
  const nouns = Array.from(
    prose.matchAll(/\b(?:the|that|this|each)( \w{4,})/gi),
    ([, noun]) => noun!,
  );
  const pointsBack =
    has(prose, POINTER) ||
    LEANS_BACK.test(prose) ||
    nouns.some((noun) => around.before[0]?.prose.includes(noun));
  const before = around.before.map((one) => ({ ...one, text: one.text.replace(NOT_STORED, "") }));
  return (
    sourceIn(TYPED_INTO_FILE.exec(text)?.[1] ?? "") ??
    nearestSource({ text, prose }, { ...around, before }, sourceIn, pointsBack)
  );
}

const hasVerdict = (sentence: Sentence, { after: [next], heading }: Surroundings): boolean =>
  statesVerdict(sentence) ||
  announcesCheck(heading) ||
  announcesCheck(sentence.leadIn?.prose ?? "") ||
  (next?.block === sentence.block && refuses(next.prose));

export function checkIn(sentence: Sentence, around: Surroundings): Check | undefined {
  const { text, prose } = sentence;
  if (text.length > LONGEST_SENTENCE || isCounterexample(around.heading)) return undefined;
  const commandOf = (one: Mechanism): string => {
    const { start, end } = commandSpan(sentence, one);
    return text.slice(start, end);
  };
  const isApplied = (one: Mechanism): boolean =>
    // With no pattern or option, these search the project.
    !/^(?:grep|rg|ripgrep)$/i.test(commandOf(one)) &&
    (!one.inline || sourceIn(commandOf(one)) !== undefined) &&
    isRun(sentence, one) &&
    isPrescribed(sentence, one) &&
    !onlyTransforms(sentence, one.start);
  const applied = mechanismsIn(sentence)
    .filter(isApplied)
    .sort((a, b) => Number(a.described ?? false) - Number(b.described ?? false));
  const ordersCheck = hasVerdict(sentence, around) && has(prose, ORDER);

  const named = applied.find(
    (one) => isSetOff(sentence, one) && (!one.described || has(one.text, DEFINITE)),
  );
  const stated =
    named &&
    ordersCheck &&
    !isAboutSoftware(prose) &&
    nearestSource(sentence, around, statedSourceIn);
  if (stated) return { mechanism: named, value: stated };

  for (const mechanism of [...applied, ...checkersIn(sentence).filter(isApplied)]) {
    // `grep`, `python -c` and `jq -r` have other uses, so the sentence must order them and say that they judge.
    const onlyChecks =
      /pars|checksum|json|ya?ml|valid|decode|lint|--check/i.test(
        `${mechanism.kind} ${commandOf(mechanism)}`,
      ) &&
      mechanism.kind !== "pattern" &&
      !/^[jy]q -\w*r/.test(commandOf(mechanism));
    const isName =
      isSetOff(sentence, mechanism) ||
      (onlyChecks && !mechanism.described) ||
      mechanism.kind === "checksum" ||
      (onlyChecks &&
        /\b(?:use|run|apply|with|through|to) an? (?:\w+ ){0,2}$/i.test(
          prose.slice(0, mechanism.start),
        ));
    const value = isName && (onlyChecks || ordersCheck) && operandOf(sentence, mechanism, around);
    if (value) return { mechanism, value, isImplied: true };
  }
  return undefined;
}
