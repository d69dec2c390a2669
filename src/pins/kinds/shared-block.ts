/** Shared blocks: text between `<!-- NAME:start -->` and `<!-- NAME:end -->`. */
import { entry } from "../../config/entry.js";
import { name } from "../../config/scalars.js";
import { described, list, type Value } from "../../config/shape.js";
import type { Document } from "../../document/document.js";
import { didYouMean, escapeRegExp } from "../../text/messages.js";
import { contains, spanAt, spanOfMatch, type Span } from "../../text/span.js";
import { common } from "../keys.js";
import type { KeyProblem, PinKind, Surroundings } from "../kind.js";
import type { Requirement } from "../requirement.js";
import { startOf } from "../scope.js";

const shape = entry(
  { name: described("A block that skillpin.yaml names under `shared_blocks`.", name), ...common },
  "name",
);

export type BlockPin = Value<typeof shape> & { readonly kind: "block" };

/** The span takes in both markers. */
export interface Copy extends Span {
  readonly opening: Span;
  readonly content: Span;
}

/** A marker in `shown`, which is all code unless given, is only being talked about. `strays` have no partner. */
export function findCopies(
  document: Document,
  name: string,
  shown: readonly Span[] = document.code,
): { copies: Copy[]; strays: Span[] } {
  const copies: Copy[] = [];
  const strays: Span[] = [];
  let opening: Span | undefined;
  for (const match of document.text.includes(name)
    ? document.text.matchAll(new RegExp(`<!--\\s*${escapeRegExp(name)}:(start|end)\\s*-->`, "g"))
    : []) {
    const marker = spanOfMatch(match);
    if (spanAt(shown, marker.start)) continue;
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

function hasShownCopy(document: Document, name: string): boolean {
  const { copies } = findCopies(document, name, document.outline.codeSpans);
  return copies.some(
    ({ start }) => spanAt(document.codeBlocks, start) ?? spanAt(document.conflicts, start),
  );
}

/** Whether a copy equals its source is checked for every skill, listed or not. This is only that it has one. */
function requirement({ name }: BlockPin): Requirement {
  return {
    name: `shared block \`${name}\``,
    find({ document, spans }) {
      const { copies, strays } = findCopies(document, name);
      // A stray marker has a finding of its own.
      return [...copies, ...strays].filter(
        (copy) =>
          !spanAt(document.neverCounted, copy.start) &&
          spans.some((span) => contains(span, { start: copy.start, end: copy.start + 1 })),
      );
    },
    explain: (tried, where) => ({
      at: startOf(tried[0].scope),
      message: `Shared block \`${name}\` is missing from ${where}.${tried.some(({ scope }) => hasShownCopy(scope.document, name)) ? " A copy inside a code block or a merge conflict does not count." : ""}`,
      help: `Copy it from its source, with the lines \`<!-- ${name}:start -->\` and \`<!-- ${name}:end -->\`.`,
    }),
  };
}

function validate({ name }: BlockPin, { sharedBlocks }: Surroundings): KeyProblem | undefined {
  if (sharedBlocks.includes(name)) return undefined;
  return {
    key: "name",
    message: `skillpin.yaml names no shared block \`${name}\`.${didYouMean(name, sharedBlocks)}`,
    help: "Give the block's source under `shared_blocks` in skillpin.yaml.",
  };
}

export const sharedBlock: PinKind<BlockPin> = {
  name: "block",
  lists: {
    shared_blocks: described("Shared blocks that this skill must hold a copy of.", list(shape)),
  },
  bareKey: "name",
  rule: "shared-block",
  defaultPart: "body",
  isBan: false,
  describe: (pin) => `shared block \`${pin.name}\``,
  validate,
  requirement,
  loosenings: (was, now) => [was.name !== now.name && "names another block"],
};
