import { toJson } from "../report/json.js";
import { inert, paint } from "../report/terminal.js";
import { figure, plural, shorten } from "../text/messages.js";
import { coverageOf } from "../upkeep/coverage.js";
import type { Io } from "./io.js";
import { forEachSkill, type SkillOptions } from "./skills.js";

interface Coverage {
  readonly name: string;
  readonly path: string;
  readonly guards: number;
  readonly pinned: number;
  readonly unpinned: readonly { readonly line: number; readonly text: string }[];
}

const share = (pinned: number, guards: number): string =>
  guards === 0
    ? "no guard sentences"
    : `${figure(pinned)} of ${plural(guards, "guard sentence")} pinned (${Math.floor((pinned / guards) * 100)}%)`;

function formatCoverage(skills: readonly Coverage[], { terminal }: Io): string {
  const blocks = skills.map(({ path, guards, pinned, unpinned }) => {
    const lines = unpinned.map(
      ({ line, text }) =>
        `${paint(terminal, String(line).padStart(5), "dim")}  ${inert(shorten(text, (terminal.columns ?? 1000) - 7))}\n`,
    );
    return `${paint(terminal, inert(path), "bold")}: ${share(pinned, guards)}\n${lines.join("")}${lines.length > 0 ? "\n" : ""}`;
  });
  const total = (key: "guards" | "pinned"): number =>
    skills.reduce((sum, skill) => sum + skill[key], 0);
  const advice =
    total("pinned") < total("guards")
      ? "\nEach sentence listed could be deleted with no pin failing. `skillpin init` pins them."
      : "";
  return `${blocks.join("").trimEnd()}\n\nIn all: ${share(total("pinned"), total("guards"))}.${advice}\n`;
}

export async function coverage(
  paths: readonly string[],
  options: SkillOptions & { format: string },
  io: Io,
): Promise<number> {
  const skills: Coverage[] = [];
  const status = await forEachSkill(paths, options, io, (skill, main) => {
    const { guards, unpinned } = coverageOf(skill, main);
    skills.push({
      name: skill.name,
      path: skill.workspace.show(main.path),
      guards: guards.length,
      pinned: guards.length - unpinned.length,
      unpinned: unpinned.map(({ start, text }) => ({ line: main.position(start).line, text })),
    });
  });
  io.out(options.format === "json" ? toJson({ version: 1, skills }) : formatCoverage(skills, io));
  return status;
}
