/** Bans on forms. They look at how text is written, never at what it chooses to do. */
import { choice } from "../../config/scalars.js";
import { described, list, map, needing, oneOrMore, type Value } from "../../config/shape.js";
import type { Document } from "../../document/document.js";
import { locate, sentencesIn } from "../../passages/sentences.js";
import { deferralsIn } from "../../prose/deferrals.js";
import { quote } from "../../text/messages.js";
import { spanAt, spanOfMatch, type Span } from "../../text/span.js";
import { common } from "../keys.js";
import type { PinKind } from "../kind.js";
import type { Failure } from "../result.js";
import { describeScope, type Scope } from "../scope.js";
import { isSubset } from "../strictness.js";

const findDeferrals = (document: Document): Span[] =>
  sentencesIn(document).flatMap((sentence) =>
    deferralsIn(sentence.prose).map((span) => locate(document, sentence, span)),
  );

const shape = needing(
  map({
    forbid: described(
      "The forms that the scope must not use.",
      oneOrMore(choice("code_fences", "fields", "deferrals")),
    ),
    ...common,
  }),
  ["forbid"],
);

export type NotationPin = Value<typeof shape> & { readonly kind: "notation" };

/** Such as "**ON ERROR:** stop". */
const FIELD = /^[*_]*[A-Z][A-Z0-9]+(?:[ _-][A-Z0-9]+){0,3}[*_]*:[*_]*(?=\s|$)/;

/** A line of a paragraph that starts mid-sentence was only wrapped there, and is no field. */
function fields(document: Document): Span[] {
  return document.outline.blocks.flatMap((block) => {
    if (block.kind !== "paragraph") return [];
    const found: Span[] = [];
    let previous = "";
    const lines = [...document.slice(block).matchAll(/^[ \t>]*(.+)/gm)];
    for (const [index, line] of lines.entries()) {
      const text = line[1] ?? "";
      const { end } = spanOfMatch(line, block.start);
      const isWrapped =
        found.length === 0 && /[a-z,]$/.test(previous) && !FIELD.test(lines[index + 1]?.[1] ?? "");
      if (FIELD.test(text) && !isWrapped) found.push({ start: end - text.length, end });
      previous = text;
    }
    return found;
  });
}

const FORMS = {
  code_fences: {
    find: (document: Document): Span[] =>
      document.codeBlocks.filter((block) => block.lang !== undefined),
    name: "Code fence",
    help: "Say it in prose.",
  },
  fields: { find: fields, name: "Field line", help: "Write it as a sentence." },
  deferrals: { find: findDeferrals, name: "Deferral", help: "Make the decision, and state it." },
};

function hits(pin: NotationPin, scope: Scope): Failure[] {
  const { document } = scope;
  return [...new Set(pin.forbid)].flatMap((form) => {
    const { find, name, help } = FORMS[form];
    return find(document)
      .filter((hit) => spanAt(scope.spans, hit.start))
      .map((hit) => {
        const what = form === "code_fences" ? name : `${name} ${quote(document.slice(hit), 50)}`;
        const message = `${what} is not allowed in ${describeScope(pin, scope)}.`;
        return { at: document.at(hit), message, help };
      });
  });
}

export const notation: PinKind<NotationPin> = {
  name: "notation",
  lists: { notation: described("Forms that a scope must not use.", list(shape)) },
  rule: "notation",
  defaultPart: "body",
  isBan: true,
  describe: (pin) => `the notation of ${describeScope(pin)}`,
  hits,
  loosenings: (was, now) => [!isSubset(was.forbid, now.forbid) && "forbids fewer forms"],
};
