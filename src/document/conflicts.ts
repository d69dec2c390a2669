import { contains, merge, spanAt, type Span } from "../text/span.js";

/** Git writes seven marks, or more under `conflict-marker-size` and in a nested conflict. */
const MARKER = /^(?:(<{7,}|>{7,})(?: .*)?|(={7,})[ \t]*)$/gm;

/** Merge conflicts, from the `<<<<<<<` line to the `>>>>>>>` line. One that a single code block holds is only being shown. */
export function findConflicts(text: string, codeBlocks: readonly Span[]): Span[] {
  if (!text.includes("<<<<<<<")) return [];
  const conflicts: Span[] = [];
  const open: { start: number; width: number; divided: boolean }[] = [];
  for (const match of text.matchAll(MARKER)) {
    const marks = match[1] ?? match[2] ?? "";
    const last = open.at(-1);
    if (marks.startsWith("<")) {
      open.push({ start: match.index, width: marks.length, divided: false });
    } else if (last?.width !== marks.length) continue;
    else if (marks.startsWith("=")) last.divided = true;
    else {
      open.pop();
      const conflict = { start: last.start, end: match.index + match[0].length };
      const block = spanAt(codeBlocks, conflict.start);
      if (last.divided && !(block && contains(block, conflict))) conflicts.push(conflict);
    }
  }
  return merge(conflicts);
}
