/** Finds the guard sentences of a base that a skill no longer states. */
import type { Document } from "../document/document.js";
import type { Skill } from "../project/skill.js";
import { guardsOf } from "../prose/guards.js";
import type { Sentence } from "../prose/sentences.js";
import type { Location } from "../text/source.js";
import { PassageIndex } from "./guard-index.js";
import { passageOf, passagesOf } from "./guard-passages.js";
import { judge } from "./guard-verdict.js";

export interface LostGuard {
  /** The file that it was in, from the skill's folder. */
  readonly file: string;
  readonly document: Document;
  readonly guard: Sentence;
  readonly loss: "gone" | "negation" | "condition";
  /** What is left of it. */
  readonly now?: { readonly at: Location; readonly text: string };
}

export function lostGuards(before: Skill, after: Skill): LostGuard[] {
  const passages = after.documents.flatMap(passagesOf);
  const settled = new Set(passages.map(({ key }) => key));
  const lost: LostGuard[] = [];
  let index: PassageIndex | undefined;
  for (const file of before.markdownPaths) {
    const document = before.document(file);
    if (!document) continue;
    for (const guard of guardsOf(document)) {
      const passage = passageOf(document, guard);
      if (settled.has(passage.key)) continue;
      settled.add(passage.key);
      index ??= new PassageIndex(passages, before.documents.flatMap(passagesOf));
      const verdict = judge(passage, index);
      if (!verdict) continue;
      const { loss, now } = verdict;
      lost.push({
        file,
        document,
        guard,
        loss,
        now: now && { at: now.document.at(now.sentence), text: now.sentence.text },
      });
    }
  }
  return lost;
}
