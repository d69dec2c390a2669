/** A built-in rule's page, as a file that an editor can open. */
import { rules } from "../../rules/index.js";
import { writeScratch } from "../node/scratch.js";
import { formatRulePage } from "../report/rule-page.js";
import { uriOf } from "./places.js";

const written = new Map<string, string>();

export function pageOf(id: unknown): string | undefined {
  const rule = rules.find((each) => each.id === id);
  if (!rule) return undefined;
  try {
    if (!written.has(rule.id))
      written.set(rule.id, uriOf(writeScratch(`${rule.id}.md`, formatRulePage(rule))));
  } catch {
    // A full or read-only disk costs the link, and must not cost the finding.
  }
  return written.get(rule.id);
}
