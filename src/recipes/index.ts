import type { Document } from "../document/document.js";
import type { Block } from "../document/outline.js";
import type { Section } from "../document/sections.js";
import { sentencesOf, type Passage } from "../passages/sentences.js";
import { byStart, merge, spanAt, spansIn, type Span } from "../text/span.js";
import { toolsPattern, type Mechanism } from "../prose/recipes/mechanisms.js";
import { checkIn, mayNameMechanism } from "../prose/recipes/applied.js";
import { sourcesIn, takesInValue } from "../prose/recipes/sources.js";
import { declaredInCode, declaredInSentence } from "./declared.js";
import { recipeAt, type Recipe } from "./recipe.js";
import { recipesInShell } from "./shell.js";
import { isSnippet, recipeInSnippet } from "./snippets.js";
import { surroundingsOf } from "./surroundings.js";

export type { Recipe };

/** How far above a mechanism its value may be named. */
const REACH = { blocks: 3, characters: 700 };

/** The blocks that may hold a recipe, found without splitting any into sentences. */
function candidates(document: Document): Block[] {
  const { blocks } = document.outline;
  return blocks.filter((block, index) => {
    if (block.kind === "code") return isSnippet(document, block);
    if (block.kind === "heading" || !mayNameMechanism(document.slice(block))) return false;
    const above = blocks[Math.max(0, index - REACH.blocks)]!;
    const start = Math.max(above.start, block.start - REACH.characters);
    const { end } = (block.kind === "cell" && block.container) || block;
    const near = `${document.sectionAt(end - 1)?.title} ${document.slice({ start, end })}`;
    return /\barg/i.test(near) || sourcesIn(near.replace(/[\s*_`>|]+/g, " ")).length > 0;
  });
}

/** A paragraph such as `!test -n "$1"` is meant for the host to run. */
const spokenSentences = (document: Document, block: Block): readonly Passage[] =>
  /^![a-z]/.test(document.text.slice(block.start, block.start + 2))
    ? []
    : sentencesOf(document, block);

/** The sentences and code blocks that judge a value from the model's own context by running a mechanism on it. */
export function findRecipes(document: Document): Recipe[] {
  const traced = recipesInShell(document);
  const others = candidates(document).flatMap((block) => {
    if (block.kind === "code")
      return spanAt(traced, block.start) ? [] : (recipeInSnippet(document, block) ?? []);
    return spokenSentences(document, block).flatMap((sentence) => {
      if (!mayNameMechanism(document.slice(sentence))) return [];
      const check = checkIn(sentence, surroundingsOf(document, block, sentence));
      return check ? recipeAt(sentence, check, sentence.prose) : [];
    });
  });
  return [...traced, ...others].sort(byStart);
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
