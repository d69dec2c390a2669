/** What a file or a section has become: where most of its passages went. */
import type { Document } from "../document/document.js";
import type { Section } from "../document/sections.js";
import { passagesIn, type Passage } from "../passages/passages.js";
import { compare, type Comparison, type Version } from "./compare.js";
import { MOST, Tally, weightOf } from "./tally.js";

/** The one file that got most of these passages, and its share of them. */
function destinationOf(
  comparison: Comparison,
  passages: readonly Passage[],
): { file: string; share: number } | undefined {
  const tally = new Tally<string>();
  let total = 0;
  for (const old of passages) {
    total += weightOf(old);
    for (const file of new Set(comparison.successorsOf(old).map((now) => comparison.fileOf(now))))
      tally.add(file, weightOf(old));
  }
  const [first, second] = [...tally].sort(([, a], [, b]) => b - a);
  if (!first || first[1] < MOST * total || first[1] === second?.[1]) return undefined;
  return { file: first[0], share: first[1] / total };
}

/** The file itself if it is still there, or else the new file that got most of its passages. */
export function renamedFile(comparison: Comparison, file: string): string | undefined {
  const { before, after } = comparison;
  if (after.has(file)) return file;
  const found = destinationOf(comparison, before.get(file) ?? [])?.file;
  return found === undefined || before.has(found) ? undefined : found;
}

/** The section as it is now, under any title and in any file. */
export function renamedSection(
  comparison: Comparison,
  document: Document,
  section: Section,
): { document: Document; section: Section } | undefined {
  const [heading] = passagesIn(document, section.heading);
  const [now] = heading ? comparison.successorsOf(heading) : [];
  const found = now?.form === "heading" ? now.section : undefined;
  return now && found && { document: now.document, section: found };
}

/** Pairs each thing that is gone, such as a skill, with the new one that got most of its passages. */
export function renamesAmong<T>(
  gone: readonly T[],
  added: readonly T[],
  passagesOf: (item: T) => readonly Passage[],
): Map<T, T> {
  if (gone.length === 0 || added.length === 0) return new Map();
  const versionOf = (items: readonly T[], side: string): Version =>
    new Map(items.map((item, index) => [`${side} ${index}`, passagesOf(item)]));
  const comparison = compare(versionOf(gone, "old"), versionOf(added, "new"));
  const unclaimed = new Map(added.map((item, index) => [`new ${index}`, item]));
  const claims = gone.flatMap((old, index) => {
    const destination = destinationOf(comparison, comparison.before.get(`old ${index}`) ?? []);
    return destination ? { old, ...destination } : [];
  });
  const renames = new Map<T, T>();
  for (const { old, file } of claims.sort((a, b) => b.share - a.share)) {
    const now = unclaimed.get(file);
    if (now !== undefined) renames.set(old, now);
    unclaimed.delete(file);
  }
  return renames;
}
