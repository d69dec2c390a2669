/** Shapes for single values. Each refuses a value that YAML has silently changed. */
import { isMap, isScalar, type Node } from "yaml";
import { didYouMean, listOf, shorten } from "../text/messages.js";
import { isPlain, kindOf, type Reader } from "./reader.js";
import { mapped, refined, type Shape } from "./shape.js";

export const singleQuoted = (text: string): string => `'${text.replaceAll("'", "''")}'`;

const quoteIt = (typed: string): string => `Put it in quotes: ${singleQuoted(shorten(typed, 80))}`;

/** For text that YAML took for a map or a list. */
export function needsQuotes(node: Node, reader: Reader, path: string): undefined {
  const typed = reader.source.slice(reader.at(node));
  const cause = /^[[{]/.test(typed)
    ? `starts with \`${typed[0]}\``
    : isMap(node)
      ? "holds a colon"
      : undefined;
  if (!cause) return reader.fail(node, path, `expected text, found ${kindOf(node)}.`);
  return reader.fail(
    node,
    path,
    `expected text, but YAML reads this as ${kindOf(node)}, because it ${cause} and is not quoted.`,
    quoteIt(typed),
  );
}

function textShape(mayHoldHash: boolean): Shape<string> {
  return {
    schema: { type: ["string", "number", "boolean"], pattern: "\\S" },
    read(node, reader, path) {
      if (!isScalar(node)) return needsQuotes(node, reader, path);
      const { source } = reader;
      const at = reader.at(node);
      const value = String(node.value ?? "");
      const rest = isPlain(node)
        ? source.slice({ start: at.end, end: source.lineAt(at.end).end })
        : "";
      const isAliased = (): boolean => [...reader.yaml.aliases.values()].includes(node);
      if (
        (node.tag && !node.tag.startsWith("tag:yaml.org")) ||
        (node.anchor && isPlain(node) && !isAliased())
      ) {
        const lost = node.tag ?? `&${node.anchor}`;
        return reader.fail(
          node,
          path,
          `YAML drops the leading \`${lost}\` from this text.`,
          quoteIt(`${lost} ${value}`),
        );
      }
      if (value.trim() === "") {
        if (/^\s*#/.test(rest))
          return reader.fail(
            node,
            path,
            "is empty, because YAML reads an unquoted `#` as the start of a comment.",
            quoteIt(rest),
          );
        return reader.fail(node, path, "is empty.", "Fill it in, or remove it.");
      }
      if (mayHoldHash && /^[ \t]+#\S/.test(rest)) {
        return reader.fail(
          node,
          path,
          `YAML cuts this text at the \`#\` and drops \`${shorten(rest, 40)}\`.`,
          `${quoteIt(value + rest)}. For a comment, put a space after the \`#\`.`,
        );
      }
      const escape =
        node.type === "QUOTE_DOUBLE"
          ? /^(?:[^\\]|\\[^])*?(\\[0abefvNLP_])/.exec(source.slice(at))?.[1]
          : undefined;
      if (escape)
        return reader.fail(
          node,
          path,
          `in double quotes, YAML turns \`${escape}\` into a control character.`,
          "Use single quotes, which keep backslashes.",
        );
      return node.type?.startsWith("BLOCK") ? value.replace(/\n+$/, "") : value;
    },
  };
}

/** Words from a skill or about it, where ` #general` is more likely text than a comment. */
export const text: Shape<string> = textShape(true);

export const name: Shape<string> = mapped(textShape(false), (value) => value.trim().normalize());

/** A path with `/`, and no leading `./`. A backslash before a glob character is an escape, not a separator. */
export const path: Shape<string> = mapped(
  refined(name, (value) => {
    if (/^!(?:\.?[/\\])*$/.test(value))
      return ["has no glob after its `!`.", "Write one, such as '!drafts/**'."];
    return /[\t\n\r]/.test(value)
      ? ["holds a tab or line break.", "Use `/`, or single quotes, which keep backslashes."]
      : undefined;
  }),
  (value) =>
    value
      .replace(value.includes("/") ? /\\(?![[\]{}()])/g : /\\/g, "/")
      .replace(/\/{2,}/g, "/")
      .replace(/(?<=^!?|\/)(?:\.\/)+/g, ""),
);

export function choice<const T extends string>(...choices: T[]): Shape<T> {
  return {
    schema: { enum: choices },
    read(node, reader, at) {
      const typed = isScalar(node) ? String(node.value) : "";
      if (choices.includes(typed as T)) return typed as T;
      const hint = didYouMean(typed, choices);
      const prefix = choices.find((each) => typed.length > 2 && each.startsWith(typed));
      return reader.fail(
        node,
        at,
        `expected ${listOf(choices, "or")}, found ${kindOf(node)}.${hint || (prefix ? ` Did you mean \`${prefix}\`?` : "")}`,
      );
    },
  };
}

export const flag: Shape<boolean> = {
  schema: { type: "boolean" },
  read(node, reader, at) {
    const typed = isScalar(node) ? String(node.value) : "";
    if (/^(?:true|yes|on)$/i.test(typed)) return true;
    if (/^(?:false|no|off)$/i.test(typed)) return false;
    return reader.fail(node, at, `expected true or false, found ${kindOf(node)}.`);
  },
};

export function integer(minimum: number): Shape<number> {
  return {
    schema: { type: "integer", minimum },
    read(node, reader, at) {
      const typed = isScalar(node) ? String(node.value) : "";
      const value = /^(?:\d{1,15}|\d{1,3}(?:[,_]\d{3}){1,4})$/.test(typed)
        ? Number(typed.replace(/[,_]/g, ""))
        : NaN;
      return value >= minimum
        ? value
        : reader.fail(
            node,
            at,
            `expected a whole number of at least ${minimum}, found ${kindOf(node)}.`,
          );
    },
  };
}
