/** A rule's page in markdown, for docs/rules and for `skillpin rules RULE`. */
import type { Example, RuleInfo } from "../engine/rule.js";

function formatFiles(example: Example = {}): string {
  const blocks = Object.entries(example).map(([path, text]) => {
    if (text === "") return `Delete \`${path}\`.`;
    const fence = text.includes("```") ? "````" : "```";
    const shown = text.replace(
      /^(.+\n)\1{4,}/gm,
      (run, line: string) => `${line}(… ${run.length / line.length - 1} more lines like it)\n`,
    );
    return `\`${path}\`:\n\n${fence}${path.endsWith(".md") ? "markdown" : /\.ya?ml$/.test(path) ? "yaml" : "text"}\n${shown.trimEnd()}\n${fence}`;
  });
  return blocks.join("\n\n");
}

export function formatRulePage(rule: RuleInfo): string {
  const parts = [
    `# ${rule.id}`,
    rule.summary,
    `Default: ${rule.severityNote ?? rule.severity}.`,
    rule.description && "## What it reports",
    rule.description,
    rule.failing && "## Example",
    formatFiles(rule.failing),
    ...(rule.base ? ["In the base:", formatFiles(rule.base)] : []),
    (rule.remedy ?? rule.passing) && "## What to write instead",
    rule.remedy,
    formatFiles(rule.passing),
  ];
  return `${parts.filter(Boolean).join("\n\n")}\n`;
}
