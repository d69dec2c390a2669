/** The sources of a project's shared blocks, and the copies that differ from them. */
import { Document } from "../document/document.js";
import { findCopies, type Copy } from "../pins/kinds/shared-block.js";
import { UnreadableError } from "../text/limits.js";
import type { Location } from "../text/source.js";
import { perKey } from "../text/per-key.js";
import type { Project } from "./project.js";
import { orUnreadable, readText } from "./reading.js";
import type { Subject } from "./subject.js";

/** The text between the source's markers, or why there is none. */
export type SharedSource =
  { readonly at: Location } | { readonly cause: string; readonly help: string };

export interface Drift {
  readonly name: string;
  readonly document: Document;
  readonly copy: Copy;
  readonly source: { readonly at: Location };
}

function load(project: Project, name: string): SharedSource {
  const path = project.sharedSourcePath(name);
  if (project.files.kind(path) === undefined)
    return { cause: "it does not exist", help: "Restore the file, or correct its path." };
  const document = orUnreadable(
    () =>
      new Document(path, readText(project.files, path, project.readableRoots), {
        runtime: project.runtime,
      }),
  );
  if (document instanceof UnreadableError) return { cause: document.message, help: document.help };
  const live = findCopies(document, name);
  // A guide for contributors may be the source, and show the block in a fence for them to copy.
  const { copies, strays } =
    live.copies.length > 0 ? live : findCopies(document, name, document.outline.codeSpans);
  const [first] = copies;
  const texts = new Set(copies.map((copy) => document.slice(copy.content)));
  if (first && strays.length === 0 && texts.size === 1) return { at: document.at(first.content) };
  return {
    cause:
      copies.length > 1
        ? "it holds the block more than once"
        : "it does not hold one pair of the block's markers",
    help: `Put the text between \`<!-- ${name}:start -->\` and \`<!-- ${name}:end -->\`, once.`,
  };
}

export const sharedSource = perKey(load);

export function driftedCopies(subject: Subject): Drift[] {
  return subject.project.sharedBlocks.flatMap((name) => {
    const source = sharedSource(subject.project, name);
    if ("cause" in source) return [];
    return [...subject.documents, ...(subject.asidesNaming?.(name) ?? [])].flatMap((document) =>
      findCopies(document, name)
        .copies.filter((copy) => document.slice(copy.content) !== source.at.source.slice(source.at))
        .map((copy) => ({ name, document, copy, source })),
    );
  });
}
