/** The `validation_prose` scopes that `init` writes. */
import type { Document } from "../document/document.js";
import type { Section } from "../document/sections.js";
import { findSections } from "../pins/section-name.js";
import { findMechanisms, sectionsWithValues } from "../recipes/index.js";
import type { Location } from "../text/source.js";
import { spanAt, type Span } from "../text/span.js";

export interface ProseScopes {
  /** Entries for `validation_prose`, less their `file`. Each holds today. */
  readonly entries: ({ readonly section: string } | { readonly in: "body" })[];
  /** The scopes that would fail today, each with its first recipe. One with no `section` is the whole body. */
  readonly failing: { readonly section?: string; readonly at: Location; readonly tool: string }[];
}

/**
 * The sections that take in or judge a value from the model's context.
 * @param declared What the file's `validation_prose` entries cover already.
 */
export function proseScopes(document: Document, declared: readonly Span[] = []): ProseScopes {
  const scopes: ProseScopes = { entries: [], failing: [] };
  const settled = [...declared];
  const [first, ...rest] = document.sections;
  // A title may change freely, and its section is the whole file, so it never names a scope.
  const title = first?.depth === 1 && rest.every(({ depth }) => depth > 1) ? first : undefined;
  const isUndivided = document.sections.every((section) => section === title);
  const isSettled = ({ start }: Span): boolean => settled.some((span) => spanAt([span], start));
  const named = new Set<Section | undefined>();

  for (const found of sectionsWithValues(document)) {
    const section = found === title ? undefined : found;
    if ((!section && !isUndivided) || named.has(section) || isSettled(section ?? document.body))
      continue;
    const namesakes = section ? findSections(document, section.title) : [];
    if (section && !(section.title && namesakes.includes(section))) continue;
    for (const each of [section, ...namesakes]) named.add(each);
    const spans = section ? namesakes : [document.body];
    const [recipe] = findMechanisms(document, spans, { tools: [], allow: [] });
    if (recipe) {
      const at = document.at(recipe);
      scopes.failing.push({ section: section?.title, at, tool: recipe.mechanism });
    } else {
      scopes.entries.push(section ? { section: section.title } : { in: "body" });
      settled.push(...spans);
    }
  }
  return scopes;
}
