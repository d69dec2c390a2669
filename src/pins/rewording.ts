/** Puts a pin's rewording to the one comparison. */
import { compareWording, type Comparison } from "../prose/compare.js";
import type { Signal } from "../prose/signals.js";
import { listOf } from "../text/messages.js";
import type { Rewording } from "./result.js";

/** Judges the entry's own words, and a sentence's lead-in if that changed. */
export const compareRewording = ({ was, now, leadIn }: Rewording): Comparison =>
  compareWording({ text: was, leadIn: leadIn?.was }, [{ text: now, leadIn: leadIn?.now }]);

/** Such as "the signals `force` and `number`". */
export const describeSignals = (signals: readonly Signal[]): string =>
  `the signal${signals.length > 1 ? "s" : ""} ${listOf(signals.map((signal) => `\`${signal}\``))}`;
