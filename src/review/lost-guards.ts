/** Finds the guard sentences of a base that a skill no longer states. */
import type { Document } from "../document/document.js";
import { guardsOf } from "../document/guards.js";
import type { Sentence } from "../document/sentences.js";
import type { Location } from "../document/source.js";
import type { Skill } from "../engine/skill.js";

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
  const kept = new Set(after.documents.flatMap((document) => document.sentences.map((sentence) => sentence.text)));
  return before.markdownPaths.flatMap((file) => {
    const document = before.document(file);
    return (document ? guardsOf(document) : [])
      .filter((guard) => !kept.has(guard.text))
      .map((guard): LostGuard => ({ file, document: document!, guard, loss: "gone" }));
  });
}
