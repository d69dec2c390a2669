import { isMarkdown, type Document } from "../document/document.js";
import { frontmatterYaml } from "../document/metadata.js";
import { causeOf, isInside, type Files } from "../files/files.js";
import { decode } from "../text/decode.js";
import { LIMITS, UnreadableError } from "../text/limits.js";

/** Whether a path resolves inside one of the real paths in `roots`. */
export function leadsInside(files: Files, path: string, roots: readonly string[]): boolean {
  const real = files.realPath(path);
  return roots.some((root) => isInside(root, real));
}

/**
 * A file's text, or an UnreadableError thrown. It must lead inside `roots`, so that a link in a pull request cannot make CI
 * print a file from elsewhere.
 */
export function readText(
  files: Files,
  path: string,
  roots: readonly string[],
  allowUtf16 = false,
): string {
  if (!leadsInside(files, path, roots)) {
    throw new UnreadableError(
      "it is a link to a file outside both the project and the skill's folder",
      "Replace the link with a copy of the file.",
    );
  }
  let bytes: Uint8Array;
  try {
    bytes = files.read(path, LIMITS.fileBytes + 1);
  } catch (error) {
    throw new UnreadableError(
      `it cannot be read (${causeOf(error)})`,
      "Check its permissions and, if it is a link, where it leads.",
    );
  }
  if (bytes.length > LIMITS.fileBytes)
    throw new UnreadableError(
      "it is over the limit of 1 MiB",
      "Split it, or move it out of the skill.",
    );
  return decode(bytes, allowUtf16);
}

/** As `readText`, where a file that cannot be read is only passed over. */
export function textOrNone(...read: Parameters<typeof readText>): string | undefined {
  const text = orUnreadable(() => readText(...read));
  return typeof text === "string" ? text : undefined;
}

/** Markdown and UTF-16 are taken for text, so that they are reported and not passed over. */
export function isBinary(files: Files, path: string): boolean {
  if (isMarkdown(path)) return false;
  try {
    const head = files.read(path, 8000);
    return head.includes(0) && head[0] !== 0xfe && !(head[0] === 0xff && head[1] === 0xfe);
  } catch {
    return false;
  }
}

/** Throws an UnreadableError for frontmatter that is past a limit of the YAML reader. */
export function checkFrontmatterLimits(document: Document): void {
  const limit = frontmatterYaml(document)?.errors.find((error) => error.code === "LIMIT");
  if (!limit || !document.frontmatter) return;
  const { line } = document.position(document.frontmatter.yaml.start + limit.start);
  throw new UnreadableError(
    `its frontmatter ${limit.message}`,
    "Write the values out plainly.",
    line,
  );
}

export function orUnreadable<T>(read: () => T): T | UnreadableError {
  try {
    return read();
  } catch (error) {
    if (error instanceof UnreadableError) return error;
    throw error;
  }
}
