/** SARIF 2.1.0, with the fields that GitHub's code scanning needs. */
import type { DetailedResult } from "../engine/finding.js";
import type { RuleInfo } from "../engine/rule.js";
import { figure, shorten } from "../text/messages.js";
import { explanation } from "./explain.js";
import { identitiesInRepository } from "./identities.js";
import { toJson } from "./json.js";

/** GitHub refuses a file with more. */
const MOST_RESULTS = 25_000;
/** GitHub keeps 100 locations of a result, and refuses a file where one has over 1,000. */
const MOST_RELATED = 100;
/** GitHub's limit in characters. A rule's help has the whole text. */
const MOST_DESCRIPTION = 1024;

/** In SARIF, `{0}` is a placeholder and `[a](b)` a link. Brackets need escapes only near a link. */
function literal(text: string): string {
  const unlinked = text.includes("](") ? text.replace(/[\\[\]]/g, "\\$&") : text;
  return unlinked.replace(/[{}]/g, "$&$&");
}

/** What to tell the user when the file cannot hold every finding. */
export function sarifCutNote({ findings }: DetailedResult): string | undefined {
  if (findings.length <= MOST_RESULTS) return undefined;
  return `The SARIF holds ${figure(MOST_RESULTS)} of ${figure(findings.length)} findings, errors first, because GitHub takes no more. \`--format json\` lists them all.`;
}

/** @param pathOf From a finding's path to the repository's. */
export function formatSarif(
  result: DetailedResult,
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
    rules: rules.map(({ id, severity, summary, description = summary, remedy = summary }) => ({
      id,
      shortDescription: { text: shorten(summary, MOST_DESCRIPTION) },
      fullDescription: { text: shorten(description, MOST_DESCRIPTION) },
      help: { text: remedy, markdown: `${description}\n\n${remedy}` },
      defaultConfiguration: { level: severity },
    })),
  };
  const identities = identitiesInRepository(result.findings, pathOf);
  const all = result.findings.map((finding, index) => ({
    ruleId: finding.rule,
    ruleIndex: rules.findIndex((rule) => rule.id === finding.rule),
    level: finding.severity,
    message: { text: literal(explanation(finding)) },
    // The only key that GitHub reads. Without it, two findings on one line become one alert.
    partialFingerprints: { primaryLocationLineHash: identities[index] },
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
    relatedLocations: finding.related
      .slice(0, MOST_RELATED)
      .map(({ path, line, column, message }, id) => ({
        id,
        physicalLocation: physical(path, line, column),
        message: { text: literal(message) },
      })),
  }));
  const note = sarifCutNote(result);
  const results = note
    ? all
        .toSorted((a, b) => Number(b.level === "error") - Number(a.level === "error"))
        .slice(0, MOST_RESULTS)
    : all;
  const notifications = [{ level: "warning", message: { text: note } }];
  const invocations = note && [
    { executionSuccessful: true, toolExecutionNotifications: notifications },
  ];
  return toJson({
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [{ tool: { driver }, invocations, columnKind: "utf16CodeUnits", results }],
  });
}
