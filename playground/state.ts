/** All that the page holds, and the link that carries it. */
import type { FileContents } from "../src/library.js";

export interface State {
  /** A file that is not text, or is too large to lint, stays as bytes. */
  readonly files: FileContents;
  /** The earlier version, which `diff` compares with. */
  readonly base: FileContents;
  readonly open: string;
  readonly view: "check" | "diff";
}

/** Chromium refuses an address of over 2 MiB, and Firefox one of over 1 MiB. */
const LONGEST_LINK = 1_000_000;
/** A short link can unpack to far more than a tab can hold. */
const MOST_UNPACKED = 16 * 1024 * 1024;

/** Undefined when it is too much for a link. */
export async function toFragment(state: State): Promise<string | undefined> {
  const json = new Blob([
    JSON.stringify(state, (_, value: unknown) =>
      value instanceof Uint8Array ? [...value] : value,
    ),
  ]);
  if (json.size > MOST_UNPACKED) return undefined;
  const packed = new Response(json.stream().pipeThrough(new CompressionStream("deflate")));
  const bytes = new Uint8Array(await packed.arrayBuffer());
  const text = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  // Chat programs leave a closing `=` out of a link.
  return text.length > LONGEST_LINK ? undefined : text.replace(/=+$/, "");
}

function filesIn(value: unknown): FileContents {
  const entries = Object.entries(value as object).map(([path, content]: [string, unknown]) => {
    if (typeof content === "string") return [path, content] as const;
    if (Array.isArray(content)) return [path, Uint8Array.from(content)] as const;
    throw new Error(`${path} has no content.`);
  });
  return Object.fromEntries(entries);
}

/** Throws for a fragment that `toFragment` did not write. */
export async function fromFragment(fragment: string): Promise<State> {
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      size += chunk.length;
      if (size > MOST_UNPACKED) throw new Error("The link holds too much.");
      controller.enqueue(chunk);
    },
  });
  const packed = new Blob([Uint8Array.from(atob(fragment), (each) => each.charCodeAt(0))]);
  const json = packed.stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit);
  const { files, base, open, view } = (await new Response(json).json()) as Record<string, unknown>;
  return {
    files: filesIn(files),
    base: filesIn(base),
    open: String(open),
    view: view === "diff" ? "diff" : "check",
  };
}
