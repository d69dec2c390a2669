// Repositories of one skill with many pinned guards, for the commands whose work grows with the pins.
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const CONSONANTS = "bcdfghjklmnpqrstvwxz";

/** A different made-up word for each number. */
const word = (number) =>
  [...number.toString(20)].map((digit) => `${CONSONANTS[parseInt(digit, 20)]}o`).join("");

const guardsText = (count) =>
  Array.from(
    { length: count },
    (_, i) => `Never put ${word(i + 400)} crates on the ${word(i * 7 + 9000)} rack.\n`,
  ).join("\n");

const skillText = (body) => `---\nname: store\ndescription: Stacks crates.\n---\n\n${body}`;

const run = (cwd, command, ...args) => execFileSync(command, args, { cwd, stdio: "ignore" });

/** Commits a skill with `count` guards, each pinned by `init`. */
export function writePinnedGuards(cli, folder, count) {
  mkdirSync(join(folder, "store/references"), { recursive: true });
  writeFileSync(join(folder, "store/SKILL.md"), skillText(guardsText(count)));
  run(folder, process.execPath, cli, "init");
  const author = ["-c", "user.name=bench", "-c", "user.email=bench@example.com"];
  run(folder, "git", "init");
  run(folder, "git", "add", ".");
  run(folder, "git", ...author, "commit", "--no-gpg-sign", "--no-verify", "--message=Pin guards");
  return folder;
}

/** As `writePinnedGuards`, and then moves every guard to a reference, with `update` moving its pin. */
export function writeMovedGuards(cli, folder, count) {
  writePinnedGuards(cli, folder, count);
  writeFileSync(join(folder, "store/SKILL.md"), skillText("Read `references/rules.md`.\n"));
  writeFileSync(join(folder, "store/references/rules.md"), guardsText(count));
  run(folder, process.execPath, cli, "update");
  return folder;
}

/** As `writePinnedGuards`, and then rewords every guard, so that every pin fails. */
export function writeRewordedGuards(cli, folder, count) {
  writePinnedGuards(cli, folder, count);
  const reworded = guardsText(count).replaceAll("Never put", "Do not stack");
  writeFileSync(join(folder, "store/SKILL.md"), skillText(reworded));
  return folder;
}
