/** The ways to write a wanted pin. Each is as strict as its assertion. */
import { slipsIn } from "../../../rules/suspicious-pin/slips.js";
import { isKeys } from "../../config/print.js";
import { escapeRegExp } from "../../text/messages.js";
import type { Entry } from "../assertion.js";
import { Refusal, type Wanted } from "./addition.js";
import { mostOf } from "./wanted.js";

function slipIn(value: string, isPattern: boolean): string | undefined {
  const written = { value: value.trim(), typed: value, isPattern, isMet: false };
  return slipsIn({ ...written, style: "other" })[0]?.message;
}

function firstSlip(value: unknown, key = ""): string | undefined {
  if (typeof value === "string") return slipIn(value, key === "pattern");
  if (Array.isArray(value)) return value.map((item) => firstSlip(item, key)).find(Boolean);
  const pairs = isKeys(value) ? Object.entries(value) : [];
  return pairs.map(([name, each]) => firstSlip(each, name)).find(Boolean);
}

/** Text between slashes would be reported as a mistyped regular expression, unless the first is escaped. */
function withoutSlip(entry: Entry): Entry {
  const { phrase, pattern, ...rest } = entry;
  if (typeof phrase === "string" && slipIn(phrase, false))
    return withoutSlip({ pattern: escapeRegExp(phrase.trim()), ...rest });
  if (typeof pattern === "string" && pattern.startsWith("/") && slipIn(pattern, true))
    return { ...entry, pattern: `\\${pattern}` };
  return entry;
}

function asRaw({ list, entry }: Wanted): Entry | undefined {
  if (list === "required_sections") return undefined;
  if (!Array.isArray(entry.items)) return { ...entry, raw: true };
  const items = entry.items.map((item: unknown) => {
    if (!isKeys(item)) return { phrase: item, raw: true };
    return "section" in item ? item : { ...item, raw: true };
  });
  return { ...entry, items };
}

/** The best comes first. Throws a Refusal. */
export function formsOf(wanted: Wanted): Entry[] {
  const { home, files, list } = wanted;
  const entry = withoutSlip(wanted.entry);
  const slip = firstSlip(entry);
  if (slip) throw new Refusal(`Its pin would look mistyped. ${slip}`);
  const raw = asRaw({ ...wanted, entry });
  const forms = raw ? [entry, raw] : [entry];
  if (list === "forbidden_phrases") return forms;
  const hasFrontmatter = files.some((file) => home.document(file)?.frontmatter);
  if (entry.in !== undefined || !hasFrontmatter) return forms;
  const inFile = (form: Entry): Entry => ({ ...form, in: "file" });
  // A limit on the body alone would let the frontmatter go past it.
  if (mostOf(entry) < Infinity) return forms.map(inFile);
  return forms.flatMap((form) => [form, inFile(form)]);
}
