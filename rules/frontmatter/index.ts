import { basename } from "#path";
import { frontmatterEntries, type Entry } from "../../src/document/metadata.js";
import {
  exampleSkill,
  type Document,
  type LintedSkill,
  type Rule,
  type Skill,
} from "../../src/engine/rule.js";
import { checkBlock, checkCharacters } from "./block.js";
import { isForClaudeCodeAlone, reportOf, type Fault } from "./fault.js";
import { checkKeys } from "./key-names.js";
import { checkQuoting, syntaxReport } from "./quoting.js";

function folderNames({ workspace, folder }: Skill): string[] {
  if (workspace.gitRootOf(folder) === folder) return [];
  return [folder, workspace.files.realPath(folder)].map((path) => basename(path).normalize("NFKC"));
}

function* checkFrontmatter(document: Document, skill: LintedSkill): Generator<Fault> {
  const { hosts } = skill;
  const isStrict = hosts.includes("spec");
  const block = document.frontmatter;
  if (!isStrict && skill.isFragment) return;
  yield* checkBlock(document);
  if (!block) return;
  const { entries, error } = frontmatterEntries(document);
  if (error) yield syntaxReport(document, error);
  else yield* checkCharacters(document, block.yaml, hosts);
  const wellFormed: Entry[] = [];
  for (const entry of entries) {
    // Claude Code's own manual writes `argument-hint: [issue-number]`.
    const isHint = entry.key === "argument-hint" && entry.value?.type === "list";
    if (isHint && isForClaudeCodeAlone(skill.subject)) continue;
    const report = checkQuoting(document, entry, block.yaml);
    if (report) yield report;
    else wellFormed.push(entry);
  }
  // A key that seems to be missing may be inside the text that could not be read.
  const mayHideKey = (entry: Entry): boolean =>
    entry.error !== undefined &&
    /\n[ \t]*(?:name|description)[ \t]*:/.test(document.slice(entry.written));
  const isWhole = !error && !entries.some(mayHideKey);
  const mayBeNamed = (name: string): boolean =>
    isForClaudeCodeAlone(skill.subject) || skill.isLinkedAs(name) || (!isStrict && skill.isStray);
  const context = { document, hosts, folders: folderNames(skill.subject), mayBeNamed };
  yield* checkKeys(entries, wellFormed, isWhole ? block.opening : undefined, context);
}

export const frontmatter: Rule = {
  id: "frontmatter",
  severity: "error",
  severityNote: "error where a host that loads the skill drops or misreads it, else warning",
  severityVaries: true,
  summary: "The frontmatter makes a host drop the skill, or misread it.",
  description:
    "A fault is an error where a host that loads the skill drops or misreads it, and otherwise a warning. The manual's `docs/hosts.md` has the details, and says which hosts count. Codex skips a skill for a BOM, anything above the opening `---`, YAML that it cannot repair, a control character, a `metadata` that is not a map, or no `description`. Claude Code ends the frontmatter at a `---` inside a value, and does not read its own keys under `metadata`. Gemini CLI drops a skill for a BOM or a space after the opening `---`, and loses the body for a space after the closing one. An unquoted colon on one line is only a warning, since all three take it. The rule also reports text that YAML loses for want of quotes, a bad `name`, a value of the wrong type, a misspelt key, and lengths in code points: 64 for `name`, 1,024 for `description`, 500 for `compatibility`. A `name` that is missing, malformed or unlike its folder is a warning, and one that equals a link to the skill is right. Where only Claude Code loads the skill, its name may differ from its folder, and `argument-hint` may be in brackets. With the host `spec` these warnings about colons and names are errors, and so are a list in brackets and any key that the specification lacks. With `claude-api`, a tag in `name` or `description` is an error. Where a repository keeps most skills in `skills` folders, a SKILL.md elsewhere with no pins file needs neither frontmatter nor a matching name. A skill under `templates` whose name is a blank is left alone.",
  remedy:
    "Put a value in quotes when it holds `: ` or ` #`, or starts with punctuation. `--fix` does that, and removes a BOM and the space after `---`.",
  failing: {
    "release/SKILL.md":
      "---\nname: release\ndescription: Cuts a release. Two modes: stable or preview.\n---\n",
  },
  passing: {
    "release/SKILL.md": exampleSkill("Tag the commit.").replace(
      "Cuts a release.",
      '"Cuts a release. Two modes: stable or preview."',
    ),
  },
  fixes: true,
  checkSkill(skill, context) {
    if (!skill.main || skill.isTemplate) return;
    for (const fault of checkFrontmatter(skill.main, skill))
      context.report(reportOf(fault, skill.subject));
  },
};
