/** The second cue, in code: a command's operand, traced back to where it came from. */
import { escapeRegExp } from "../text/messages.js";
import type { Mechanism } from "./mechanisms.js";
import { FILE_NAME, type Value } from "./values.js";
import * as V from "./vocabulary.js";
import { anyOf, has, matches, words, wordsOfName } from "./words.js";

/** `unknown` is a name that nothing defines, which the prose around it may explain. */
export interface Operand {
  readonly origin: Value["origin"] | "unknown";
  readonly text: string;
}

const REFERENCE =
  /\$\{?#?(?:[A-Za-z_]\w*|[1-9@*])\}?|(?<![<\w])<[A-Za-z][\w '’-]{0,60}>|\{\{ ?[\w. -]{1,40}\}\}|(?<=["'])\{[\w-]{1,40}\}(?=["'])/g;
const CONTEXT_NAME = words(
  `${anyOf(V.CONTEXT_NOUNS, V.PEOPLE, V.GIVEN)}|${anyOf(V.AGENTS)} (?:\\w+ )?(?:return|response|answer|output|result|message|json|report|verdict)`,
);
const LIKELY_NAME = words(anyOf(V.LIKELY_NOUNS));
const STORED_NAME = words(`${anyOf(V.STORED, V.LOCATIONS)}|dir|tool input|github`);
const PRINTS = /^(?:echo|printf|write-output|cat\s*<<|jq -n|[$"'<{[(])/i;
const OPENS_FILE = /\b(?:open|readFileSync|read_text)\((?!0|["']\/dev\/stdin)/;
const MAX_HOPS = 4;

const ORDER: readonly Operand["origin"][] = ["context", "stored", "likely", "unknown"];
const strongest = (operands: readonly Operand[]): Operand | undefined =>
  ORDER.flatMap((origin) => operands.find((one) => one.origin === origin) ?? [])[0];

/** @param above The code that runs before the reference. */
function trace(text: string, above: string, hops: number): Operand {
  const name = text.replace(/^[${<#]+|[}>]+$/g, "");
  const spoken = wordsOfName(name);
  if (name === "ARGUMENTS") return { origin: "context", text };
  if (/^[1-9@*]$/.test(name)) {
    const inFunction = above.lastIndexOf("() {") > above.lastIndexOf("\n}");
    return { origin: inFunction ? "stored" : "context", text };
  }
  if (!text.startsWith("$"))
    return { origin: has(spoken, STORED_NAME) ? "stored" : "context", text };
  const bound = `${escapeRegExp(name)}\\b`;
  const assignment = matches(
    above,
    new RegExp(`(?<![\\w-])(?:${bound} ?=(?![=~]).*|(?:for|read(?: -\\w+)*) ${bound}.*)`, "g"),
  ).at(-1);
  if (assignment && hops < MAX_HOPS) {
    const hereDocument = /^.*<<.*\n(.*)/.exec(above.slice(assignment.start))?.[1];
    const value = `${assignment.text.replace(/^\w+ ?= ?/, "")} ${hereDocument ?? ""}`;
    const command = /^"?(?:\$\(|`)\s*(.*)/.exec(value)?.[1];
    if (command !== undefined && !PRINTS.test(command) && !command.includes("<<"))
      return { origin: "stored", text };
    const from = strongest(
      matches(value.split(/\s\|\s/, 1)[0]!, REFERENCE)
        .slice(0, 3)
        .map((one) => trace(one.text, above.slice(0, assignment.start), hops + 1)),
    );
    return { origin: from?.origin ?? (command?.includes("<<") ? "unknown" : "stored"), text };
  }
  return { origin: byName(spoken), text };
}

const byName = (spoken: string): Operand["origin"] =>
  has(spoken, STORED_NAME)
    ? "stored"
    : has(spoken, CONTEXT_NAME)
      ? "context"
      : has(spoken, LIKELY_NAME)
        ? "likely"
        : "unknown";

/** Drops an awk or jq program, whose `$1` and `$name` are its own. */
const withoutPrograms = (command: string): string =>
  command.replace(/'[^'\n]*'/g, (quoted) =>
    /^'\$\{?[A-Z_]{2,}\}?'$/.test(quoted) || /ARGUMENTS/.test(quoted)
      ? quoted
      : quoted.replaceAll("$", " "),
  );

/** What `mechanism` is run on in `command`, or nothing if the command does not show it. */
export function operandOf(
  command: string,
  mechanism: Mechanism,
  above: string,
): Operand | undefined {
  const plain = withoutPrograms(command);
  const start =
    matches(
      plain
        .slice(0, mechanism.start)
        .replace(/"[^"$]*"|'[^']*'/g, (quoted) => "x".repeat(quoted.length)),
      /&&|\|\||; |\$\(|\b(?:if|elif|while)\b/g,
    ).at(-1)?.end ?? 0;
  const left = plain.slice(start, mechanism.start).replace(/^[\s!]+/, "");
  const right = plain.slice(mechanism.end).split(/ \|\| | && |; then\b/, 1)[0]!;
  const isPiped = /\s\|\s|\|\s*$/.test(left);
  if (isPiped && !PRINTS.test(left)) return { origin: "stored", text: left };
  if (OPENS_FILE.test(right)) return { origin: "stored", text: right };
  const side =
    isPiped && left.includes("<<")
      ? right
      : isPiped || /^(?:=~|-\w*match)$/.test(mechanism.text)
        ? left
        : right;
  const file = matches(side, FILE_NAME).find(({ text }) => !/schema/i.test(text));
  if (file && !isPiped) {
    const written = matches(above, new RegExp(`.*> ?"?${escapeRegExp(file.text)}.*(?:\\n.*)?`, "g"))
      .at(-1)
      ?.text.trim();
    const source =
      written && PRINTS.test(written.replace(/^cat >/, "echo"))
        ? strongest(matches(written, REFERENCE).map(({ text }) => trace(text, above, 1)))
        : undefined;
    return source?.origin === "context" ? source : { origin: "stored", text: file.text };
  }
  const found = strongest(
    matches(side, REFERENCE)
      .slice(0, 8)
      .map(({ text }) => trace(text, `${above}\n${plain.slice(0, start)}`, 0)),
  );
  // Given as a bare argument, a value is the name of a file for these tools to open.
  const opensIt =
    !isPiped &&
    !/<<|<\(|--arg|--null-input|^ -n\b/.test(right) &&
    /^(?:[jy]q|[ef]?grep|rg|awk|sed|wc|xmllint|\w+sum|\w+lint)$/i.test(mechanism.text);
  if (found) return opensIt ? { ...found, origin: "stored" } : found;
  const pasted = /^.*<<.*\n\s*([([].{0,60}\b(?:paste|here|verbatim)\b.*)/i.exec(command)?.[1];
  if (pasted) return { origin: "unknown", text: pasted };
  const argument = /^\(\s*([A-Za-z_]\w*)\s*[,)]/.exec(right)?.[1];
  return argument ? { origin: byName(wordsOfName(argument)), text: argument } : undefined;
}
