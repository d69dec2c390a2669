import type { Memo } from "./memo.js";

/** As `owner.once`, for an answer that also depends on a key, such as a folder. */
export function perKey<Owner extends Memo, Key, Value>(
  make: (owner: Owner, key: Key) => Value,
): (owner: Owner, key: Key) => Value {
  const newTable = (): Map<Key, Value> => new Map();
  return (owner, key) => {
    const table = owner.once(newTable);
    if (!table.has(key)) table.set(key, make(owner, key));
    return table.get(key) as Value;
  };
}
