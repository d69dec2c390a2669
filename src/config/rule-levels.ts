/** The shape of `rules`: a level for each rule, with options for a plugin's. */
import { isMap, isScalar, isSeq, type Node } from "yaml";
import { didYouMean } from "../text/messages.js";
import type { Location } from "../text/source.js";
import { parseYaml } from "../text/yaml.js";
import { isPlain, type Reader } from "./reader.js";
import { ALWAYS_ON, isPluginRule, PLUGIN_RULE_ID, RULE_IDS, type Level } from "./rule-ids.js";
import { choice } from "./scalars.js";
import { described, dictionary, refined, type Shape } from "./shape.js";

export interface Setting {
  readonly value: Level;
  /** Left out where none are written. */
  readonly options?: Readonly<Record<string, unknown>>;
}

/** The file is read with every scalar as text, but a plugin expects `12` to be a number. */
function dataOf(written: Node, reader: Reader): unknown {
  const node = reader.resolve(written);
  if (isSeq(node)) return node.items.map((item) => dataOf(item as Node, reader));
  if (isMap(node))
    return Object.fromEntries(
      reader.pairs(node).map(({ name, value }) => [name, dataOf(value, reader)]),
    );
  const text = String((isScalar(node) && node.value) || "");
  if (!isPlain(node)) return text;
  const { root } = parseYaml(`- ${text}`, "core");
  const [typed] = isSeq(root) ? root.items : [];
  return isScalar(typed) && typeof typed.value !== "string" ? typed.value : text;
}

const level = choice("error", "warning", "off");

const setting: Shape<Setting> = {
  schema: {
    anyOf: [
      level.schema,
      { type: "array", items: [level.schema, { type: "object" }], minItems: 1, maxItems: 2 },
    ],
  },
  read(node, reader, path) {
    const [first, options, extra] = isSeq(node) ? (node.items as Node[]) : [node];
    if (!first || extra || (options && !isMap(reader.resolve(options))))
      return reader.fail(
        node,
        path,
        "expected a level, and then a map of options.",
        "Write `[error, { max: 12 }]`.",
      );
    const value = reader.read(level, first, path);
    if (!value || !options) return value && { value };
    return { value, options: dataOf(options, reader) as Setting["options"] };
  },
};

const settings = dictionary(setting);

const byRule: Shape<Map<string, Setting & { readonly at: Location }>> = {
  schema: {
    ...settings.schema,
    propertyNames: { anyOf: [{ enum: RULE_IDS }, { pattern: PLUGIN_RULE_ID.source }] },
    patternProperties: { "/": setting.schema },
    additionalProperties: {
      anyOf: [level.schema, { type: "array", items: level.schema, minItems: 1, maxItems: 1 }],
    },
  },
  read(node, reader, path) {
    const before = reader.problems.length;
    for (const { name, key } of isMap(node) ? reader.pairs(node) : [])
      if (!PLUGIN_RULE_ID.test(name) && !(RULE_IDS as readonly string[]).includes(name))
        reader.fail(key, path, `unknown key \`${name}\`.${didYouMean(name, RULE_IDS)}`);
    const all = [...(settings.read(node, reader, path) ?? [])];
    for (const [id, { value, at }] of all)
      if (value.options && !isPluginRule(id))
        reader.fail(at, path, `\`${id}\` takes no options.`, "Give only its level.");
    if (reader.problems.length > before) return undefined;
    return new Map(all.map(([id, { value, at }]) => [id, { ...value, at }]));
  },
};

export const ruleLevels = described(
  "A level for each rule: error, warning or off. A plugin's rule also takes `[level, options]`.",
  refined(
    byRule,
    (levels) =>
      ALWAYS_ON.filter((id) => levels.get(id)?.value === "off").map(
        (id) => `\`${id}\` cannot be turned off.`,
      )[0],
    {
      properties: Object.fromEntries(
        ALWAYS_ON.map((id) => [
          id,
          { description: "This rule cannot be turned off.", enum: ["error", "warning"] },
        ]),
      ),
    },
  ),
);
