/** docs/reference/keys.md, from the schemas of the YAML files. A key that several maps take is described once. */
import { slug } from "github-slugger";
import type { JsonSchema } from "../src/config/shape.js";
import { listOf } from "../src/text/messages.js";
import { code, table } from "./generate-markdown.js";

interface Schema {
  readonly description?: string;
  readonly type?: string | string[];
  readonly enum?: string[];
  readonly anyOf?: Schema[];
  readonly items?: Schema;
  readonly properties?: Record<string, Schema>;
  readonly additionalProperties?: Schema | false;
  readonly allOf?: { oneOf: { required: string[] }[] }[];
}

const forms = (schema: Schema): Schema[] => schema.anyOf?.flatMap(forms) ?? [schema];

const hasFixedKeys = (schema: Schema): boolean => schema.additionalProperties === false;

/** The map that a value is, or else is a list of. */
const mapIn = (schema: Schema): Schema | undefined =>
  forms(schema).find(hasFixedKeys) ??
  forms(schema)
    .map(({ items }) => items && mapIn(items))
    .find(Boolean);

const TYPE_NAMES: Record<string, string> = {
  string: "text",
  integer: "number",
  boolean: "`true` or `false`",
  object: "map",
};

function valueOf(schema: Schema): string {
  const names = forms(schema).flatMap((form) => {
    if (form.enum) return form.enum.map(code);
    if (form.items) return [`list of (${valueOf(form.items)})`.replace(/\((\w+)\)$/, "$1")];
    return [TYPE_NAMES[[form.type].flat()[0]!]!];
  });
  const isList = (name: string): number => Number(name.startsWith("list"));
  return listOf(
    names.toSorted((a, b) => isList(a) - isList(b)),
    "or",
  );
}

function needs({ allOf = [] }: Schema): string {
  const groups = allOf.map(({ oneOf }) => {
    const keys = oneOf.flatMap(({ required }) => required.map(code));
    return keys.length > 1 ? `one of ${listOf(keys, "or")}` : keys.join();
  });
  return groups.length > 0 ? `It needs ${listOf(groups)}.` : "";
}

export function keyReference(files: Record<string, JsonSchema>): string {
  /** The title of the section that describes each key, and each whole map. */
  const homes = new Map<string, string>();
  const link = (title: string, text = title): string => `[${text}](#${slug(title)})`;

  function sections(title: string, map: Schema, path: string): string[] {
    const rows: string[][] = [];
    const shared = new Map<string, string[]>();
    const nested: [title: string, map: Schema, path: string][] = [];
    for (const [key, schema] of Object.entries(map.properties ?? {})) {
      const identity = key + JSON.stringify(schema);
      const home = homes.get(identity);
      if (home) {
        shared.set(home, [...(shared.get(home) ?? []), code(key)]);
        continue;
      }
      homes.set(identity, title);
      const inner = mapIn(schema);
      const keys = inner && JSON.stringify(inner.properties);
      if (keys && !homes.has(keys)) {
        homes.set(keys, code(path + key));
        nested.push([code(path + key), inner, `${path}${key}.`]);
      }
      const name = keys ? link(homes.get(keys)!, code(key)) : code(key);
      rows.push([name, valueOf(schema), schema.description ?? ""]);
    }
    const others = [...shared].map(
      ([home, keys]) => `It takes ${listOf(keys)} as ${link(home)} does.`,
    );
    return [
      `${path ? "###" : "##"} ${title}`,
      rows.length > 0 ? table(["Key", "Value", "Meaning"], rows) : "",
      [needs(map), ...others].filter(Boolean).join(" "),
      ...nested.flatMap((each) => sections(...each)),
    ];
  }

  const parts = Object.entries(files).flatMap(([title, schema]) => {
    homes.set(JSON.stringify(schema.properties), title);
    return sections(title, schema, "");
  });
  return `${[
    "# Key reference",
    "`npm run generate` writes this page from the code. Each key is described once, where it first appears. The pages on [invariants.yaml](../invariants.md) and [skillpin.yaml](../configuration.md) explain how to use them.",
    ...parts.filter(Boolean),
  ].join("\n\n")}\n`;
}
