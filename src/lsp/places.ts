/** Between skillpin's paths and positions and the protocol's. */
import { fileURLToPath, pathToFileURL } from "node:url";
import type { Position, Range } from "vscode-languageserver";
import type { Location, Source } from "../text/source.js";

/** Undefined for a buffer that is no file, such as an untitled one. */
export function pathOf(uri: string): string | undefined {
  try {
    return fileURLToPath(uri);
  } catch {
    return undefined;
  }
}

export const uriOf = (path: string): string => pathToFileURL(path).href;

export const toPosition = ({ line, column }: { line: number; column: number }): Position => ({
  line: line - 1,
  character: column - 1,
});

export const toRange = ({ source, start, end }: Location): Range => ({
  start: toPosition(source.position(start)),
  end: toPosition(source.position(end)),
});

export function toOffset(source: Source, { line, character }: Position): number {
  const { start, end } = source.line(line + 1);
  return Math.min(start + character, end);
}
