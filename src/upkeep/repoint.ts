/** The edits that point an entry at a new place, and give it new words. */
import { isMap, isScalar, isSeq } from "yaml";
import { pairOf, replaceScalar, setKeys } from "../config/edit.js";
import type { Rewording } from "../follow/fate.js";
import type { Place } from "../follow/places.js";
import { sectionNameAt } from "../follow/section-names.js";
import { evaluate } from "../pins/evaluate.js";
import { kindOf, type Pin } from "../pins/kinds/index.js";
import { enclosingSection, filesOf } from "../pins/scope.js";
import { isSentence } from "../pins/sentence.js";
import type { Subject } from "../project/subject.js";
import type { Edit } from "../text/view.js";
import { itemOf, slotOf } from "./retire.js";
import type { Keys, Move } from "./step.js";

function holds(subject: Subject, pin: Pin, { file, ...rest }: Keys): boolean {
  const changed = { ...pin, ...rest, ...(file !== undefined && { file: [file] }) };
  return evaluate(changed, subject).failures.length === 0;
}

/** The fewest changes of scope that make the pin hold at its new place. `in` is kept: it says what kind of text counts. */
function scopeFor(subject: Subject, pin: Pin, { file, document, span }: Place): Keys | undefined {
  const { files, failure } = filesOf(pin, subject);
  const moves: Keys = files.includes(file) && !failure ? {} : { file };
  const section =
    sectionNameAt(document, span.start) ?? (document.sectionAt(span.start)?.title || undefined);
  const sections: Keys[] = enclosingSection(pin) === undefined ? [{}] : [{}, { section }];
  const markers: Keys[] =
    pin.between === undefined
      ? [{}]
      : [{}, { between: undefined, ...(section !== undefined && { section }) }];
  return markers
    .flatMap((marker) => sections.map((each) => ({ ...moves, ...each, ...marker })))
    .find((keys) => holds(subject, pin, keys));
}

function reword(pin: Pin, rewording?: Rewording): { pin: Pin; keys: Keys; edits: Edit[] } {
  if (!rewording || pin.kind !== "phrase") return { pin, keys: {}, edits: [] };
  const { was, now, leadIn, column } = rewording;
  if (!pin.any_of) {
    const words = isSentence(pin) ? { sentence: now } : { phrase: now };
    const keys = {
      ...words,
      ...(leadIn && { lead_in: leadIn.now }),
      ...(column && { column: column.now }),
    };
    return { pin: { ...pin, ...keys }, keys, edits: [] };
  }
  const { node, at } = pin.origin;
  const list = isMap(node) ? pairOf(node, "any_of")?.value : undefined;
  const item = isSeq(list) ? list.items[pin.any_of.indexOf(was)] : undefined;
  const inFlow = isSeq(list) && list.flow === true;
  return {
    pin: { ...pin, any_of: pin.any_of.map((each) => (each === was ? now : each)) },
    keys: {},
    edits: isScalar(item) ? [replaceScalar(at.source, item, now, inFlow)] : [],
  };
}

/** Undefined when the pin would not hold there. `section` is set when the entry's has changed. */
export function repoint(
  subject: Subject,
  pin: Pin,
  place: Place,
  rewording?: Rewording,
): { edits: Edit[]; move?: Move; section?: string } | undefined {
  const wording = reword(pin, rewording);
  const scope = scopeFor(subject, wording.pin, place);
  if (!scope) return undefined;
  const { at, node } = pin.origin;
  if (wording.pin.kind === "phrase" && wording.pin.member) {
    const { phrase = "" } = wording.pin;
    if (Object.keys(scope).length > 0)
      return { edits: [], move: { phrase, keys: scope }, section: scope.section };
    const item = itemOf(pin);
    return (
      item && { edits: [replaceScalar(at.source, item.node, phrase, item.list.flow === true)] }
    );
  }
  const inFlow = slotOf(subject, pin)?.list.flow === true;
  const keys = { ...wording.keys, ...scope };
  const edits = setKeys(at.source, node, kindOf(pin).bareKey ?? "", keys, inFlow);
  return { edits: [...edits, ...wording.edits], section: scope.section };
}
