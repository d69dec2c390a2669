import type { Example, PlainRule, RuleContext } from "./engine/contract.js";
import type { DetailedFinding } from "./engine/finding.js";
import { lintSubject } from "./engine/lint.js";
import { faultOfRule, pluginRule } from "./engine/plugin-rule.js";
import { workspaceInMemory } from "./library.js";
import { DocumentSubject } from "./project/document-subject.js";
import { select } from "./project/selection.js";
import { Skill } from "./project/skill.js";
import { PORTABLE } from "./text/runtime.js";

const show = ({ path, line, message }: DetailedFinding): string => `\n${path}:${line}: ${message}`;

/**
 * Runs one rule on its own examples, under any test runner. It rejects unless `failing` gives a
 * finding, and gives none once the files of `passing` are laid over it.
 */
export async function testRule(rule: PlainRule, options?: RuleContext["options"]): Promise<void> {
  const failure = (cause: string): Error => new Error(`The rule \`${rule?.id}\` ${cause}`);
  const fault = faultOfRule(rule);
  if (fault) throw failure(`${fault}.`);
  const { failing, passing } = rule;
  if (!failing || !passing) throw failure("needs a `failing` and a `passing` example.");

  async function findingsIn(example: Example): Promise<DetailedFinding[]> {
    const files = Object.entries(example).filter(([, text]) => text !== "");
    const workspace = workspaceInMemory(Object.fromEntries(files), PORTABLE);
    const { skills, documents } = await select(workspace, ["."]);
    const thrown: Error[] = [];
    const keep = (error: Error): string => {
      thrown.push(error);
      return rule.id;
    };
    const only = pluginRule(rule, rule.id, keep, options);
    const findings = [
      ...skills.map((ref) => new Skill(workspace, ref)),
      ...documents.map((ref) => new DocumentSubject(workspace, ref)),
    ].flatMap((subject) => lintSubject(subject, [only]));
    // The engine makes a finding of it, which would pass for the one that `failing` should give.
    if (thrown[0]) throw thrown[0];
    return findings;
  }

  if ((await findingsIn(failing)).length === 0)
    throw failure("reports nothing in its `failing` example.");
  const left = await findingsIn({ ...failing, ...passing });
  if (left.length > 0) throw failure(`reports its \`passing\` example:${left.map(show).join("")}`);
}
