/** What a shape's schema allows at a path. */
import type { Step } from "./completion-cursor.js";

/** The part of JSON Schema that the shapes write. */
export interface Schema {
  readonly description?: string;
  readonly type?: string | string[];
  readonly enum?: readonly string[];
  readonly pattern?: string;
  readonly anyOf?: Schema[];
  readonly items?: Schema | Schema[];
  readonly properties?: Record<string, Schema>;
  readonly propertyNames?: Schema;
  readonly patternProperties?: Record<string, Schema>;
  readonly additionalProperties?: Schema | false;
}

const formsOf = (schema: Schema | false | undefined): Schema[] =>
  schema ? (schema.anyOf?.flatMap(formsOf) ?? [schema]) : [];

function childOf(schema: Schema, step: Step): Schema | false | undefined {
  const { items, properties = {}, patternProperties = {} } = schema;
  if (typeof step === "number") return Array.isArray(items) ? items[step] : items;
  if (Object.hasOwn(properties, step)) return properties[step];
  const matched = Object.entries(patternProperties).find(([pattern]) => step.match(pattern));
  return matched?.[1] ?? schema.additionalProperties;
}

/** Each form that the value at `path` may take. */
export const formsAt = (root: Schema, path: readonly Step[]): Schema[] =>
  path.reduce(
    (forms, step) => forms.flatMap((form) => formsOf(childOf(form, step))),
    formsOf(root),
  );

/** @param ruleIds They are offered where a key is held to a pattern that they fit. */
export function keysOf(form: Schema, ruleIds: readonly string[]): string[] {
  const named = formsOf(form.propertyNames).flatMap(({ enum: names = [], pattern }) =>
    pattern ? ruleIds.filter((id) => id.match(pattern)) : names,
  );
  return [...Object.keys(form.properties ?? {}), ...named].filter((key) => key !== "$schema");
}

export const valuesOf = (form: Schema): readonly string[] =>
  form.enum ?? (form.type === "boolean" ? ["true", "false"] : []);

/** Whether an entry that is only text stands for its `section`. That form has the key's description. */
export const isBareSection = (forms: readonly Schema[]): boolean =>
  forms.some(({ properties }) => {
    const description = properties?.section?.description;
    return description && forms.some((form) => form.description === description);
  });
