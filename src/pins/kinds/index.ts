/** Every kind of pin. The file's shape, the `Pin` type, evaluation and comparison all come from this list. */
import type { PinKind } from "../kind.js";
import { ban } from "./ban.js";
import { condition } from "./condition.js";
import { notation } from "./notation.js";
import { order } from "./order.js";
import { phrase } from "./phrase.js";
import { read } from "./read.js";
import { section } from "./section.js";
import { sharedBlock } from "./shared-block.js";
import { validationProse } from "./validation-prose.js";

const ALL = [
  phrase,
  condition,
  ban,
  section,
  order,
  read,
  validationProse,
  notation,
  sharedBlock,
] as const;

export type Pin = Parameters<(typeof ALL)[number]["describe"]>[0] & {
  /** Whether it is of `defaults` or `overrides`. */
  readonly isInherited?: true;
};

/** In the order in which the schema lists their keys. */
export const KINDS: readonly PinKind<Pin>[] = ALL;

const BY_NAME = Object.fromEntries(KINDS.map((kind) => [kind.name, kind])) as Record<
  Pin["kind"],
  PinKind<Pin>
>;

export const kindOf = (pin: Pin): PinKind<Pin> => BY_NAME[pin.kind];
