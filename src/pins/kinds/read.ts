/** Required reads: a reference is named, with an instruction to read it, at its point of use. */
import { posix } from "#path";
import { entry } from "../../config/entry.js";
import { described, list, type Value } from "../../config/shape.js";
import { withLeadIns } from "../../prose/sentence.js";
import { instructionFor } from "../../prose/reads.js";
import { locate, sentencesIn, type Passage } from "../../passages/sentences.js";
import { describeTerms } from "../../prose/terms.js";
import { didYouMean, escapeRegExp } from "../../text/messages.js";
import { anyOf, sequence } from "../../text/regex.js";
import { contains, spanOfMatch, spansIn, type Span } from "../../text/span.js";
import { describeInactive, whyNotInForce } from "../in-force.js";
import { common, skillPath } from "../keys.js";
import type { PinKind } from "../kind.js";
import type { Requirement } from "../requirement.js";
import type { Failure, Help, PinContext } from "../result.js";
import { startOf, type Scope } from "../scope.js";
import { keepsTerms, missingTerms, terms } from "../terms.js";

const shape = entry(
  {
    reference: described("The file that the model must be told to read.", skillPath),
    qualifier: described("Words that the instruction must hold, such as `before`.", terms),
    ...common,
  },
  "reference",
);

export type ReadPin = Value<typeof shape> & { readonly kind: "read" };

/** The file that a link points at, from the folder of the file that holds it. */
export function linkTarget(url: string): string {
  const path = url.replace(/[?#].*/s, "");
  try {
    return decodeURIComponent(path).normalize();
  } catch {
    return path;
  }
}

/** A prefix that stands for the skill folder, such as `./`, `{baseDir}/` or `$DIR/`, is fine. Any other makes it another file. */
const PATH_START = /(?<=^|[^\w./-]|(?:^|[^\w./-])\.\/|(?:[}>]|\$\w+)\/)/;
const PATH_END = /(?![\w/-]|\.\w)/;

/** Where a sentence names the file: in a link, or by its path from the skill folder or from the sentence's own file. */
function mentions(reference: string, sentence: Passage, { document, file, spans }: Scope): Span[] {
  const folder = posix.dirname(file);
  const paths = [...new Set([reference, posix.relative(`/${folder}`, `/${reference}`)])].map(
    escapeRegExp,
  );
  const written = sequence([PATH_START, anyOf(...paths), PATH_END], "g");
  const links = document.outline.links
    .filter((link) => contains(sentence, link))
    .map((link) => ({ target: linkTarget(link.url), ...document.reading.fromSource(link) }))
    // A link that is struck or commented out has no text left.
    .filter(({ start, end }) => end > start)
    .map(({ target, start, end }) => ({
      target,
      start: start - sentence.offset,
      end: end - sentence.offset,
    }));
  const linked = links.filter(({ target }) =>
    [".", folder].some((from) => posix.join(from, target) === reference),
  );
  const elsewhere = links.filter(
    ({ target }) => /\.\w+$/.test(target) && posix.basename(target) !== posix.basename(reference),
  );
  const named = Array.from(sentence.text.matchAll(written), (match) => spanOfMatch(match)).filter(
    (name) => !elsewhere.some((link) => contains(link, name)),
  );
  return [...named, ...linked].filter(
    (name) => spansIn(spans, locate(document, sentence, name)).length > 0,
  );
}

/** The lower the rank, the nearer the sentence comes to holding. */
function faultOf(
  pin: ReadPin,
  sentence: Passage,
  scope: Scope,
): (Help & { rank: number; message: string }) | undefined {
  const name = `\`${pin.reference}\``;
  const heading = scope.document.sectionAt(sentence.start)?.title;
  const rulings = mentions(pin.reference, sentence, scope).flatMap(
    (mention) => instructionFor(sentence, mention, heading) ?? [],
  );
  const ruling = rulings.find(({ stance }) => stance === "ordered") ?? rulings[0];
  if (!ruling)
    return {
      rank: 2,
      message: `${name} is mentioned, but with no instruction to read it.`,
      help: `Write "Read ${name}". Load, open, follow and consult count too.`,
    };
  if (ruling.stance === "waived")
    return {
      rank: 1,
      message: `The instruction to read ${name} is waived by "${ruling.cause}".`,
      help: `Make it an order again: "Read ${name}".`,
    };
  if (ruling.stance === "negated")
    return {
      rank: 1,
      message: `The instruction to read ${name} is negated by "${ruling.cause}".`,
      help: "Remove the negation, or end its clause with `;` before the read.",
    };
  const inactive = whyNotInForce(sentence, pin.section);
  if (inactive) {
    const { what, ...advice } = describeInactive(inactive);
    return { rank: 1, message: `The instruction to read ${name} ${what}.`, ...advice };
  }
  const qualifier = missingTerms(pin.qualifier ?? [], withLeadIns(sentence), scope);
  if (qualifier.length === 0) return undefined;
  return {
    rank: 0,
    message: `The instruction to read ${name} has lost its qualifier ${describeTerms(qualifier)}.`,
    help: "Put the qualifier back in this sentence.",
  };
}

function precheck({ reference, origin }: ReadPin, context: PinContext): Failure | undefined {
  if (context.has(reference)) return undefined;
  return {
    at: origin.at,
    message: `The reference \`${reference}\` does not exist.${didYouMean(reference, context.paths)}`,
    help: "Restore the file",
    entryHelp: ", or correct the entry's `reference`.",
  };
}

function requirement(pin: ReadPin): Requirement {
  const { reference } = pin;
  const naming = (scope: Scope): Passage[] =>
    scope.spans
      .flatMap((span) => sentencesIn(scope.document, span))
      .filter((sentence) => mentions(reference, sentence, scope).length > 0);
  return {
    name: `read of \`${reference}\``,
    find: (scope) => naming(scope).filter((sentence) => !faultOf(pin, sentence, scope)),
    explain(tried, where) {
      const [near] = tried
        .flatMap(({ scope }) =>
          naming(scope).flatMap((sentence) => {
            const fault = faultOf(pin, sentence, scope);
            return fault ? [{ at: scope.document.at(sentence), ...fault }] : [];
          }),
        )
        .sort((a, b) => a.rank - b.rank);
      if (near)
        return { at: near.at, message: near.message, help: near.help, entryHelp: near.entryHelp };
      return {
        at: startOf(tried[0].scope),
        message: `Nothing in ${where} tells the model to read \`${reference}\`.`,
        help: `Write "Read \`${reference}\`" at the step that needs it. A mention far away is missed.`,
      };
    },
  };
}

export const read: PinKind<ReadPin> = {
  name: "read",
  lists: {
    required_reads: described(
      "References that the model must be told to read, at the point of use.",
      list(shape),
    ),
  },
  bareKey: "reference",
  rule: "required-read",
  defaultPart: "body",
  isBan: false,
  describe: (pin) => `the read of \`${pin.reference}\``,
  names: ({ reference, origin }) => [{ of: "file", value: reference, origin, key: "reference" }],
  precheck,
  requirement,
  loosenings: (was, now) => [
    was.reference !== now.reference && "names another reference",
    !keepsTerms(was.qualifier, now.qualifier) && "asks for less in `qualifier`",
  ],
};
