/** The files that are written from the code: the schemas, the reference pages and the list of languages. A test fails when one is stale. */
import { readdirSync } from "node:fs";
import { rules } from "../rules/index.js";
import { approvalShape } from "../src/approvals/format.js";
import { acceptedShape } from "../src/project/accepted.js";
import { configShape } from "../src/project/config.js";
import { invariantsShape } from "../src/pins/schema.js";
import type { JsonSchema } from "../src/config/shape.js";
import { formatRulePage } from "../src/report/rule-page.js";
import { commandReference } from "./generate-commands.js";
import { keyReference } from "./generate-keys.js";

function schemaFile(title: string, description: string, schema: JsonSchema): string {
  return `${JSON.stringify({ $schema: "http://json-schema.org/draft-07/schema#", title, description, ...schema }, null, 2)}\n`;
}

function ruleIndex(): string {
  const rows = rules
    .toSorted((a, b) => a.id.localeCompare(b.id))
    .map(
      (rule) =>
        `| [\`${rule.id}\`](${rule.id}.md) | ${rule.severityNote ?? rule.severity} | ${rule.summary} |`,
    );
  const intro =
    "`npm run generate` writes these pages from the rules' own metadata, and their examples run as tests.";
  return `# Rules\n\n${intro}\n\n| Rule | Default | Reports |\n|---|---|---|\n${rows.join("\n")}\n`;
}

function languageIndex(): string {
  const codes = readdirSync(new URL("../src/prose/languages", import.meta.url))
    .filter((file) => file.endsWith(".json") && file !== "en.json")
    .map((file) => file.replace(".json", ""))
    .sort();
  const imports = codes.map(
    (code) => `import ${code} from "./${code}.json" with { type: "json" };\n`,
  );
  return `// \`npm run generate\` writes this file from the JSON files beside it.\n${imports.join("")}\nexport const OTHER_LANGUAGES = [${codes.join(", ")}];\n`;
}

export function generatedFiles(): Record<string, string> {
  return {
    "invariants.schema.json": schemaFile(
      "invariants.yaml",
      "What must stay true of one agent skill.",
      invariantsShape.schema,
    ),
    "skillpin.schema.json": schemaFile(
      "skillpin.yaml",
      "The rules that a project sets for all its skills.",
      configShape.schema,
    ),
    "skillpin-accepted.schema.json": schemaFile(
      "skillpin-accepted.yaml",
      "The findings that a project has accepted.",
      acceptedShape.schema,
    ),
    "skillpin-approval.schema.json": schemaFile(
      "A file in .skillpin/approvals",
      "The changes that one run of `skillpin accept --base` approved.",
      approvalShape.schema,
    ),
    "src/prose/languages/index.ts": languageIndex(),
    "docs/reference/commands.md": commandReference(),
    "docs/reference/keys.md": keyReference({
      "invariants.yaml": invariantsShape.schema,
      "skillpin.yaml": configShape.schema,
      "skillpin-accepted.yaml": acceptedShape.schema,
      "An approval": approvalShape.schema,
    }),
    "docs/rules/README.md": ruleIndex(),
    ...Object.fromEntries(rules.map((rule) => [`docs/rules/${rule.id}.md`, formatRulePage(rule)])),
  };
}
