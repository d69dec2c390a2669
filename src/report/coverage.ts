/** What `skillpin coverage` prints. */
import { figure, plural, shorten } from "../text/messages.js";
import { inert, paint, type Terminal } from "./terminal.js";

export interface SkillCoverage {
  readonly name: string;
  readonly path: string;
  readonly guards: number;
  readonly pinned: number;
  /** The guards of its other markdown files, when those were not asked for. */
  readonly uncounted: number;
  readonly unpinned: readonly {
    readonly path: string;
    readonly line: number;
    readonly text: string;
  }[];
}

export const totalOf = (
  skills: readonly SkillCoverage[],
  key: "guards" | "pinned" | "uncounted",
): number => skills.reduce((sum, skill) => sum + skill[key], 0);

/** It rounds down, so 100% means all. */
export const share = (pinned: number, guards: number): string =>
  guards === 0
    ? "no guard sentences"
    : `${figure(pinned)} of ${plural(guards, "guard sentence")} pinned (${Math.floor((pinned * 100) / guards)}%)`;

function formatSkill(skill: SkillCoverage, references: boolean, terminal: Terminal): string {
  const { path, guards, pinned, uncounted, unpinned } = skill;
  const lines = unpinned.flatMap((guard, index) => {
    const isNewFile = guard.path !== (unpinned[index - 1]?.path ?? path);
    const number = paint(terminal, String(guard.line).padStart(5), "dim");
    return [
      ...(isNewFile ? [`  ${inert(guard.path)}\n`] : []),
      `${number}  ${inert(shorten(guard.text, (terminal.columns ?? 1000) - 7))}\n`,
    ];
  });
  const title = paint(terminal, inert(path), "bold") + (references ? " and its references" : "");
  const more = uncounted > 0 ? `; ${figure(uncounted)} in other files not counted` : "";
  return `${title}: ${share(pinned, guards)}${more}\n${lines.join("")}${lines.length > 0 ? "\n" : ""}`;
}

export function formatCoverage(
  skills: readonly SkillCoverage[],
  references: boolean,
  terminal: Terminal,
): string {
  if (skills.length === 0) return "No skills to measure. Documents are not counted.\n";
  const blocks = skills.map((skill) => formatSkill(skill, references, terminal));
  const [pinned, guards] = [totalOf(skills, "pinned"), totalOf(skills, "guards")];
  const uncounted = totalOf(skills, "uncounted");
  const init = references ? "skillpin init --references" : "skillpin init";
  const bare = skills.filter((skill) => skill.guards === 0).map(({ name }) => inert(name));
  const closing = [
    `In all: ${share(pinned, guards)}.`,
    bare.length > 0 &&
      `No guard was found in ${bare.join(", ")}, so the total says nothing about ${bare.length > 1 ? "them" : "it"}. Pin what matters there by hand.`,
    uncounted > 0 &&
      `Not counted: ${plural(uncounted, "guard sentence")} outside SKILL.md. Add \`--references\` to count every file.`,
    pinned < guards &&
      `Each sentence listed could be deleted with no pin failing. \`${init}\` pins them.`,
  ];
  return `${blocks.join("").trimEnd()}\n\n${closing.filter(Boolean).join("\n")}\n`;
}
