/** Bans on forms. They look at how text is written, never at what it chooses to do. */
import type { Document } from "../../document/document.js";
import { locate, sentencesIn } from "../../prose/sentences.js";
import { quote } from "../../text/messages.js";
import { spanAt, spanOfMatch, type Span } from "../../text/span.js";
import type { Outcome, PinContext } from "../result.js";
import type { NotationPin } from "../schema.js";
import { describeScope, resolveScopes } from "../scope.js";

const FIELD = /^[*_]*[A-Z][A-Z0-9]+(?:[ _-][A-Z0-9]+){0,3}[*_]*:[*_]*(?=\s|$)/;

const DEFERRAL = new RegExp(
  [
    "to be (?:decided|determined|defined|confirmed|specified|finali[sz]ed|announced|worked out|filled in)(?: later|(?= *(?:[.,;)]|$)))",
    "(?:will|can|shall) be (?:decided|determined|defined|specified|added|provided|written|worked out|filled in) later",
    "(?:decide|determine|define|specify|figure (?:\\w+ )?out|work (?:\\w+ )?out|fill (?:\\w+ )?in)(?: (?:this|that|it|these|the \\w+))? later",
    "(?:details?|more|specifics|steps|the rest) (?:(?:are |is )?to (?:follow|come)|(?:will )?(?:follows?|comes?) later|will follow|later|forthcoming)",
    "left for later",
    "TB[DAC]",
  ]
    .map((form) => `\\b${form}\\b`)
    .join("|"),
  "gi",
);

/** A line of a paragraph that starts mid-sentence was only wrapped there, and is no field. */
function fields(document: Document): Span[] {
  return document.outline.blocks.flatMap((block) => {
    if (block.kind !== "paragraph") return [];
    const found: Span[] = [];
    let previous = "";
    const lines = [...document.slice(block).matchAll(/^[ \t>]*(.+)/gm)];
    for (const [index, line] of lines.entries()) {
      const { end } = spanOfMatch(line, block.start);
      const isWrapped =
        found.length === 0 && /[a-z,]$/.test(previous) && !FIELD.test(lines[index + 1]?.[1] ?? "");
      if (FIELD.test(line[1]!) && !isWrapped) found.push({ start: end - line[1]!.length, end });
      previous = line[1]!;
    }
    return found;
  });
}

function deferrals(document: Document): Span[] {
  return sentencesIn(document).flatMap((sentence) =>
    Array.from(sentence.prose.matchAll(DEFERRAL), (match) =>
      locate(document, sentence, spanOfMatch(match)),
    ),
  );
}

const FORMS = {
  code_fences: {
    find: (document: Document): Span[] =>
      document.codeBlocks.filter((block) => block.lang !== undefined),
    name: "Code fence",
    help: "Say it in prose.",
  },
  fields: { find: fields, name: "Field line", help: "Write it as a sentence." },
  deferrals: { find: deferrals, name: "Deferral", help: "Make the decision, and state it." },
};

export function evaluateNotation(pin: NotationPin, context: PinContext): Outcome {
  const { scopes, failures } = resolveScopes(pin, context, "body");
  const hits = scopes.flatMap((scope) =>
    [...new Set(pin.forbid)].flatMap((form) => {
      const { find, name, help } = FORMS[form];
      const { document } = scope;
      return find(document)
        .filter((hit) => spanAt(scope.spans, hit.start))
        .map((hit) => ({
          at: document.at(hit),
          message: `${name}${form === "code_fences" ? "" : ` ${quote(document.slice(hit), 50)}`} is not allowed in ${describeScope(pin, scope)}.`,
          help,
        }));
    }),
  );
  return { failures: [...failures, ...hits], matches: [] };
}
