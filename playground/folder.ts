/** Reads a folder that was dropped or chosen. */
import { isSkipped } from "../src/files/walk.js";
import type { FileContents } from "../src/library.js";
import { strictText } from "../src/text/bytes.js";
import { LIMITS } from "../src/text/limits.js";
import { figure } from "../src/text/messages.js";

type Found = readonly [path: string, file: File];

const MOST = { files: 2000, mebibytes: 32 };

export async function* dropped(entries: readonly FileSystemEntry[]): AsyncGenerator<Found> {
  for (const entry of entries.filter(({ name }) => !isSkipped(name))) {
    if (entry.isFile) {
      const file = await new Promise<File>((...ends) =>
        (entry as FileSystemFileEntry).file(...ends),
      );
      yield [entry.fullPath.slice(1), file];
      continue;
    }
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    // A reader gives a folder's entries in batches, and then an empty one.
    for (;;) {
      const batch = await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
      if (batch.length === 0) break;
      yield* dropped(batch);
    }
  }
}

export const chosen = (files: Iterable<File>): Found[] =>
  Array.from(files, (file): Found => [file.webkitRelativePath, file]).filter(
    ([path]) => !path.split("/").some(isSkipped),
  );

export async function read(found: AsyncIterable<Found> | Iterable<Found>): Promise<FileContents> {
  const contents: [string, string | Uint8Array][] = [];
  let size = 0;
  for await (const [path, file] of found) {
    // One byte past the limit is enough for the core to report it.
    const bytes = new Uint8Array(await file.slice(0, LIMITS.fileBytes + 1).arrayBuffer());
    size += bytes.length;
    if (contents.length === MOST.files || size > MOST.mebibytes * 1024 * 1024)
      throw new Error(
        `That folder has over ${figure(MOST.files)} files or ${MOST.mebibytes} MiB. Open the folder of one skill.`,
      );
    const isText = bytes.length <= LIMITS.fileBytes && !bytes.includes(0);
    contents.push([path, (isText ? strictText(bytes) : undefined) ?? bytes]);
  }
  return Object.fromEntries(contents);
}
