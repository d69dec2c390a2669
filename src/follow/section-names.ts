/** The `section` that an entry gives for a place, so that it outlasts a new title or new step numbers. */
import type { Document } from "../document/document.js";
import type { Section } from "../document/sections.js";
import { passagesIn } from "../passages/passages.js";
import { bareName, findSections } from "../pins/section-name.js";
import { quoteSentence } from "../pins/sentence.js";
import { perKey } from "../text/per-key.js";

/** The ways to write one heading, the most lasting first. Each finds it. */
function spellingsOf(document: Document, section: Section): string[] {
  const [heading] = passagesIn(document, section.heading);
  const whole = heading ? quoteSentence(heading) : section.title;
  const spellings = new Set([bareName(whole), whole, section.title]);
  return [...spellings].filter((name) => name && findSections(document, name).includes(section));
}

/** A level-1 heading that comes first, and either opens the file or is the only one. */
function isTitle({ sections, outline }: Document, section: Section): boolean {
  if (section !== sections[0] || section.depth > 1) return false;
  const isAlone = sections.every((each) => each === section || each.depth > 1);
  return isAlone || outline.blocks[0]?.start === section.start;
}

/** The whole path below the title, since each heading above governs too. It finds as few other sections as can be. */
export function nameOfSection(document: Document, section: Section): string | undefined {
  const parents: string[][] = [];
  for (let above = section.parent; above && !isTitle(document, above); above = above.parent)
    parents.unshift(spellingsOf(document, above));
  const bare = parents.flatMap((spellings) => spellings.slice(0, 1));
  const numbered = parents.flatMap((spellings) => spellings.slice(-1));
  let best: { name: string; found: number } | undefined;
  for (const own of spellingsOf(document, section)) {
    const paths = [
      [...bare, own],
      [...bare, `${"#".repeat(section.depth)} ${own}`],
      [...numbered, own],
      // No path can have a step that itself holds " > ".
      [own],
    ];
    for (const name of paths.map((steps) => steps.join(" > "))) {
      const found = findSections(document, name);
      if (found.includes(section) && found.length < (best?.found ?? Infinity))
        best = { name, found: found.length };
      if (best?.found === 1) return name;
    }
  }
  return best?.name;
}

const nameOnce = perKey(nameOfSection);

/** The name of the innermost section around an offset. The file's title is no section. */
export function sectionNameAt(document: Document, offset: number): string | undefined {
  const section = document.sectionAt(offset);
  return !section || isTitle(document, section) ? undefined : nameOnce(document, section);
}
