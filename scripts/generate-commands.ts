/** docs/reference/commands.md, from the grammar that also writes `--help`. */
import type { Command, Option } from "commander";
import type { Io } from "../src/commands/io.js";
import { programFor } from "../src/commands/main.js";
import { code, sentence, table } from "./generate-markdown.js";

function optionRow(option: Option): string[] {
  const { flags, description, argChoices } = option;
  const choices = argChoices ? `: ${argChoices.map(code).join(", ")}` : "";
  const fallback = option.defaultValue ? ` The default is ${code(option.defaultValue)}.` : "";
  return [code(flags), sentence(description + choices) + fallback];
}

function section(command: Command): string {
  const rows = [
    ...command.registeredArguments.map((each) => [code(each.name()), sentence(each.description)]),
    ...command.options.filter((option) => !option.hidden).map(optionRow),
  ];
  return [
    `## ${command.name()}`,
    `\`\`\`sh\nskillpin ${command.name()} ${command.usage()}\n\`\`\``,
    sentence(command.description()),
    table(["Argument", "Meaning"], rows),
  ].join("\n\n");
}

export function commandReference(): string {
  const silent = (): void => {};
  // No command is run, so nothing reads the rest.
  const io: Partial<Io> = { out: silent, err: silent };
  return `${[
    "# Command reference",
    "`npm run generate` writes this page from the code. With no command, skillpin runs `check`. [Commands](../commands.md) has the exit statuses and the JSON formats.",
    ...programFor(io as Io, silent).commands.map(section),
  ].join("\n\n")}\n`;
}
