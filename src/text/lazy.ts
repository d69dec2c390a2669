/** A value that is made when it is first asked for, so that a run which never asks starts sooner. */
export function lazy<T extends object>(make: () => T): () => T {
  let value: T | undefined;
  return () => (value ??= make());
}
