import { isMap, isScalar, isSeq, type Scalar } from "yaml";
import { exampleSkill, type Report, type Rule } from "../../src/engine/rule.js";
import { kindOf } from "../../src/pins/kinds/index.js";
import type { Source } from "../../src/text/source.js";
import { contains, type Span } from "../../src/text/span.js";
import { spanOfNode } from "../../src/text/yaml.js";
import { slipsIn } from "./slips.js";

/** The keys whose text is for people, or says what an entry of skillpin.yaml applies to. */
const NOTES = new Set(["id", "why", "skills", "files"]);
/** The keys of skillpin.yaml that hold pins. */
const PIN_HOLDERS = ["defaults", "overrides", "documents"];

/** Every slip has one of these in its text, and most values have none. */
const ANY_SIGN = /^['"]?\/|^[“”‘|>]|\n|\\\\|\[:/;

/** Each single value below a node, with its key. An alias is passed over: its anchor is seen once. */
function eachValue(node: unknown, key: string, visit: (node: Scalar, key: string) => void): void {
  if (isScalar(node)) visit(node, key);
  else if (isSeq(node)) for (const item of node.items) eachValue(item, key, visit);
  else if (isMap(node)) {
    for (const pair of node.items) {
      const name = isScalar(pair.key) ? String(pair.key.value) : "";
      if (!NOTES.has(name)) eachValue(pair.value, name, visit);
    }
  }
}

function reportsIn(source: Source, root: unknown, isMet: (value: Span) => boolean): Report[] {
  const reports: Report[] = [];
  eachValue(root, "", (node, key) => {
    const span = spanOfNode(node);
    const typed = source.slice(span).trimEnd();
    if (!ANY_SIGN.test(typed)) return;
    const slips = slipsIn({
      value: String(node.value).trim(),
      typed,
      style:
        node.type === "PLAIN" ? "plain" : node.type === "QUOTE_DOUBLE" ? "doubleQuoted" : "other",
      isPattern: key === "pattern",
      isMet: isMet(span),
    });
    const at = source.at({ start: span.start, end: span.start + typed.length });
    reports.push(...slips.map((slip) => ({ at, ...slip })));
  });
  return reports;
}

export const suspiciousPin: Rule = {
  id: "suspicious-pin",
  severity: "warning",
  summary: "A pin is valid, but surely mistyped.",
  description:
    "A mistyped ban matches nothing, and so passes for ever. This reports a list item that YAML joined to the one above, a pattern or phrase written `/.../i`, doubled backslashes outside double quotes, a POSIX class such as `[[:space:]]`, and a value wrapped in curly quotes. The pin still runs as it is written.",
  remedy: "Write the value as the finding's help shows.",
  failing: {
    "release/SKILL.md": exampleSkill("Run the tests."),
    "release/invariants.yaml": "forbidden_phrases:\n  - pattern: /skip the tests/i\n",
  },
  passing: {
    "release/invariants.yaml":
      "forbidden_phrases:\n  - pattern: skip the tests\n    ignore_case: true\n",
  },
  checkSubject(subject, context) {
    const { pinsFile } = subject;
    if (!pinsFile?.value) return;
    const { source, value } = pinsFile;
    const isMet = (span: Span): boolean =>
      subject.results.some(
        ({ pin, failures }) =>
          pin.origin.at.source === source &&
          contains(pin.origin.at, span) &&
          !kindOf(pin).isBan &&
          failures.length === 0,
      );
    context.reportAll(reportsIn(source, value.origin.node, isMet));
  },
  checkProject({ project }, context) {
    const { at, node } = project.config.origin ?? {};
    if (!at || !isMap(node)) return;
    for (const key of PIN_HOLDERS)
      context.reportAll(reportsIn(at.source, node.get(key, true), () => false));
  },
};
