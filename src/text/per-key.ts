import type { Memo } from "./memo.js";

/** As `owner.once`, for an answer that also depends on a key, such as a folder. */
export function perKey<Owner extends Memo, Key, Value>(
  make: (owner: Owner, key: Key) => Value,
): (owner: Owner, key: Key) => Value {
  const newTable = (): Map<Key, Value> => new Map();
  return (owner, key) => {
    const table = owner.once(newTable);
    const known = table.get(key) as Value;
    if (known !== undefined || table.has(key)) return known;
    const made = make(owner, key);
    table.set(key, made);
    return made;
  };
}
