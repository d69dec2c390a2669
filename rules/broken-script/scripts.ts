/** Faults of a script's own file: its mode, and its line endings. */
import { basename } from "#path";
import { unquoted, type Report, type Skill } from "../../src/engine/rule.js";
import { isInside, relativePath } from "../../src/files/files.js";
import { isAside } from "../../src/project/fixtures.js";
import { looseText } from "../../src/text/bytes.js";
import { groupBy } from "../../src/text/groups.js";
import { shellWord } from "../../src/text/shell.js";
import { spanAt } from "../../src/text/span.js";
import { ENDS_IN_CRLF, HEAD_BYTES, headOf } from "./head.js";
import type { Run } from "./runs.js";

const SHELL_NAME = /\.(?:ba|z|k)?sh$/;
const NO_EXTENSION = /(?:^|[/\\])[^./\\]+$/;
const SHELL_LINE = /^#!.*[/ ](?:ba|z|da|k)?sh\b/;

const mayBeShell = (path: string): boolean => SHELL_NAME.test(path) || NO_EXTENSION.test(path);

/** Outside a shell block, a path may stand for the whole command, whose interpreter is obvious or is given elsewhere. */
function isShorthand({ document, word, script }: Run, runs: readonly Run[]): boolean {
  const inline = spanAt(document.outline.codeSpans, word.start);
  const isRunByHost = inline && document.text[inline.start - 1] === "!";
  if (isRunByHost || spanAt(document.codeBlocks, word.start)?.lang) return false;
  const isOnlyName = inline?.end === word.end + 1 && /^\w/.test(word.path);
  if (isOnlyName && !mayBeShell(script)) return true;
  return runs.some((other) => other.script === script && other.word.use === "interprets");
}

export function* notExecutable(skill: Skill, runs: readonly Run[]): Generator<Report> {
  const { workspace } = skill;
  const direct = runs.filter((run) => run.needsMode && !isShorthand(run, runs));
  for (const [{ document, word, script }] of groupBy(direct, (run) => run.script)) {
    const mode = headOf(skill, script).startsWith("#!") && workspace.files.modeOf?.(script);
    if (!mode || mode === "executable") continue;
    const name = relativePath(skill.folder, script);
    const operand = shellWord(workspace.show(script).replace(/^-/, "./-"));
    yield {
      at: document.at(word),
      about: `mode of ${name}`,
      message: `This command runs \`${basename(script)}\`, which is not executable${mode === "plain" ? "" : " in git"}.`,
      help:
        mode === "plain"
          ? `Run \`chmod +x ${operand}\`.`
          : `Run \`git update-index --chmod=+x ${operand}\`, and outside Windows \`chmod +x ${operand}\` too.`,
      fix: mode === "plain" ? { script } : undefined,
    };
  }
}

export function* withCrlf(skill: Skill, runs: readonly Run[]): Generator<Report> {
  const { workspace } = skill;
  const own = skill.ownPaths.filter((file) => mayBeShell(file) && !isAside(file));
  const run = runs.map(({ script }) => script).filter(mayBeShell);
  for (const script of new Set([...own.map((file) => skill.pathOf(file)), ...run])) {
    const head = headOf(skill, script);
    if (!ENDS_IN_CRLF.test(head) || !(SHELL_NAME.test(script) || SHELL_LINE.test(head))) continue;
    const tracked = workspace.files.trackedBytes?.(script);
    if (tracked && !ENDS_IN_CRLF.test(looseText(tracked.subarray(0, HEAD_BYTES)))) continue;
    // Several skills may run a plugin's script, so each is told at its own command.
    const lent = isInside(skill.folder, script)
      ? undefined
      : runs.find((it) => it.script === script);
    yield {
      at: lent ? lent.document.at(lent.word) : unquoted(script),
      about: `line endings of ${relativePath(skill.folder, script)}`,
      message: `\`${basename(script)}\` has CRLF line endings, and a shell takes each CR for part of a command.`,
      help: "Save it with LF endings. `*.sh text eol=lf` in .gitattributes keeps them.",
      waiver: lent ? undefined : "accept",
    };
  }
}
