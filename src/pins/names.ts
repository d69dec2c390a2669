/** The files and sections that an entry names, which a rename would leave behind. */
import type { Origin } from "../config/shape.js";

export interface Name {
  readonly of: "file" | "section";
  readonly value: string;
  /** The entry or item that holds it, under `key` or as its bare value. */
  readonly origin: Origin;
  readonly key: string;
  /** Its place in the key's list. */
  readonly index?: number;
}

export const sectionName = ({ section, origin }: { section?: string; origin: Origin }): Name[] =>
  section === undefined ? [] : [{ of: "section", value: section, origin, key: "section" }];

export const fileNames = ({ file = [], origin }: { file?: string[]; origin: Origin }): Name[] =>
  file.map((value, index) => ({ of: "file", value, origin, key: "file", index }));
