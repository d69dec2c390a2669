/** The command line's grammar. Each command's code is loaded only when it is run. */
import { Command, CommanderError, InvalidArgumentError, Option } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { inert } from "../report/terminal.js";
import { SkillpinError } from "../text/errors.js";
import type { AcceptOptions } from "./accept/plan.js";
import { check, type CheckOptions } from "./check.js";
import type { CoverageOptions } from "./coverage.js";
import type { DiffOptions } from "./diff.js";
import type { ImportOptions } from "./import/index.js";
import type { InitOptions } from "./init.js";
import type { Io } from "./io.js";
import type { PinsOptions } from "./pins/index.js";
import type { PluginOptions } from "./plugins.js";
import { FORMATS } from "./print.js";
import type { RulesOptions } from "./rules.js";
import type { UpdateOptions } from "./update/index.js";

const PATHS = "folders, globs or files of skills (default: the current folder)";
const DRY_RUN = "print what would be written, and write nothing";
const ALLOW_PLUGINS = [
  "--allow-plugins",
  "run the code of the plugins that skillpin.yaml lists",
] as const;
const REFERENCES =
  "also take the guards of each skill's other markdown files, except changelogs and test data";
const ENTRY = "by its id, its handle, its first line or `path:line[:column]` (repeatable)";

function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError("Give a whole number.");
  return Number(text);
}

function percentage(text: string): number {
  const value = Number(/^(\d+(?:\.\d+)?)%?$/.exec(text)?.[1]);
  if (!(value <= 100)) throw new InvalidArgumentError("Give a number from 0 to 100.");
  return value;
}

const repeated = (value: string, values: string[] = []): string[] => [...values, value];

const format = (...choices: string[]): Option =>
  new Option("--format <format>", "how to print the result").choices(choices).default("text");

export function programFor(io: Io, done: (status: number) => void): Command {
  const program = new Command("skillpin")
    .description("Lints agent skills against the pins in their invariants.yaml.")
    .version(manifest.version)
    .exitOverride()
    .configureOutput({ writeOut: io.out, writeErr: io.err })
    .addHelpText(
      "after",
      "\nWith no command, skillpin runs `check`.\nExit status: 0 no errors, 1 errors, 2 could not run.",
    );

  const command = (name: string, summary: string, details?: string): Command =>
    program
      .command(name, { isDefault: name === "check" })
      .summary(summary)
      .description(details ? `${summary}. ${details}` : summary);

  const onSkills = (name: string, summary: string, details?: string): Command =>
    command(name, summary, details)
      .argument("[path...]", PATHS)
      .option("--config <file>", "use this skillpin.yaml for every skill");

  onSkills(
    "check",
    "lint skills",
    "A folder that is named like a command needs `skillpin check NAME`. Text is coloured and wrapped on a terminal, and honours `NO_COLOR` and `FORCE_COLOR`. A long run shows its progress there, on stderr.",
  )
    .addOption(format(...FORMATS))
    .option("--max-warnings <n>", "exit 1 when there are more warnings than this", wholeNumber)
    .option("--quiet", "print errors only, and still count the warnings")
    .option(
      "--verbose",
      "print every finding in full: without it, text of over 30 findings shows five warnings of each built-in rule, and its errors after the fifth on one line each",
    )
    .option(
      "--base <ref>",
      "also report pins weakened and guards removed since the merge base with this ref (with --staged or --tracked: HEAD, or `none` for no comparison)",
    )
    .addOption(
      new Option(
        "--staged",
        "lint git's index: the skills that the staged change touches inside the paths, deletions included (exit 0 if there are none)",
      ).conflicts(["fix", "stdinFilename"]),
    )
    .addOption(
      new Option("--tracked", "take the files that git does not track to be absent").conflicts(
        "stdinFilename",
      ),
    )
    .addOption(
      new Option(
        "--stdin-filename <path>",
        "lint this file's skill, with standard input in place of the file, which need not exist",
      ).conflicts("fix"),
    )
    .option(...ALLOW_PLUGINS)
    .option(
      "--fix",
      "remove a BOM and space after `---`, quote frontmatter values where that is the one right answer, and make executable a script that is run directly",
    )
    .action(async (paths: string[], options: CheckOptions) =>
      done(await check(paths, options, io)),
    );

  onSkills(
    "diff",
    "show what a change did to the rules: gone, reworded, moved and added",
    "It needs no pins, and compares only markdown. A path selects whole skills, and may name a deleted one. Text shows a change to many skills once, and folds a repeated rename, except in code, into one line. The lines of what is gone are those of the base. The markdown format sets mentions, issue numbers and URLs as code, so that they notify nobody.",
  )
    .option("--base <ref>", "compare the working tree with the merge base with this ref", "HEAD")
    .option(
      "--all",
      "also show plain prose, markup, and all of a long code block that came or went (JSON always has them)",
    )
    .addOption(format("text", "json", "markdown"))
    .action(async (paths: string[], options: DiffOptions) =>
      done(await (await import("./diff.js")).diff(paths, options, io)),
    );

  onSkills(
    "accept",
    "settle a change with --base, or else record today's findings as old debt",
    "Commit what it writes. Once a settled change is staged, `check --base` and `check --staged` both pass.",
  )
    .option("--reason <text>", "why they are accepted (required, except with --prune)")
    .option(
      "--rule <id>",
      "take only this rule's findings, or prune only its entries (repeatable)",
      repeated,
    )
    .option("--base <ref>", "make the pins follow the change since this ref, and approve the rest")
    .option(
      "--prune",
      "drop the approvals that the default branch has, and the entries inside the paths that match nothing, but keep those that the run could not judge",
    )
    .option(...ALLOW_PLUGINS)
    .option("--dry-run", `with --base, ${DRY_RUN}`)
    .action(async (paths: string[], options: AcceptOptions) =>
      done(await (await import("./accept/index.js")).accept(paths, options, io)),
    );

  onSkills(
    "budget",
    "show where each skill's bytes are, and what a cut would lose",
    "It draws a bar for each section, or for more than three skills a table with the tightest first.",
  )
    .addOption(format("text", "json"))
    .action(async (paths: string[], options: { format: string }) =>
      done(await (await import("./budget.js")).budget(paths, options, io)),
    );

  onSkills(
    "init",
    "pin every guard that is not pinned yet, with its context",
    "It also declares `validation_prose` scopes, and takes no documents.",
  )
    .option(
      "--base <ref>",
      "only the guards that are new since the merge base with this ref, so that a deleted entry stays deleted",
    )
    .option("--references", REFERENCES)
    .option("--dry-run", DRY_RUN)
    .action(async (paths: string[], options: InitOptions) =>
      done(await (await import("./init.js")).init(paths, options, io)),
    );

  onSkills(
    "coverage",
    "list the guard sentences that could be deleted with no pin failing",
    "It counts the guards that `init` pins, names each skill that has none, and takes no documents.",
  )
    .option("--references", REFERENCES)
    .option(
      "--min <percent>",
      "exit 1 when a smaller share of the guards is pinned (the share is not rounded, and a run with no guards passes)",
      percentage,
    )
    .addOption(format("text", "json"))
    .action(async (paths: string[], options: CoverageOptions) =>
      done(await (await import("./coverage.js")).coverage(paths, options, io)),
    );

  command(
    "pins",
    "show what holds a file or a line, and why, before you edit it",
    "A line takes in the whole of each sentence on it. A `:column` is ignored, so a finding's place can be pasted.",
  )
    .argument(
      "<path[:line]>",
      "a file of a skill, a document, a copy, a pins file or skillpin.yaml, or one line of it (a skill's folder stands for its SKILL.md)",
    )
    .option("--config <file>", "use this skillpin.yaml for every skill")
    .addOption(format("text", "json"))
    .action(async (place: string, options: PinsOptions) =>
      done((await import("./pins/index.js")).pins(place, options, io)),
    );

  onSkills("update", "repoint pins that moved, and refresh copies of shared blocks")
    .option("--accept <id>", `take the rewording of this entry, ${ENTRY}`, repeated)
    .option(
      "--retire <id>",
      `remove this entry, ${ENTRY}; a line is refused if its pin holds`,
      repeated,
    )
    .option("--force", "overwrite a copy of a shared block even if git does not hold its text")
    .option(
      "--interactive",
      "go through the failing pins: take, retire or skip each (it needs a terminal, and writes only after the last answer)",
    )
    .option("--dry-run", DRY_RUN)
    .action(async (paths: string[], options: UpdateOptions) =>
      done(await (await import("./update/index.js")).update(paths, options, io)),
    );

  command(
    "import",
    "turn tests of a skill's prose into pins, without running them",
    "A folder gives the files named like `a.test.ts`, `a.spec.js`, `test_a.py` or `a_test.py`, and those in `__tests__`.",
  )
    .argument("<test...>", "JavaScript, TypeScript or Python test files, or folders or globs")
    .option("--config <file>", "use this skillpin.yaml for every skill")
    .option("--dry-run", DRY_RUN)
    .addOption(format("text", "json"))
    .action(async (paths: string[], options: ImportOptions) =>
      done(await (await import("./import/index.js")).importTests(paths, options, io)),
    );

  command(
    "rules",
    "list the rules, or explain one",
    "A plugin's rules are listed only under --allow-plugins.",
  )
    .argument("[rule]", "a rule's id")
    .option("--config <file>", "take the plugins from this skillpin.yaml")
    .option(...ALLOW_PLUGINS)
    .action(async (id: string | undefined, options: RulesOptions) =>
      done(await (await import("./rules.js")).listRules(id, options, io)),
    );

  command("lsp", "run a language server on standard input and output")
    .addOption(new Option("--stdio").hideHelp())
    .addOption(new Option("--clientProcessId <pid>").hideHelp())
    .option(...ALLOW_PLUGINS)
    .action(async ({ allowPlugins }: PluginOptions) => {
      const { serve } = await import("../lsp/server.js");
      const { committedVersions } = await import("./committed.js");
      // HEAD moves while the server runs, so it is read anew each time.
      serve(
        process.stdin,
        process.stdout,
        io.cwd,
        (skill) => committedVersions(undefined)(skill),
        allowPlugins,
      );
    });

  command("hook", "answer a Claude Code hook event on standard input")
    .option(...ALLOW_PLUGINS)
    .action(async (options: PluginOptions) =>
      done(await (await import("./hook/index.js")).hook(options, io)),
    );

  return program;
}

/** From a hook, 2 would ask the model for a redraft. */
export const cannotRunStatus = (args: readonly string[]): number => (args[0] === "hook" ? 1 : 2);

/** Runs a command line, and gives its exit status. It never throws. */
export async function main(args: readonly string[], io: Io): Promise<number> {
  let status = 0;
  const cannotRun = cannotRunStatus(args);
  try {
    await programFor(io, (each) => (status = each)).parseAsync(args, { from: "user" });
    return status;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : cannotRun;
    const message =
      error instanceof SkillpinError
        ? error.message
        : `skillpin stopped on a fault of its own: ${String(error)}`;
    io.err(`error: ${message.split("\n").map(inert).join("\n")}\n`);
    if (io.env.SKILLPIN_DEBUG && error instanceof Error) io.err(`${error.stack}\n`);
    return cannotRun;
  }
}
