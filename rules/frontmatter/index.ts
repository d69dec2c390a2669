import { basename } from "node:path";
import type { Document } from "../../src/document/document.js";
import { exampleSkill, type Rule } from "../../src/engine/rule.js";
import type { Skill } from "../../src/project/skill.js";
import { blockFaults } from "./block.js";
import { readEntries } from "./entries.js";
import type { Fault } from "./fault.js";
import { quotingFault, syntaxFault } from "./quoting.js";
import { keyFaults } from "./values.js";

function folderNames({ workspace, folder }: Skill): string[] {
  if (workspace.gitRootOf(folder) === folder) return [];
  return [folder, workspace.files.realPath(folder)].map((path) => basename(path).normalize("NFKC"));
}

function faultsOf(document: Document, skill: Skill): Fault[] {
  const faults = blockFaults(document);
  if (!document.frontmatter) return faults;
  const { entries, error } = readEntries(document);
  if (error) faults.push(syntaxFault(document, error));
  const sound = entries.filter((entry) => {
    const fault = quotingFault(document, entry);
    if (fault) faults.push(fault);
    return !fault;
  });
  // A key that seems to be missing may be inside the text that could not be read.
  const isWhole =
    !error &&
    !entries.some(
      (entry) =>
        entry.error && /\n[ \t]*(?:name|description)[ \t]*:/.test(document.slice(entry.written)),
    );
  const setting = { hosts: skill.project.hosts, folders: folderNames(skill) };
  return [
    ...faults,
    ...keyFaults(entries, sound, isWhole ? document.frontmatter.opening : undefined, setting),
  ];
}

export const frontmatter: Rule = {
  id: "frontmatter",
  severity: "error",
  severityNote: "error where a host drops the skill or a length limit is broken, else warning",
  severityVaries: true,
  summary: "The frontmatter makes a host drop the skill, or misread it.",
  description:
    "Hosts skip a skill without a word for a BOM, anything above the opening `---` or a space after it, YAML that does not parse, or no `description`. The rule also reports text that YAML loses for want of quotes, a bad `name`, a value of the wrong type, a misspelt key, and lengths in code points: 64 for `name`, 1,024 for `description`, 500 for `compatibility`. A `name` that is missing, malformed or unlike its folder is a warning. With the host `spec` it is an error, and so is any key that the specification lacks.",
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
  checkSkill(skill) {
    const document = skill.main;
    return document
      ? faultsOf(document, skill).map(({ span, ...fault }) => ({ ...fault, at: document.at(span) }))
      : [];
  },
};
