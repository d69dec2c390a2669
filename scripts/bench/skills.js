// Generated skills for the benchmark: seeded prose with the markup, lists and fences of real ones.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const WORDS =
  "the a each branch plan review user file report step change test note release before after with from when agent result owner scope record list".split(
    " ",
  );
const OPENINGS = [
  "Read",
  "Never skip",
  "Always record",
  "If it fails, report",
  "Do not change",
  "Compare",
  "Write",
];

function skillText(name, bytes, seed = 1) {
  const pick = (list) => list[(seed = (seed * 48271) % 2147483647) % list.length];
  const words = (count) => Array.from({ length: count }, () => pick(WORDS)).join(" ");
  const sentence = () =>
    `${pick(OPENINGS)} ${words(5)} ${pick(["`--flag`", "**first**", "— once —", "(see above)"])} ${words(7)}.`;
  const parts = [
    `---\nname: ${name}\ndescription: ${words(25)}\n---\n\n# ${name}\n\n## Input\n\nReject the input when it is empty.`,
  ];
  for (let size = 0; size < bytes - 900; size += parts.at(-1).length) {
    const extra = pick([
      `- ${sentence()}\n- ${sentence()}`,
      `\`\`\`sh\ngit log --oneline\n\`\`\``,
      `| Case | Action |\n|---|---|\n| ${words(2)} | ${sentence()} |`,
    ]);
    parts.push(`## Step ${parts.length}\n\n${sentence()} ${sentence()} ${sentence()}\n\n${extra}`);
  }
  return `${parts.join("\n\n")}\n`;
}

const PINS = `required_phrases:
  - { phrase: Reject the input, section: Input }
forbidden_phrases: [wing it]
required_conditions:
  - { when: empty, then: reject }
budget: { max_bytes: 1000000 }
`;

export function writeSkills(folder, count, bytes = 8000) {
  for (let i = 1; i <= count; i++) {
    const skill = join(folder, "skills", `s${i}`);
    mkdirSync(skill, { recursive: true });
    writeFileSync(join(skill, "SKILL.md"), skillText(`s${i}`, bytes, i));
    writeFileSync(join(skill, "invariants.yaml"), PINS);
  }
  return folder;
}
