/** The `validation_prose` scopes that `init` writes. */
import type { Document } from "../document/document.js";
import { sectionNameAt } from "../follow/section-names.js";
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
  const nameAt = ({ start }: Span): string | undefined => sectionNameAt(document, start);
  const named = new Set<string | undefined>();

  for (const found of sectionsWithValues(document)) {
    const section = found && nameAt(found);
    // Text under the title alone has no name, so it is a scope only where it is the whole file.
    if (named.has(section) || (!section && document.sections.some(nameAt))) continue;
    named.add(section);
    const spans = section ? findSections(document, section) : [document.body];
    if (spans.every(({ start }) => settled.some((span) => spanAt([span], start)))) continue;
    const [recipe] = findMechanisms(document, spans, { tools: [], allow: [] });
    if (recipe) {
      const at = document.at(recipe);
      scopes.failing.push({ section, at, tool: recipe.mechanism });
    } else {
      scopes.entries.push(section ? { section } : { in: "body" });
      settled.push(...spans);
    }
  }
  return scopes;
}
