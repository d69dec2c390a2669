/** Makes one configuration of a project's files. */
import { dirname, join, resolve } from "#path";
import type { Origin } from "../config/shape.js";
import { byName, isInside, relativePath, type Files } from "../files/files.js";
import type { Pin } from "../pins/schema.js";
import type { Config } from "./config.js";
import type { Layer } from "./extends.js";

type Keys = Record<string, unknown> & { origin: Origin };

const hasKeys = (value: unknown): value is Keys => value instanceof Object && "origin" in value;

const isDictionary = (value: unknown): value is Map<string, object> => value instanceof Map;

/** Lists add up, maps are merged key by key, and any other value is replaced. */
function merged(under: unknown, over: unknown): unknown {
  if (Array.isArray(under) && Array.isArray(over))
    return [...new Set<unknown>([under, over].flat())];
  if (isDictionary(under) && isDictionary(over)) {
    // A rule's bare level keeps the options that it had.
    const later = [...over].map(([key, entry]) => [key, { ...under.get(key), ...entry }] as const);
    return new Map([...under, ...later]);
  }
  if (!hasKeys(under) || !hasKeys(over)) return over ?? under;
  const keys = Object.keys({ ...under, ...over }).filter((key) => key !== "origin");
  return {
    ...Object.fromEntries(keys.map((key) => [key, merged(under[key], over[key])])),
    origin: { ...over.origin, keys: { ...under.origin.keys, ...over.origin.keys } },
  };
}

const fromRoot = (root: string, file: string, path: string): string =>
  relativePath(root, resolve(dirname(file), path)) || ".";

function withPathsFrom(root: string, { path, config }: Layer): Config {
  const { invariants_dir: folder, shared_blocks: blocks = [] } = config;
  const sources = [...blocks].map(
    ([name, { value, at }]) => [name, { value: fromRoot(root, path, value), at }] as const,
  );
  return {
    ...config,
    invariants_dir: folder && fromRoot(root, path, folder),
    shared_blocks: sources.length > 0 ? new Map(sources) : undefined,
  };
}

/** `defaults.rules` outranks `rules`, but not those of a later file. */
function yieldingTo({ rules }: Config, config: Config): Config {
  if (!rules || !config.defaults?.rules) return config;
  const kept = [...config.defaults.rules].map(
    ([id, setting]) => [id, { ...setting, ...rules.get(id) }] as const,
  );
  return { ...config, defaults: { ...config.defaults, rules: new Map(kept) } };
}

/** Its `origin` is that of the last layer, the project's own. */
export function mergedConfig(root: string, layers: readonly Layer[]): Config {
  const own = layers.at(-1)?.config ?? {};
  if (layers.length < 2) return own;
  const all = [...layers.slice(0, -1).map((layer) => withPathsFrom(root, layer)), own].reduce(
    (under, over) => merged(yieldingTo(over, under), over) as Config,
  );
  return { ...all, origin: own.origin };
}

/** An extended file's `enforced_by` is looked for beside that file, before the skill's folder and the root. */
export function withEnforcerFrom(root: string, files: Files, pin: Pin): Pin {
  if (pin.enforced_by === undefined) return pin;
  const path = fromRoot(root, pin.origin.at.source.path, pin.enforced_by);
  return files.kind(resolve(root, path)) ? { ...pin, enforced_by: path } : pin;
}

/** Git's files, and the disk's in the folders of packages, whose settings may name their other files. */
export function withPackages(files: Files, layers: readonly Layer[]): Files {
  const { disk } = files;
  const folders = layers
    .filter(({ path, isBorrowed }) => isBorrowed && files.kind(path) === undefined)
    .map(({ path }) => /^.*[/\\]node_modules(?=[/\\])/.exec(path)?.[0] ?? dirname(path));
  if (!disk || folders.length === 0) return files;
  const of = (path: string): Files => (folders.some((up) => isInside(up, path)) ? disk : files);
  return {
    kind: (path) => of(path).kind(path),
    list(folder) {
      if (!folders.some((each) => dirname(each) === folder)) return of(folder).list(folder);
      const held = files.list(folder).filter(({ name }) => !folders.includes(join(folder, name)));
      const added = disk.list(folder).filter(({ name }) => folders.includes(join(folder, name)));
      return [...held, ...added].sort(byName);
    },
    read: (path, limit) => of(path).read(path, limit),
    realPath: (path) => of(path).realPath(path),
    isIgnored: (path) => files.isIgnored(path),
    isLeftOut: files.isLeftOut?.bind(files),
    isInAbsentSubmodule: files.isInAbsentSubmodule?.bind(files),
    modeOf: files.modeOf?.bind(files),
    trackedBytes: files.trackedBytes?.bind(files),
    renamedTo: files.renamedTo?.bind(files),
  };
}
