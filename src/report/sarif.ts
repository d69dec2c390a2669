/** SARIF 2.1.0, with the fields that GitHub's code scanning needs. */
import type { LintResult } from "../engine/finding.js";
import type { RuleInfo } from "../engine/rule.js";
import { explanation } from "./explain.js";
import { toJson } from "./json.js";

/** In SARIF, `{0}` is a placeholder and `[a](b)` a link. */
const literal = (text: string): string =>
  text.replace(/\{\d+\}/g, "{$&}").replace(/\[([^[\]]*)\](?=\()/g, "\\[$1\\]");

/** @param pathOf From a finding's path to the repository's. */
export function formatSarif(
  { findings }: LintResult,
  rules: readonly RuleInfo[],
  version: string,
  pathOf: (path: string) => string,
): string {
  const physical = (
    path: string,
    startLine: number,
    startColumn: number,
    endLine = startLine,
    endColumn = startColumn,
  ): object => ({
    artifactLocation: {
      uri: pathOf(path).split("/").map(encodeURIComponent).join("/"),
      uriBaseId: "%SRCROOT%",
    },
    region: { startLine, startColumn, endLine, endColumn },
  });
  const driver = {
    name: "skillpin",
    version,
    rules: rules.map(({ id, severity, summary, description, remedy }) => ({
      id,
      shortDescription: { text: summary },
      fullDescription: { text: description },
      help: { text: remedy, markdown: `${description}\n\n${remedy}` },
      defaultConfiguration: { level: severity },
    })),
  };
  const results = findings.map((finding) => ({
    ruleId: finding.rule,
    ruleIndex: rules.findIndex((rule) => rule.id === finding.rule),
    level: finding.severity,
    message: { text: literal(explanation(finding)) },
    locations: [
      {
        physicalLocation: physical(
          finding.path,
          finding.line,
          finding.column,
          finding.endLine,
          finding.endColumn,
        ),
      },
    ],
    relatedLocations: finding.related.map(({ path, line, column, message }, id) => ({
      id,
      physicalLocation: physical(path, line, column),
      message: { text: literal(message) },
    })),
  }));
  return toJson({
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [{ tool: { driver }, columnKind: "utf16CodeUnits", results }],
  });
}
