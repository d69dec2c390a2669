/** Compares the copies of one file. */
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import type { Project, Report } from "../../src/engine/rule.js";
import { ancestors, causeOf, isInside, relativePath } from "../../src/files/files.js";
import { isReadable, LEADS_OUTSIDE, type Copy } from "../../src/project/copies.js";
import { strictText } from "../../src/text/bytes.js";
import { firstDifference } from "../../src/text/difference.js";
import { Source, type Location } from "../../src/text/source.js";

/** Where a copy should be. It has no `file` when a folder lacks it. */
export interface Slot {
  readonly path: string;
  readonly file?: Copy;
}

interface Version {
  readonly path: string;
  /** What is compared. Undefined for a file that is absent. */
  readonly content?: string;
  /** Undefined for a binary file too. */
  readonly source?: Source;
  readonly error?: string;
}

function versionOf(project: Project, { path, file }: Slot): Version {
  if (!file) return { path };
  if (file.error !== undefined) return { path, error: file.error };
  if (file.kind !== "file") return { path, error: "it is a broken link, or no regular file" };
  if (!isReadable(project, path)) return { path, error: LEADS_OUTSIDE };
  try {
    const bytes = project.files.read(path, Infinity);
    const text = bytes.includes(0) ? undefined : strictText(bytes);
    if (text === undefined) return { path, content: `bytes ${bytesToHex(sha256(bytes))}` };
    const source = new Source(path, text);
    return { path, source, content: `text ${source.text}` };
  } catch (error) {
    return { path, error: causeOf(error) };
  }
}

/** The first in a tie. */
function mostCommon(versions: readonly Version[]): Version | undefined {
  const counts = new Map<string | undefined, number>();
  for (const { content } of versions) counts.set(content, (counts.get(content) ?? 0) + 1);
  const most = Math.max(...counts.values());
  return versions.find(({ content }) => counts.get(content) === most);
}

function lineOf({ path, source = new Source(path, "") }: Version, offset = 0): Location {
  return source.at(source.lineAt(offset));
}

/** Whether a copy is on the disk, and was passed over because git ignores it or a folder above it. */
function isIgnored({ files, root }: Project, { path, content }: Version): boolean {
  if (content !== undefined || files.kind(path) !== "file") return false;
  return [...ancestors(path)].some((each) => !isInside(each, root) && files.isIgnored(each));
}

function difference(copy: Version, model: Version, project: Project): Report {
  const nameOf = ({ path }: Version): string => `\`${relativePath(project.root, path)}\``;
  const [name, modelName] = [nameOf(copy), nameOf(model)];
  const [absent, present] = copy.content === undefined ? [copy, model] : [model, copy];
  if (isIgnored(project, absent))
    return {
      at: lineOf(present),
      about: name,
      message: `Git ignores ${nameOf(absent)} but not ${nameOf(present)}, so a clone would have only one of them.`,
      help: "Track the file in every copy of the folder, or ignore it in all of them.",
    };
  if (copy.content === undefined)
    return {
      at: lineOf(model),
      about: name,
      message: `${name} is missing. It must be a copy of ${modelName}.`,
      help: "Copy the file there, or delete it from every copy of the folder.",
    };
  if (model.content === undefined)
    return {
      at: lineOf(copy),
      about: name,
      message: `${name} is extra: there is no ${modelName}.`,
      help: "Add the file to every copy of the folder, or delete it.",
    };
  const offset =
    copy.source && model.source ? firstDifference(copy.source.text, model.source.text) : 0;
  return {
    at: lineOf(copy, offset),
    about: name,
    message: `${name} differs from ${modelName}, and they must be identical.`,
    help: "Make the same change in every copy, or copy the right one over the others.",
    related: [{ at: lineOf(model, offset), message: "the other copy is here" }],
  };
}

export function* compare(project: Project, slots: readonly Slot[]): Generator<Report> {
  const versions = slots.map((slot) => versionOf(project, slot));
  for (const version of versions) {
    if (version.error === undefined) continue;
    yield {
      at: lineOf(version),
      message: `Cannot compare \`${relativePath(project.root, version.path)}\` with its copies: ${version.error}.`,
      help: "Replace it with a copy that can be read.",
    };
  }
  const readable = versions.filter(({ error }) => error === undefined);
  const model = mostCommon(readable);
  for (const version of readable)
    if (model && version.content !== model.content) yield difference(version, model, project);
}
