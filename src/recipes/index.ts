import type { Document } from "../document/document.js";
import type { Block } from "../document/outline.js";
import type { Section } from "../document/sections.js";
import { sentencesOf, type Passage } from "../passages/sentences.js";
import { byStart, merge, spansIn, type Span } from "../text/span.js";
import { toolsPattern, type Mechanism } from "../prose/recipes/mechanisms.js";
import { mayNameMechanism, mayNameSource, orderIn } from "../prose/recipes/orders.js";
import { takesInValue } from "../prose/recipes/sources.js";
import { declaredInCode, declaredInSentence } from "./declared.js";
import { recipeAt, type Recipe } from "./recipe.js";
import { recipesInShell } from "./shell.js";
import { surroundingsOf } from "./surroundings.js";

export type { Recipe };

/** How many blocks below a source are looked at. */
const REACH = 3;

/** The blocks that may hold a recipe, found without splitting any into sentences. */
function blocksWithOrders(document: Document): Block[] {
  let sinceSource = Infinity;
  return document.outline.blocks.filter((block) => {
    if (block.kind === "code") return false;
    const text = document.slice(block);
    sinceSource = mayNameSource(text) ? 0 : sinceSource + 1;
    return sinceSource <= REACH && block.kind !== "heading" && mayNameMechanism(text);
  });
}

/** A paragraph such as `!test -n "$1"` is meant for the host to run. */
const spokenSentences = (document: Document, block: Block): readonly Passage[] =>
  /^![a-z]/.test(document.text.slice(block.start, block.start + 2))
    ? []
    : sentencesOf(document, block);

/** The sentences and code blocks that judge a value from the model's own context by running a mechanism on it. */
export function findRecipes(document: Document): Recipe[] {
  const inProse = blocksWithOrders(document)
    .flatMap((block) => spokenSentences(document, block))
    .flatMap((sentence) => {
      const order = orderIn(sentence, () => surroundingsOf(document, sentence.block, sentence));
      return order ? recipeAt(sentence, order, sentence.prose) : [];
    });
  return [...inProse, ...recipesInShell(document)].sort(byStart);
}

/** The sentences and code blocks in `scope` that prescribe a mechanism, whatever it is run on. */
export function findMechanisms(
  document: Document,
  scope: readonly Span[],
  options: { tools: readonly string[]; allow: readonly string[] },
): Recipe[] {
  const tools = { added: toolsPattern(options.tools), allowed: toolsPattern(options.allow) };
  const ranges = merge(scope);
  const found = ({ start, end }: Span, mechanism: Mechanism | undefined): Recipe[] =>
    mechanism ? [{ start, end, mechanism: mechanism.text, severity: "error" }] : [];
  return [...new Set(ranges.flatMap((range) => spansIn(document.outline.blocks, range)))].flatMap(
    (block) => {
      if (block.kind === "code")
        return document.isHidden(block.start)
          ? []
          : found(block, declaredInCode(document, block, tools));
      const sentences = spokenSentences(document, block).filter(
        (sentence) => spansIn(ranges, sentence).length > 0,
      );
      return sentences.flatMap((sentence) =>
        found(sentence, declaredInSentence(document, sentence, tools)),
      );
    },
  );
}

/** The innermost sections that take in or judge a value from the model's context. Undefined is the text above the first. */
export function sectionsWithValues(document: Document): Set<Section | undefined> {
  const takesIn = (block: Block): boolean =>
    block.kind === "code"
      ? /\$\{?ARGUMENTS\b/.test(document.slice(block))
      : block.kind === "heading"
        ? takesInValue(document.sectionAt(block.start)?.title ?? "", true)
        : sentencesOf(document, block).some(({ text }) => takesInValue(text, false));
  const blocks = document.outline.blocks.filter(
    (block) => !document.isHidden(block.start) && takesIn(block),
  );
  return new Set(blocks.map(({ start }) => document.sectionAt(start)));
}
