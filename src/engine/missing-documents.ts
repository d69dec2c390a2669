/** What `stale-exception` says of an item of `files` that names no file. */
import { basename, dirname, join } from "#path";
import { listOrNone } from "../files/files.js";
import { isGlob } from "../pins/scope.js";
import type { Unmatched } from "../project/documents.js";
import { bareGlob } from "../project/path-globs.js";
import { didYouMean } from "../text/messages.js";
import type { Report } from "./rule.js";

function explain({ project: { files, root }, glob }: Unmatched): Pick<Report, "message" | "help"> {
  const name = bareGlob(glob);
  const path = join(root, name);
  const siblings = listOrNone(files, dirname(path)).filter(({ kind }) => kind === "file");
  if (files.kind(path) === "folder")
    return {
      message: `\`${name}\` is a folder, not a document, so its pins are not checked.`,
      help: `Write \`${join(name, "**/*.md").replaceAll("\\", "/")}\` for the markdown in it.`,
    };
  if (isGlob(name) || siblings.some((each) => each.name === basename(path)))
    return {
      message: `No document matches \`${name}\`, so its pins are not checked.`,
      help: "Restore the files",
    };
  const hint = didYouMean(
    basename(path),
    siblings.map((each) => each.name),
  );
  return {
    message: `The document \`${name}\` does not exist, so its pins are not checked.${hint}`,
    help: "Restore the file",
  };
}

export function missingDocument(unmatched: Unmatched): Report {
  const { message, help } = explain(unmatched);
  return {
    at: unmatched.glob.at,
    message,
    help,
    entryHelp: help.endsWith(".") ? undefined : ", or correct the entry's `files`.",
    alwaysFails: true,
  };
}
