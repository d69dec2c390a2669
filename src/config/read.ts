import { Scalar } from "yaml";
import { shorten } from "../text/messages.js";
import type { Source } from "../text/source.js";
import { parseYaml, type YamlError } from "../text/yaml.js";
import { singleQuoted } from "./scalars.js";
import { Reader, type Problem } from "./reader.js";
import type { Shape } from "./shape.js";

/** Reads one of skillpin's own files. There is a value only when there are no problems. */
export function readYaml<T>(source: Source, shape: Shape<T>): { value?: T; problems: Problem[] } {
  const pasted = pastedWrongly(source);
  if (pasted) return { problems: [pasted] };
  const yaml = parseYaml(source.text, "failsafe");
  // Later syntax errors mostly follow from the first.
  const [error] = yaml.errors;
  if (error) return { problems: [explain(error, source)] };
  const reader = new Reader(source, yaml);
  const value = reader.read(
    shape,
    yaml.root ??
      Object.assign(new Scalar(""), {
        type: "PLAIN" as const,
        range: [0, 0, 0] as [number, number, number],
      }),
    "",
  );
  // An alias repeats the faults of its anchor.
  const problems = [
    ...new Map(
      reader.problems.map((problem) => [`${problem.at.start}:${problem.at.end}`, problem]),
    ).values(),
  ];
  return problems.length > 0 ? { problems } : { value, problems };
}

function explain(error: YamlError, source: Source): Problem {
  const line = source.lineAt(error.start);
  const at = source.at({ start: error.start, end: Math.min(error.end, line.end) });
  const invalid = (cause: string, help: string): Problem => ({
    at,
    message: `Invalid YAML: ${cause}.`,
    help,
  });
  const value = source.slice(line).replace(/^\s*(?:- +)*(?:[a-z_]+: +)?/, "");
  switch (error.code) {
    case "LIMIT":
      return { at, message: `The file ${error.message}.`, help: "Write the entries out plainly." };
    case "DUPLICATE_KEY":
      return invalid(error.message, "Put both under one key.");
    case "TAB_AS_INDENT":
      return invalid("a tab is used for indentation", "Indent with spaces.");
    case "MULTIPLE_DOCS":
      return invalid(
        "a `---` line starts a second document, which would be ignored",
        "Remove that line.",
      );
    case "BAD_DQ_ESCAPE":
      return invalid(
        "in double quotes, a backslash starts an escape, and this is not one",
        "Use single quotes, which keep backslashes.",
      );
  }
  if (/^(?:<{7}|={7}|>{7})/m.test(source.text))
    return invalid("the file holds a merge conflict", "Resolve the conflict.");
  const cause = error.message.replace(/^./, (first) => first.toLowerCase());
  if (/^[*`@%!&|>]|^[^"'{[].*: |^(?:"[^"]*"|\[[^\]]*\])\s*[^\s#,}\]]/.test(value))
    return invalid(cause, `Put the text in quotes: ${singleQuoted(shorten(value, 80))}`);
  return invalid(cause, "Check the indentation, and that every quote and bracket is closed.");
}

/** Leftovers of copying from a page or a chat. YAML would read `- phrase:` and a no-break space as one bare phrase. */
function pastedWrongly(source: Source): Problem | undefined {
  const space = /^[ \t]*(?:-|(?:- +)?[a-z_]+:)?\u00a0/m.exec(source.text);
  if (space) {
    const end = space.index + space[0].length;
    return {
      at: source.at({ start: end - 1, end }),
      message: "Invalid YAML: this is a no-break space, which YAML does not take for a space.",
      help: "Type an ordinary space.",
    };
  }
  const fence = /^\s*```/.exec(source.text);
  return fence
    ? {
        at: source.at(source.lineAt(fence[0].length)),
        message: "Invalid YAML: the file is wrapped in a markdown code fence.",
        help: "Remove the lines of backticks.",
      }
    : undefined;
}
