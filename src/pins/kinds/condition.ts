/** Required conditions: a rule is pinned, and its wording is free. */
import { choice } from "../../config/scalars.js";
import { described, list, map, needing, type Value } from "../../config/shape.js";
import type { Document } from "../../document/document.js";
import type { Block } from "../../document/outline.js";
import { withLeadIns } from "../../prose/sentence.js";
import { sentencesOf, type Passage } from "../../passages/sentences.js";
import { exceptedBy, hasNegation, notBefore, type Ruling } from "../../prose/negation.js";
import { orderAt } from "../../prose/permission.js";
import { describeTerms } from "../../prose/terms.js";
import { spanAt, spansIn, type Span } from "../../text/span.js";
import { describeInactive, whyNotInForce, type NotInForce } from "../in-force.js";
import { common, each, position } from "../keys.js";
import type { PinKind } from "../kind.js";
import type { Requirement } from "../requirement.js";
import type { Failure } from "../result.js";
import { startOf, type Scope } from "../scope.js";
import type { Reasons } from "../strictness.js";
import { keepsTerms, missingTerms, termIn, terms, type Terms, type TermTest } from "../terms.js";

const shape = needing(
  map({
    when: described(
      "The circumstance: a term, `{ any_of }`, or a list of those, all of which are needed.",
      terms,
    ),
    then: described("The action, which must not be negated.", terms),
    never: described("The action, which must be negated.", terms),
    qualifier: described("More words that the rule must keep, such as its timing.", terms),
    unit: described(
      "Where the qualifier may be: in the rule's sentence (the default) or anywhere in its paragraph.",
      choice("sentence", "paragraph"),
    ),
    ...common,
    ...each,
    ...position,
  }),
  ["when"],
  ["then", "never"],
);

export type ConditionPin = Value<typeof shape> & { readonly kind: "condition" };

const actionsOf = (pin: ConditionPin): Terms => pin.then ?? pin.never ?? [];

function nameOf(pin: ConditionPin): string {
  const action = `${pin.then ? "then" : "never"} ${describeTerms(actionsOf(pin))}`;
  return `condition (when ${describeTerms(pin.when)}, ${action})`;
}

/** The sentences of a scope whose block, or a lead-in above it, holds one of `terms`. Other blocks are never split. */
function sentencesWith(terms: readonly string[], { document, spans }: Scope): Passage[] {
  const { reading, outline } = document;
  const holding = new Set(
    terms
      .flatMap((term) => termIn(document, term, reading.text))
      .map((word) => spanAt(outline.blocks, reading.sourceStart(word.start))),
  );
  const isReached = (block: Block | undefined): boolean =>
    block !== undefined &&
    (holding.has(block) || isReached(block.listIntro) || isReached(block.quoteIntro));
  return [...new Set(spans.flatMap((span) => spansIn(outline.blocks, span).filter(isReached)))]
    .flatMap((block) => sentencesOf(document, block))
    .filter((sentence) => spansIn(spans, sentence).length > 0);
}

/** What one sentence lacks. */
interface Reading {
  readonly sentence: Passage;
  readonly action: Terms;
  /** Action terms that are there, but waived, or negated when they must not be, or the reverse. */
  readonly inverted: Terms;
  /** What waives or negates an action term. */
  readonly ruling?: Ruling;
  readonly when: Terms;
  /** `when` terms that are there, but only after words such as "unless" or "not", which are `exception`. */
  readonly excepted: Terms;
  readonly exception?: string;
  readonly qualifier: Terms;
  readonly inactive?: NotInForce;
}

function read(pin: ConditionPin, sentence: Passage, scope: Scope): Reading {
  const chain = withLeadIns(sentence);
  // A lead-in's circumstance governs a whole item, but its action only the item's first sentence.
  const acting = sentence.first ? chain : [sentence];
  const actions = actionsOf(pin);
  const action = missingTerms(actions, acting, scope);
  const heading = scope.document.sectionAt(sentence.start)?.title;
  const rulings: Ruling[] = [];
  const rightWayRound: TermTest = (each, word, term) => {
    const ruling = orderAt(each, word.start, heading);
    // A `never` term such as "not ask" brings its own negation.
    const wanted = pin.then || hasNegation(term) ? "ordered" : "negated";
    rulings.push(ruling);
    return ruling.stance === wanted;
  };
  const when = missingTerms(pin.when, chain, scope);
  const paragraph =
    pin.unit === "paragraph"
      ? chain.flatMap((each) => sentencesOf(scope.document, each.block))
      : chain;
  const exceptions: (string | undefined)[] = [];
  const counts: TermTest = (each, word) => {
    exceptions.push(exceptedBy(each, word.start) ?? notBefore(each, word.start));
    return exceptions.at(-1) === undefined;
  };
  const present = (groups: Terms, missing: Terms): Terms =>
    groups.filter((group) => !missing.includes(group));
  const inverted = missingTerms(present(actions, action), acting, scope, rightWayRound);
  const excepted = missingTerms(present(pin.when, when), chain, scope, counts);
  return {
    sentence,
    action,
    inverted,
    ruling:
      rulings.find(({ stance }) => stance === "waived") ??
      rulings.find(({ stance }) => stance === "negated"),
    when,
    excepted,
    exception: exceptions.find((words) => words !== undefined),
    qualifier: missingTerms(pin.qualifier ?? [], paragraph, scope),
    inactive: whyNotInForce(sentence, pin.section),
  };
}

const faultsIn = ({ action, inverted, when, excepted, qualifier, inactive }: Reading): number =>
  action.length * 8 +
  when.length * 3 +
  inverted.length * 2 +
  excepted.length * 2 +
  qualifier.length +
  (inactive ? 1 : 0);

function explain(pin: ConditionPin, reading: Reading, document: Document): Failure {
  const { sentence, action, inverted, ruling, when, excepted, exception, qualifier } = reading;
  const at = document.at(sentence);
  const acts = `${pin.never ? "forbids" : "says"} ${describeTerms(actionsOf(pin))}`;
  if (action.length > 0) {
    return {
      at,
      message: `The rule for ${describeTerms(pin.when)} no longer says ${pin.never ? "never to " : ""}${describeTerms(action)}.`,
      help: "State the circumstance and the action in one sentence.",
    };
  }
  if (inverted.length > 0 && ruling?.stance === "waived") {
    return {
      at,
      message: `The rule is waived: "${ruling.cause}" leaves ${describeTerms(inverted)} to choice.`,
      help: pin.then ? "Make it an order again." : 'Forbid it again, with "never" or "do not".',
    };
  }
  if (inverted.length > 0) {
    return pin.then
      ? {
          at,
          message: `The rule is inverted: ${describeTerms(inverted)} is negated here, by "${ruling?.cause}".`,
          help: "Remove the negation. If it belongs to another clause, end that clause with `;` or a full stop.",
        }
      : {
          at,
          message: `The rule is inverted: ${describeTerms(inverted)} is no longer negated.`,
          help: 'Say "never" or "do not" before it, in the same clause.',
        };
  }
  if (excepted.length > 0) {
    return {
      at,
      message: `The rule has lost its condition: ${describeTerms(excepted)} now follows "${exception}".`,
      help: 'State it as the circumstance, with "if" or "when".',
    };
  }
  if (when.length > 0) {
    return {
      at,
      message: `The rule has become an absolute: it ${acts}, but has lost its condition ${describeTerms(when)}.`,
      help: "Put the condition back in this sentence.",
    };
  }
  if (reading.inactive) {
    const { what, ...advice } = describeInactive(reading.inactive);
    return { at, message: `The rule for ${describeTerms(pin.when)} ${what}.`, ...advice };
  }
  return {
    at,
    message: `The rule ${acts}, but has lost its qualifier ${describeTerms(qualifier)}.`,
    help: `Put the qualifier back in this ${pin.unit ?? "sentence"}.`,
  };
}

function requirement(pin: ConditionPin): Requirement {
  const actions = actionsOf(pin);
  const name = nameOf(pin);
  /** The rule's words end with its sentence, or with a qualifier later in the paragraph. */
  function extent({ sentence }: Reading, scope: Scope): Span {
    const paragraph = pin.unit === "paragraph" ? sentencesOf(scope.document, sentence.block) : [];
    const above = withLeadIns(sentence)
      .slice(1)
      .flatMap((each) => sentencesOf(scope.document, each.block));
    const last = paragraph.find(
      (_, i) =>
        missingTerms(pin.qualifier ?? [], [...above, ...paragraph.slice(0, i + 1)], scope)
          .length === 0,
    );
    return { start: sentence.start, end: Math.max(sentence.end, last?.end ?? 0) };
  }
  return {
    name,
    find: (scope) =>
      sentencesWith(actions.flat(), scope)
        .filter((sentence) => missingTerms(pin.when, withLeadIns(sentence), scope).length === 0)
        .map((sentence) => read(pin, sentence, scope))
        .filter((reading) => faultsIn(reading) === 0)
        .map((reading) => extent(reading, scope)),
    explain(tried, where) {
      // Of the sentences that lack the same parts, the rule is most likely the one with some of its other words.
      const words = [...pin.when, ...(pin.qualifier ?? [])]
        .flat()
        .flatMap((term) => term.split(/\s+/));
      const overlap = ({ sentence }: Reading): number =>
        words.filter((word) => termIn(sentence.document, word, sentence.text).length > 0).length;
      const near = tried
        .flatMap(({ scope }) =>
          sentencesWith([...actions, ...pin.when].flat(), scope).map((sentence) => ({
            reading: read(pin, sentence, scope),
            scope,
          })),
        )
        .filter(
          ({ reading }) =>
            reading.when.length === 0 || reading.action.length + reading.inverted.length === 0,
        )
        .sort(
          (a, b) =>
            faultsIn(a.reading) - faultsIn(b.reading) || overlap(b.reading) - overlap(a.reading),
        )[0];
      if (near) return explain(pin, near.reading, near.scope.document);
      return {
        at: startOf(tried[0].scope),
        message: `Required ${name} is not stated in ${where}.`,
        help: "State the circumstance and the action in one sentence of prose.",
      };
    },
    explainGone: (failure) => ({
      ...failure,
      message: `Required ${name} has lost its scope. ${failure.message}`,
    }),
  };
}

const loosenings = (was: ConditionPin, now: ConditionPin): Reasons => [
  ...(["when", "then", "never", "qualifier"] as const).map(
    (key) => !keepsTerms(was[key], now[key]) && `asks for less in \`${key}\``,
  ),
  was.qualifier &&
    was.unit !== "paragraph" &&
    now.unit === "paragraph" &&
    "looks for its qualifier in the whole paragraph",
];

export const condition: PinKind<ConditionPin> = {
  name: "condition",
  lists: {
    required_conditions: described(
      "Rules that may be reworded, but not dropped or inverted.",
      list(shape),
    ),
  },
  rule: "required-condition",
  defaultPart: "body",
  isBan: false,
  describe: (pin) => `the ${nameOf(pin)}`,
  requirement,
  loosenings,
};
