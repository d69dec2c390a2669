import { exampleSkill, type Rule } from "../../src/engine/rule.js";
import { isInside } from "../../src/files/files.js";
import { declarationsOf } from "../../src/project/plugins.js";
import { jsonFault, openaiFault } from "./syntax.js";
import { deadPaths, leftOut, otherVersion } from "./wiring.js";

const listing = (folder: string): string =>
  `{\n  "name": "shipping",\n  "skills": ["./tools/${folder}"]\n}\n`;

export const manifest: Rule = {
  id: "manifest",
  severity: "warning",
  waiver: "accept",
  summary: "A plugin's manifest does not parse, or disagrees with the plugin's files.",
  description: `A host installs what the manifest says, so a slip there loses a skill whose own files are sound. These are reported, at their line in the manifest:

- A \`plugin.json\` or \`marketplace.json\` that is not valid JSON, and a skill's \`agents/openai.yaml\` that is not valid YAML.
- A path under \`skills\` that leads to no skill, and a plugin's local \`source\` that does not exist. Remote plugins, and paths that git ignores, are not looked for.
- A skill that is left out of a list that has its siblings, where the host will not find it by itself. A list that leaves out most of a folder is taken to be a choice.
- Two versions of one plugin that differ: a marketplace's entry and the \`plugin.json\`, or the manifests for two hosts.

| Manifest | What a list of \`skills\` does | Source |
|---|---|---|
| \`.claude-plugin/plugin.json\` | Adds to the \`skills\` folder | [Plugins reference](https://code.claude.com/docs/en/plugins-reference), "Path behavior rules" |
| \`.claude-plugin/marketplace.json\` | Adds to it, but replaces it in an entry whose \`source\` is the marketplace's root | [Plugin marketplaces](https://code.claude.com/docs/en/plugin-marketplaces), "Advanced plugin entries" |
| \`.codex-plugin/plugin.json\` | Replaces it | \`codex-rs/core-plugins/src/loader.rs\` in [openai/codex](https://github.com/openai/codex) |
| An Agent Plugin's \`plugin.json\` | There is none: \`skills\` is always the folder | \`agent_plugin_manifest.rs\`, beside that file |

Codex passes over an \`agents/openai.yaml\` that it cannot parse (\`codex-rs/ext/skills/src/loader/metadata.rs\`). A \`plugin.json\` outside a folder such as \`.claude-plugin\` counts only if its \`$schema\` is at agent-plugins.org.`,
  remedy: "Mend the manifest, so that it names each skill that is meant to ship, and one version.",
  failing: {
    ".claude-plugin/plugin.json": listing("publish"),
    "tools/release/SKILL.md": exampleSkill("Tag the commit."),
  },
  passing: { ".claude-plugin/plugin.json": listing("release") },
  checkSkill({ subject, hosts }, context) {
    const fault = hosts.includes("codex") && openaiFault(subject);
    if (fault) context.report(fault);
  },
  checkProject(linted, context) {
    const { workspace, selection } = linted;
    const isAsked = (path: string): boolean =>
      selection.asked.some((each) => isInside(each, path) || isInside(path, each));
    for (const each of selection.manifests.filter(({ source }) => linted.owns(source.path))) {
      if (each.error) context.report(jsonFault(each));
      const faults = declarationsOf(each).flatMap((declaration) => [
        ...deadPaths(workspace, declaration),
        ...otherVersion(workspace, declaration),
      ]);
      // A commit to one skill does not answer for the rest of its marketplace.
      for (const { path, ...report } of [...faults, ...leftOut(workspace, each)])
        if (isAsked(each.source.path) || isAsked(path)) context.report(report);
    }
  },
};
