import { exampleSkill, type LintedSkill, type Rule } from "../src/engine/rule.js";
import { isSameFile } from "../src/files/files.js";
import { commandNamed, hostVariantOf, rivalsOf } from "../src/project/namesakes.js";
import { quote } from "../src/text/messages.js";

export const duplicateName: Rule = {
  id: "duplicate-name",
  severity: "warning",
  summary:
    "A skill has the name of another under its `skills` folder, or of a command of its plugin.",
  description:
    "Hosts and installers know a skill by its name, so one of the two can hide or overwrite the other. Each skill after the first is reported. Exact copies, and links to one folder, are the same skill. Variants in folders named for different hosts, such as `skills/codex` and `skills/claude`, are installed apart, and are not reported. Claude Code calls a plugin's commands and skills alike, as `PLUGIN:name`, so a command with a skill's name is reported too, unless it has `disable-model-invocation: true`.",
  remedy: "Rename one of them, and its folder.",
  failing: {
    "skills/app/release/SKILL.md": exampleSkill("Upload the build."),
    "skills/web/release/SKILL.md": exampleSkill("Deploy the site."),
  },
  passing: {
    "skills/web/release/SKILL.md": "",
    "skills/web/deploy/SKILL.md": exampleSkill("Deploy the site.", "deploy"),
  },
  checkSkill(skill, context) {
    const { workspace, main, ref, folder } = skill.subject;
    if (!main) return;
    const written = skill.field("name");
    const name = (written?.value.trim() ?? skill.name).normalize("NFKC");
    const command = commandNamed(workspace, folder, name);
    if (command)
      context.report({
        at: main.at(written ?? main.line(1)),
        about: `command ${name}`,
        message: `The command ${workspace.show(command.path)} is also named ${quote(name)}, so Claude Code can load it in place of this skill.`,
        help: "Delete or rename the command: a skill can be run with a slash too.",
        related: [{ at: command.at(command.line(1)), message: "the command" }],
      });
    const rivals = rivalsOf(workspace, ref, main, name);
    if (rivals.length === 0) return;
    const variant = hostVariantOf(workspace, folder);
    const first = rivals.find((rival) => hostVariantOf(workspace, rival.folder) === variant);
    if (!first || isSameFile(workspace.files, first.folder, folder)) return;
    const twin = skill.other(first);
    const other = twin.main;
    const contents = ({ subject: each }: LintedSkill): string =>
      JSON.stringify(each.paths.map((path) => [path, each.text(path)?.replaceAll("\r\n", "\n")]));
    if (!other || (other.text === main.text && contents(twin) === contents(skill))) return;
    context.report({
      at: main.at(written ?? main.line(1)),
      about: name,
      message: `The name ${quote(name)} is taken by ${workspace.show(first.folder)}, so one of the two can hide the other.`,
      help: "Rename this skill and its folder.",
      related: [
        {
          at: other.at(twin.field("name") ?? other.line(1)),
          message: "the other skill",
        },
      ],
    });
  },
};
