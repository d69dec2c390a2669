/** Shared blocks: text between `<!-- NAME:start -->` and `<!-- NAME:end -->`. */
import type { Document } from "../../document/document.js";
import { escapeRegExp } from "../../text/messages.js";
import { contains, spanAt, spanOfMatch, type Span } from "../../text/span.js";
import { evaluateRequirement } from "../requirement.js";
import type { Outcome, PinContext } from "../result.js";
import type { BlockPin } from "../schema.js";
import { startOf } from "../scope.js";

/** The span takes in both markers. */
export interface Copy extends Span {
  readonly opening: Span;
  readonly content: Span;
}

/** A marker in inline code is only being talked about, as is a lone one in a code block. `strays` have no partner. */
export function findCopies(document: Document, name: string): { copies: Copy[]; strays: Span[] } {
  const copies: Copy[] = [];
  const strays: Span[] = [];
  let opening: Span | undefined;
  for (const match of document.text.includes(name)
    ? document.text.matchAll(new RegExp(`<!--\\s*${escapeRegExp(name)}:(start|end)\\s*-->`, "g"))
    : []) {
    const marker = spanOfMatch(match);
    if (spanAt(document.outline.codeSpans, marker.start)) continue;
    if (match[1] === "start") {
      if (opening) strays.push(opening);
      opening = marker;
    } else if (opening) {
      copies.push({
        start: opening.start,
        end: marker.end,
        opening,
        content: { start: opening.end, end: marker.start },
      });
      opening = undefined;
    } else strays.push(marker);
  }
  return {
    copies,
    strays: (opening ? [...strays, opening] : strays).filter(
      (marker) => !spanAt(document.codeBlocks, marker.start),
    ),
  };
}

/** Whether a copy equals its source is checked for every skill, listed or not. This is only that it has one. */
export function evaluateBlock(pin: BlockPin, context: PinContext): Outcome {
  const name = pin.name!;
  return evaluateRequirement(pin, context, {
    name: `shared block \`${name}\``,
    find({ document, spans }) {
      const { copies, strays } = findCopies(document, name);
      // A stray marker has a finding of its own.
      return [...copies, ...strays].filter((copy) =>
        spans.some((span) => contains(span, { start: copy.start, end: copy.start + 1 })),
      );
    },
    explain: (tried, where) => ({
      at: startOf(tried[0]!.scope),
      message: `Shared block \`${name}\` is missing from ${where}.`,
      help: `Copy it from its source, with the lines \`<!-- ${name}:start -->\` and \`<!-- ${name}:end -->\`.`,
    }),
  });
}
