import type { Removal } from "../../src/change/change.js";
import {
  exampleSkill,
  type Document,
  type Report,
  type Rule,
  type Subject,
} from "../../src/engine/rule.js";
import { isInside } from "../../src/files/files.js";
import { pluginsAround } from "../../src/project/plugins.js";
import { groupBy } from "../../src/text/groups.js";
import { listOf } from "../../src/text/messages.js";
import { isPlainWord, mentionsOf, qualifiedCalls, type Call } from "./calls.js";
import { isOwnCommand, likelyName, offersWithout, pluginsWith } from "./targets.js";

function mendOf({ plugin, name }: Call, offered: readonly string[], subject: Subject): string {
  const misplaced = ["commands", "agents"].find((kind) => subject.has(`${kind}/${name}.md`));
  if (misplaced)
    return `Move ${misplaced}/${name}.md from the skill's folder to the plugin's, where it is loaded.`;
  const near = likelyName(name, offered);
  if (near) return `Did you mean \`${plugin}:${near}\`?`;
  // Many plugins have a `setup`, so only a longer name shows that it is the same skill.
  const [home, otherHome] = isPlainWord(name) ? [] : pluginsWith(subject, name);
  if (home && !otherHome) return `Did you mean \`${home}:${name}\`?`;
  const choices = offered.map((each) => `\`${each}\``);
  return `Add it, remove the call, or call ${listOf(choices, "or", 5)}.`;
}

function unknownIn(document: Document, subject: Subject): Report[] {
  return qualifiedCalls(document).flatMap((call) => {
    const { at, plugin = "", name } = call;
    const offered = offersWithout(subject, plugin, name);
    if (!offered) return [];
    const message = `The plugin \`${plugin}\` has no skill, agent or command \`${name}\`.`;
    return { at, message, help: mendOf(call, offered, subject) };
  });
}

/** One finding for each name in a file, which points to the other places. */
const oncePerName = (reports: readonly Report[]): Report[] =>
  [...groupBy(reports, ({ message }) => message)].map(([first, ...others]) => ({
    ...first,
    related: others.map(({ at }) => ({ at, message: "also here" })),
  }));

/** Whether the call reached the removed skill, and reaches nothing now. */
function isStranded({ plugin, name }: Call, { before }: Removal, subject: Subject): boolean {
  const homes = pluginsWith(subject, name);
  const former = pluginsAround(before.workspace, before.folder);
  if (plugin !== undefined)
    return former.some(({ names }) => names.includes(plugin)) && !homes.includes(plugin);
  // Outside its own plugin, a plain word such as `/start` is more likely a chat bot's command or a route.
  if (isPlainWord(name) && former[0] && !isInside(former[0].root, subject.folder)) return false;
  return homes.length === 0 && !isOwnCommand(subject, name);
}

function strandedIn(document: Document, subject: Subject, removals: readonly Removal[]): Report[] {
  const names = removals.map(({ name }) => name);
  return mentionsOf(document, names).flatMap((call) => {
    const { at, plugin, name } = call;
    const removal = removals.find((each) => each.name === name && isStranded(call, each, subject));
    if (!removal) return [];
    const { now } = removal;
    if (now === undefined) {
      const message = `This change removes the skill \`${name}\`, which is still named here.`;
      return { at, message, help: "Name the skill that takes its place, or remove the mention." };
    }
    // A line that gives both names tells of the rename.
    const line = document.lineAt(at.start);
    if (mentionsOf(document, [now]).some((it) => document.lineAt(it.at.start).start === line.start))
      return [];
    const homes = pluginsWith(subject, now);
    const home = plugin && (homes.includes(plugin) ? plugin : homes[0]);
    const message = `This change renames the skill \`${name}\` to \`${now}\`.`;
    return { at, message, help: `Write \`${home ? `${home}:` : ""}${now}\`.` };
  });
}

/**
 * The rule as it runs on a change. A stranded mention is then a plain finding, which no approval covers.
 * @param isSelected A skill that the run did not select answers only for what the change did to it.
 */
export const unknownCallAfter = (removals: readonly Removal[], isSelected: boolean): Rule => ({
  ...unknownCall,
  checkFile({ document, subject }, context) {
    const stranded = strandedIn(document, subject, removals);
    const starts = new Set(stranded.map(({ at }) => at.start));
    const unknown = isSelected ? unknownIn(document, subject) : [];
    context.reportAll(
      oncePerName([...stranded, ...unknown.filter(({ at }) => !starts.has(at.start))]),
    );
  },
});

export const unknownCall: Rule = {
  id: "unknown-call",
  severity: "warning",
  summary: "A call names a skill, agent or command that does not exist.",
  description: [
    "The model is sent to `PLUGIN:name`, where PLUGIN is in this project and has no such skill, agent, command or workflow. The call fails, and the model skips the step or makes one up. A part answers to the name of its folder or file, and to its frontmatter's `name`. Each name is reported once in a file.",
    'Labels, markers and npm scripts are written the same way, so the text must show that it is a call: it follows a slash, it is an argument as in `Skill(garden:sow)` or `subagent_type: "garden:weeder"`, or it is in code marks beside a word such as "skill", "agent" or "invoke". Templates such as `/garden:<name>` are left alone, and so are comments and plugins that are kept elsewhere. If a plugin here has the name of one from elsewhere, calls to the other are reported too, unless the plugin says to install it.',
    "With `--base`, `--staged` or `--tracked`, it also reports a mention in code marks or after a slash of a skill that the change removed or renamed, even in a skill that the change did not touch. A name of one plain word, such as `docker`, must be written as a call, and in the skill's own plugin if it has one. Such a mention is a fault to mend, and no approval covers it.",
  ].join("\n\n"),
  remedy: "Write the name that the skill has now, or remove the call.",
  failing: {
    ".claude-plugin/plugin.json": '{ "name": "shop" }\n',
    "skills/release/SKILL.md": exampleSkill("First run `/shop:notes`."),
    "skills/write-notes/SKILL.md": exampleSkill("List the changes.", "write-notes"),
  },
  passing: { "skills/release/SKILL.md": exampleSkill("First run `/shop:write-notes`.") },
  checkFile: ({ document, subject }, context) =>
    context.reportAll(oncePerName(unknownIn(document, subject))),
};
