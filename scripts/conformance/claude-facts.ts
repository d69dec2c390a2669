import { descriptionOf, keysOf, lastLineOf, skillText, type Fact } from "./fact.js";
import { ARGUMENTS, CLAUDE_CODE } from "./hosts.js";

const filesOf = (name: string, text: string): Fact["files"] => ({
  [`.claude/skills/${name}/SKILL.md`]: text,
});

/** A body that reaches the model as `arrives`. Its rule warns of one that is spoiled on the way. */
function body(rule: string, claim: string, name: string, text: string, arrives: string): Fact {
  return {
    host: CLAUDE_CODE,
    claim,
    name,
    files: filesOf(name, skillText(name, text)),
    isSeen: (sent) => sent.includes(`${arrives}\n\n${lastLineOf(name)}`),
    rule,
    verdict: text === arrives ? "nothing" : "warning",
  };
}

const fenced = (code: string, language = "sh"): string => `\`\`\`${language}\n${code}\n\`\`\``;
const priced = (price: string): string => `The plan costs ${price} at most.`;

function replaces(sample: string, name: string, place: (sample: string) => string): Fact {
  const text = place(sample);
  const arrives = text.replace(/\$(\d)/g, (_, index: string) => ARGUMENTS[Number(index)]!);
  return body("argument-substitution", `replaces ${sample}`, name, text, arrives);
}

function spares(sample: string, name: string, place: (sample: string) => string): Fact {
  return body("argument-substitution", `spares ${sample}`, name, place(sample), place(sample));
}

const COMMAND = "!`echo hello`";

function runs(where: string, name: string, text: string): Fact {
  const arrives = text.replace(COMMAND, "hello");
  return body("load-time-command", `runs ${COMMAND} in ${where}`, name, text, arrives);
}

function leaves(where: string, name: string, text: string): Fact {
  return body("load-time-command", `does not run ${COMMAND} ${where}`, name, text, text);
}

/** A skill whose description is listed as `listed`. */
function lists(claim: string, name: string, text: string, listed: string): Fact {
  return {
    host: CLAUDE_CODE,
    claim,
    name,
    files: filesOf(name, text),
    isSeen: (sent) => sent.split("\n").includes(`- ${name}: ${listed}`),
    rule: "frontmatter",
    verdict: "warning",
  };
}

const withEnding = (name: string, ending: string): string =>
  skillText(name, undefined, keysOf(name) + ending);

export const CLAUDE_FACTS: readonly Fact[] = [
  {
    ...lists(
      "ends the frontmatter at a `---` inside a value",
      "dashes",
      withEnding("dashes", " Kept --- lost."),
      `${descriptionOf("dashes")} Kept`,
    ),
    verdict: "error",
  },
  lists("takes a BOM", "bom", `\uFEFF${skillText("bom")}`, descriptionOf("bom")),
  lists(
    "lists the first paragraph when there is no `description`",
    "bare",
    skillText("bare", "Greet the reader.", "name: bare"),
    "Greet the reader.",
  ),
  lists(
    "drops what follows ` #` in an unquoted value",
    "hash",
    withEnding("hash", " Before #after"),
    `${descriptionOf("hash")} Before`,
  ),
  {
    host: CLAUDE_CODE,
    claim: "cuts `description` and `when_to_use` at 1,536 characters",
    name: "wordy",
    files: filesOf("wordy", withEnding("wordy", `\nwhen_to_use: ${"x".repeat(1600)}`)),
    isSeen: (sent) => /^- wordy: (.*)$/m.exec(sent)?.[1]?.length === 1536,
    rule: "frontmatter",
    verdict: "warning",
  },
  {
    host: CLAUDE_CODE,
    claim: "misses a skill in a grouping folder",
    name: "grouped",
    files: filesOf("group/grouped", skillText("grouped")),
    isSeen: (sent) => sent.includes(descriptionOf("shell")) && !sent.includes("the grouped sample"),
    rule: "skill-location",
    verdict: "warning",
  },

  replaces('greet() { echo "$1"; }', "shell", fenced),
  spares('greet() { echo "${1}"; }', "braces", fenced),
  replaces("$5/month", "slash", priced),
  replaces("$1 per month", "monthly", priced),
  replaces("$1,50", "comma", priced),
  spares("$2.40", "cents", priced),
  spares("$1,000", "thousand", priced),
  spares("$10 per month", "ten", priced),
  spares("$5k", "suffix", priced),
  spares("US$5", "currency", priced),
  {
    ...body("argument-substitution", "sends \\$1 as $1", "escaped", priced("\\$1"), priced("$1")),
    verdict: "nothing",
  },
  spares("awk '{print $1}'", "awk-field", fenced),
  spares("awk -F: '{ print $1, $2 }'", "awk-fields", fenced),
  spares("awk '{s += $(1)} END {print s}'", "awk-brackets", fenced),
  replaces("awk '{s += $1} END {print s}'", "awk-sum", fenced),
  replaces("awk 'NR > 1 {print $1}'", "awk-pattern", fenced),
  replaces("awk '{print $1, $NF}'", "awk-last", fenced),
  replaces("awk -v n=1 '{print $1}'", "awk-option", fenced),

  runs("a markdown fence", "sample", fenced(`Greeting: ${COMMAND}`, "markdown")),
  runs("a fenced example", "fence", `For example:\n\n${fenced(`Greeting: ${COMMAND}`, "text")}`),
  runs("a code span", "span", `Write \`\` ${COMMAND} \`\` there.`),
  runs("a comment", "comment", `<!-- ${COMMAND} -->`),
  { ...runs("prose, where it is meant", "prose", `Greeting: ${COMMAND}`), verdict: "nothing" },
  leaves("straight after a letter", "joined", fenced(`Done${COMMAND}`, "markdown")),
  leaves("after a backslash", "backslash", fenced(`\\${COMMAND}`, "markdown")),
];
