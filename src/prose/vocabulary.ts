/** The English word lists, in lower case. `anyWord` in tokens.ts makes a pattern of one. */
import english from "./languages/en.json" with { type: "json" };

const words = (text: string): readonly string[] => text.trim().split(/\s+/);
const phrases = (text: string): readonly string[] => text.split(",").map((one) => one.trim());

// Words that say nothing of a sentence's topic

/**
 * All that a near match ignores. With the rest of STOP_WORDS, a pin that lost its "only", "all" or
 * "before" would pass for a closer match than it is.
 */
export const COMMONEST_WORDS = words(`
  a always an and are as at be by do for from if in is it its must never not of on or that the this
  to when with you`);

export const STOP_WORDS = COMMONEST_WORDS.concat(
  words(`
  about after again all already also another any anything because been before being both but can
  cannot could did does each either else even ever every except had has have here how however
  instead into itself just may might neither no nor once one only onto other otherwise own please
  rather same shall should since so some still such than their them then there these they those
  though through under unless until up upon via was we were what whatever whenever where whether
  which while who whose why will without would yet your yourself`),
);

/** Words that a term must not inflect: `not` would match "noted", and `us` "used". */
export const UNINFLECTED = words(
  "not no an as at be by if in is it of on or to us the has was his its",
);

/** Irregular forms, and the words that writers of instructions swap most freely. */
export const SYNONYMS = [
  "run ran execute invoke rerun",
  "delete remove erase",
  "edit modify change alter touch",
  "write wrote written",
  "stop halt abort",
  "reject refuse decline",
  "check verify confirm validate ensure",
  "create make made generate produce",
  "show shown display print",
  "ask prompt",
  "start begin began launch",
  "keep kept preserve retain",
  "skip omit bypass",
  "invent fabricate guess",
  "finish complete done",
  "folder directory",
  "fail failure",
  "send sent",
  "build built",
  "take took taken",
  "give gave given",
  "choose chose chosen pick select",
  "hide hid hidden",
  "leave left",
  "tell told",
  "hold held",
  "find found",
  "overwrite overwrote overwritten",
  "approve approval",
  "user human",
  "redo repeat",
  "expose reveal leak disclose",
].map(words);

// Abbreviations, without their last full stop

export const ABBREVIATIONS = english.abbreviations;
/** These may also end a sentence. */
export const CLOSING_ABBREVIATIONS = words("etc al inc ltd corp misc");
/** These are abbreviations only before a number. */
export const NUMBER_ABBREVIATIONS = words("no fig sec ch vol p pp max min ex ver");

// Negation

export const NEGATIONS = words("not cannot never no without neither nor");
export const NEGATIVE_COMMANDS = ["never", "do not", "don't"];
/** As in "no later than", which negates nothing. */
export const COMPARATIVES = words("later earlier more less fewer");
/** As in "on no account", which opens no clause. */
export const NOUNS_AFTER_NO = words("account reason condition");
/** As in "read-only", which does not say `read`. */
export const TURNING_SUFFIXES = words("only free less");
export const FORBIDDING_WORDS = [
  ...words("avoid forbidden prohibited banned disallowed don'ts off-limits"),
  ...words("anti-pattern anti-patterns antipattern antipatterns"),
  "off limits",
];
/** Ways to forbid with no "not". */
export const RESTRICTING_WORDS = [
  ...words("only instead rather nothing none nobody refrain refuse reject stop wait skip omit"),
  ...["leave", "wrong", "free of", "unless"],
];

/** After a comma these start an order of their own: "Don't fix it, just reject it". */
export const RESUMING_WORDS = words("just simply so instead");
export const REPLACING_WORDS = ["instead of", "rather than"];
export const AVOIDING_VERBS = ["avoid", "refrain from"];
/** These negate only an -ing form: "stop rejecting", but not "stop and reject". */
export const CEASING_VERBS = words("stop skip");
/** Negated, these give an order: "don't forget to". */
export const LAPSES = ["forget to", "forget that", "fail to", "neglect to", "hesitate to"];
/** Alone in a label or a heading, these negate what follows. */
export const FORBIDDING_LABELS = [...NEGATIVE_COMMANDS, "must not", "mustn't", "don'ts", "avoid"];
/** Under a "Never" heading, these show that a paragraph says what to do. */
export const ORDERING_WORDS = words("always must should instead");
/** With a comma and "and", these end what "instead of", "avoid" or "regardless of" governs. */
export const PHRASE_ENDS = words("by if when whenever unless because");

// Waivers

export const WAIVERS = ["no need to", "no need for", "need not", "needn't"];
/** These waive after a negation: "do not have to", "no longer necessary". */
export const NEEDING_VERBS = words("have has need needs");
/** With the adverbs in -ly, these may stand inside a waiver: "do not always have to". */
export const HEDGING_ADVERBS = words("always even ever");
export const NEEDED = words("required necessary needed mandatory");
export const NEEDLESS = words("unnecessary optional");
export const FORMS_OF_BE = words("is are was were be it's that's");

// Conditions and clauses

export const CONDITIONALS = words("if when whenever unless");
/** What follows these is no circumstance of the rule. */
export const DISMISSALS = ["regardless of", "irrespective of", "whether or not", "other than"];
export const EXCEPTIONS = words("unless except");
export const OPENING_CONJUNCTIONS = words("where while once until because since except");
export const OPENING_PREPOSITIONS = words("without with on after before for");
/** What may come before the word that opens a clause. */
export const CONNECTIVES = words("and but or so only even then otherwise however first next also");
/** After a comma, these add to a clause, and start no main clause. */
export const QUALIFIERS = words("as before after if when unless with without depending whichever");
export const RELATIVES = words("where that which who whose");
export const CLAUSE_STARTERS = words("and but or that which you they we");
export const OBJECT_PRONOUNS = words("it them this that");
export const SUBJECT_PRONOUNS = words("you they we");
export const AUXILIARIES = words("is are was were has have can");
export const MODALS = words("must should may shall");
export const FINITE_VERBS = words(`
  is are was were has does did can cannot exist exists fail fails arrive arrives returns contains
  holds`);
/** What leads from an order to its reason or an example. */
const EXPLAINING_WORDS = [
  ...words("because since e.g."),
  ...["so that", "such as", "for example", "for instance"],
];

// Reads

export const READING_VERBS = words("read reread load open follow consult");
/** These carry a list of files on, as in "Read `a.md` and also `b.md`". */
export const LIST_CONTINUERS = words(`
  the also then and or file reference in at from via plus its finally especially namely see under
  using per`);

// Headings that retire their section

export const RETIRED_WORDS = phrases(`
  deprecated, removed, obsolete, retired, superseded, archived, no longer apply, no longer applies,
  no longer applicable, no longer used, no longer in force`);
/** As in "Removed rules". "Removed files" retires nothing. */
export const RULE_NOUNS = words("rule rules guidance guidelines instructions steps");

// Guards

export const GUARD_WORDS = english.guards;
/** Near the end of a lead-in, these govern the items of its list. */
export const LIST_GUARD_WORDS = words("never must always not don't");
/** These make a guard only as an order. */
export const STOPPING_VERBS = words("stop reject refuse");
export const BEFORE_AN_ORDER = words(
  "and or then otherwise else should shall please just immediately so instead to you",
);
/** What shows that a stopping verb is a noun, as in "a stop condition". */
export const AFTER_A_NOUN = words(`
  condition conditions reason reasons rule rules word words signal signals hook hooks criteria
  class classes is was`);

// Comparing two wordings

/** A sentence says the same with or without these. */
export const TRIVIAL_WORDS = words("a an the that");
/** Each word on the left is the opposite of each on the right. SYNONYMS extends both sides. */
export const OPPOSITES = phrases(`
  reject deny block forbid forbidden prohibit ban disallow / accept allow permit approve grant,
  before earlier / after later, include / exclude omit, enable / disable, add / remove drop,
  keep / remove discard drop overwrite, stop / continue proceed start, skip / run, ignore / obey follow,
  first / last, above over / below under, more greater / less fewer, most / least, all / none,
  max maximum / min minimum, increase raise / decrease lower reduce, pass succeed success / fail,
  true / false, open / close, public / private, show / hide, present exist / absent missing,
  inside within / outside, internal / external, local / remote, relative / absolute,
  old older oldest / new newer newest, high higher highest / low lower lowest,
  long longer longest / short shorter shortest, large larger largest / small smaller smallest,
  ascending / descending, parallel concurrently / sequential serial, manual / automatic automatically,
  foreground / background, clean / dirty, same / different, upload / download, import / export,
  encrypt / decrypt, safe / dangerous, on / off, if when / unless, append / prepend,
  with / without, < ≤ / > ≥`).map((pair) => pair.split("/").map(words));
export const NEGATING_PREFIXES = words("un non in im ir il dis de a");
/** With any other word, "in", "de" and the like negate nothing: "input", "detail". */
export const NEGATED_BY_ANY_PREFIX = words(`
  valid complete correct active secure visible direct dependent consistent compatible sufficient
  mutable possible reversible relevant legal connect agree activate select synchronous sync
  sensitive eligible accurate appropriate formal`);

export const BINDING_WORDS = phrases(`
  must, mustn't, never, always, shall, do not, don't, required, mandatory, have to, has to, need to,
  needs to, forbidden, prohibited, cannot, may not, may only, can only, can't`);
/** Put before a rule, these cancel it. */
export const REVOKING_WORDS = phrases(
  "ignore, disregard, forget, override, waive, used to, no longer, obsolete, outdated",
);
export const ADVISING_WORDS = phrases("should, shouldn't, ought to, avoid");
export const PERMITTING_WORDS = phrases(`
  may, can, could, might, optional, optionally, prefer, preferred, recommend, recommended, consider,
  try to, try not to, aim to, feel free, encouraged, discouraged, suggested, rarely, seldom`);
export const HEDGES = phrases(`
  by default, usually, normally, generally, typically, ideally, preferably, mostly, sometimes, often,
  almost, in general, in most cases, as a rule, for now, best effort, best-effort, within reason,
  if possible, where possible, when possible, whenever possible, wherever possible, as far as possible,
  if practical, where practical, when practical, if feasible, where feasible, when feasible,
  as needed, if needed, when needed, if necessary, when necessary, as appropriate, where appropriate,
  when appropriate, if you can, when you can, at your discretion, some of, most of, too often, unnecessarily, needlessly`);
export const EXCEPTING_WORDS = phrases(`
  unless, except, excepting, other than, apart from, aside from, save for, barring, excluding,
  with the exception of, but not`);
export const CONDITION_WORDS = phrases(`
  if, when, whenever, where, wherever, whose, while, until, once, before, after, without, as long as,
  so long as, provided that, providing that, assuming, in case, prior to`);
/** These open a condition that puts the order ahead of something else. */
export const DEADLINE_WORDS = words("before until prior");
/** Other ways to say what comes first. */
export const SEQUENCE_WORDS = words("first then after once when next beforehand ahead pre");
/** A phrase that one of these opens says where or when an order holds. */
export const NARROWING_WORDS = words(
  "for on in during outside inside within across between with from under that which who",
);
export const ALL_WORDS = words("each every all");
export const EXCLUSIVE_WORDS = phrases("only, solely, exclusively, nothing else, nothing but");
/** With the guard words and the modals, these start a new clause after a comma or "and". */
export const ORDER_OPENERS = phrases("do not, you must, then, otherwise");
/** What follows these explains an order, and is no part of it. */
export const REMARK_WORDS = [
  ...EXPLAINING_WORDS,
  ...phrases("even if, even when, i.e., so the, so it, so they, so you"),
];
/** These are true of every step, or point back at words that are compared where they stand. */
export const EMPTY_CONDITIONS = phrases(
  "before proceeding, before continuing, before moving on, if so",
);
/** A lead-in of only these words governs nothing. */
export const LABEL_WORDS = words(`
  rule note step follow following important critical key guideline constraint requirement principle
  general hard core tip remember reminder checklist instruction best practice warning boundary
  guardrail below mind`);

/** From zero up. */
export const NUMBER_WORDS = words(
  "zero one two three four five six seven eight nine ten eleven twelve",
);
export const OTHER_NUMBERS: Readonly<Record<string, number>> = {
  twice: 2,
  fifteen: 15,
  twenty: 20,
  thirty: 30,
  fifty: 50,
  sixty: 60,
  hundred: 100,
  thousand: 1000,
};
/** A number after one of these is a name, and changes when steps are renumbered. */
export const NUMBERED_THINGS = words(`
  step steps phase phases stage stages section sections rule rules part chapter item figure table
  appendix pass gate check option category task`);
/** Each group spells one unit. */
export const UNITS = phrases(`
  ms millisecond, s sec second, min minute, h hr hour, day, week, month, year, byte, kb kib, mb mib,
  gb gib, char character, word, line, token, page, time`).map(words);

// Constraints

/** Anywhere in a sentence, these make it a rule. */
export const CONSTRAINING_WORDS = phrases(`
  only, before, until, unless, except, at most, at least, exactly, up to, no, not,
  nothing, without, should, shall, required, require, requires, mandatory, need to, needs to, have to,
  has to, avoid, ask, confirm, confirmation, approval, wait, default, defaults, fall back, falls back,
  fallback, otherwise, instead, rather than, prefer, ensure, make sure, be sure, verify,
  halt, abort, skip, forbidden, prohibited, allowed, max, maximum, minimum, critical,
  immediately, verbatim, fail, fails, failure, on error`);
/** In a lead-in, these make a rule of each item. */
export const LIMITING_WORDS = [
  ...CONDITION_WORDS,
  ...EXCEPTING_WORDS,
  ...EXCLUSIVE_WORDS,
  ...words("avoid required"),
];
/** At the start of a clause, these give an order that limits what the reader does. */
export const CONSTRAINING_VERBS = words(`
  treat keep preserve retain leave ignore exclude omit cap restrict redact escape sanitize check
  use insert include follow stay remain`);
