/** Tries a wanted pin on today's text, as `check` would. */
import { keyLines } from "../../config/print.js";
import { readYaml } from "../../config/read.js";
import { Document } from "../../document/document.js";
import { evaluate } from "../../pins/evaluate.js";
import { kindOf, type Pin } from "../../pins/kinds/index.js";
import { faultsOf, pinsOf } from "../../pins/load.js";
import { findMatches } from "../../pins/match.js";
import type { PinContext } from "../../pins/result.js";
import { invariantsShape } from "../../pins/schema.js";
import { resolveScopes } from "../../pins/scope.js";
import { Source } from "../../text/source.js";
import type { Entry } from "../assertion.js";
import { Refusal, type Wanted } from "./addition.js";
import { formsOf } from "./forms.js";
import { keysOf } from "./keys.js";
import { requireError } from "./levels.js";
import { NODE } from "../../node/runtime.js";

export interface Form {
  readonly entry: Entry;
  readonly keys: readonly string[];
}

const invalid = (cause: string): Refusal => new Refusal(`Its pin would not be valid: ${cause}`);

/** The pin that `check` would read from the entry's YAML. */
function pinOf({ list }: Wanted, entry: Entry): Pin {
  const source = new Source("draft.yaml", `${keyLines(list, [entry]).join("\n")}\n`);
  const { value, problems } = readYaml(source, invariantsShape);
  const [pin] = pinsOf(value);
  if (!pin) throw invalid(problems[0]?.message ?? "it is empty.");
  return pin;
}

/** A ban also holds when it looks at nothing, or cannot find its own words. */
function canHit(pin: Pin, context: PinContext): boolean {
  if (pin.kind !== "ban") return true;
  const { scopes } = resolveScopes(pin, context, kindOf(pin).defaultPart, { isBan: true });
  return scopes.some(({ document: { path }, spans }) => {
    if (spans.length === 0 || pin.phrase === undefined) return spans.length > 0;
    const document = new Document(path, `Some ${pin.phrase} here.\n`, { runtime: NODE });
    return findMatches(pin, { document, spans: [document.whole] }, { hidden: true }).length > 0;
  });
}

/** The form to write: one that `isHeld` knows, or else the best. Throws a Refusal when none holds today. */
export function formToWrite(wanted: Wanted, isHeld: (key: string) => boolean): Form {
  const { home, files } = wanted;
  const forms = formsOf(wanted).map((entry) => {
    const written = pinOf(wanted, entry);
    const pin: Pin = { ...written, file: [...files] };
    return { entry, written, pin, keys: keysOf(pin, home) };
  });
  const known = forms.filter(({ keys }) => keys.every(isHeld));
  // Markers may cut the text elsewhere than the test does, so the test itself may pass.
  const fails = wanted.entry.between ? "Its pin, with `between`, fails today" : "It fails today";
  let cause = "Its ban could never hit";
  for (const form of new Set([...known, ...forms])) {
    requireError(home, kindOf(form.pin).rule);
    // This is slow for a pattern, so it waits until the form is tried.
    const [fault] = faultsOf([form.written], home.project);
    if (fault) throw invalid(fault.message);
    if (evaluate(form.pin, home).failures.length > 0) cause = fails;
    else if (canHit(form.pin, home)) return form;
  }
  const [file = ""] = files;
  const where = files.length > 1 ? home.folder : home.pathOf(file);
  throw new Refusal(`${cause} in ${home.workspace.show(where)}.`);
}
