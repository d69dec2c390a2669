/** Relates the three cues for a mechanism in a code block. */
import type { Document } from "../document/document.js";
import type { Block } from "../document/outline.js";
import { negatedSpans } from "../prose/negation.js";
import { spansIn } from "../text/span.js";
import { instrumentInCode } from "./instruments.js";
import { mechanismsInCode, type Mechanism } from "./mechanisms.js";
import { operandOf, type Operand } from "./operands.js";
import { valueAround } from "./prose.js";
import { recipeAt, type Recipe } from "./recipe.js";
import { isAboutSoftware, isCounterexample } from "./stance.js";
import { surroundingsOf, type Surroundings } from "./surroundings.js";
import {
  announcesCheck,
  hangsOnResult,
  isRunAsTest,
  isTestOnly,
  judges,
  refuses,
} from "./verdict.js";
import { wordsOfName, type Words } from "./words.js";

const SHELL = /^(?:|(?:ba|z)?sh|shell|console|powershell|pwsh|ps1|text)$/i;
const SCRIPT = /^(?:py(?:thon3?)?|js|javascript|node|ruby|rb)$/i;
/** A whole program, or part of one, is written for the user and not run by the model on its own context. */
const PROGRAM =
  /^[ \t]*(?:#!|(?:async |export )*(?:def|function|class) |@\w)|\b(?:req|request|res|self|app)\.\w/m;
const REJECTS =
  /\b(?:exit|return) [1-9]|\bexit\((?!0)|\b(?:throw|raise|die|assert)\b|\b(?:invalid|malformed|reject\w*|bad|usage)\b|\berror:/i;
const LOOKS_FOR_FLAG = /^[^\n]{0,40}?(?:\\?-){2}[a-z]/;
const TRACE_REACH = 6000;
const LONGEST_LINE = 1000;

export interface Command {
  readonly text: string;
  readonly mechanisms: readonly Mechanism[];
  /** Where it starts in its block's code. */
  readonly start: number;
}

export const codeOf = (document: Document, block: Block): string =>
  document
    .slice(block)
    .replace(/^[ \t>]*(?:```|~~~).*$/gm, "")
    .replace(/^[ \t]*(?:> ?)+/gm, block.quoted ? "" : "$&")
    .replace(/\\\n|(?<=\|)\n/g, " ");

/** The lines that run a mechanism, less comments and what the host runs. */
export function commandsIn(code: string, tools?: Words): Command[] {
  return Array.from(code.matchAll(/^.+$/gm)).flatMap((line) => {
    const text = line[0]
      .slice(0, LONGEST_LINE)
      .replace(/(?:^|\s)(?:#|\/\/)\s.*|!`[^`]*`|\b(?:command -v|which) \S+/g, "");
    const listed = mechanismsInCode(text, tools);
    const mechanisms = listed.length > 0 ? listed : instrumentInCode(text);
    return mechanisms.length > 0 ? [{ text, mechanisms, start: line.index }] : [];
  });
}

/** Whether the prose above a block shows it as something not to do. */
export function isDisowned({ before: [intro], heading }: Surroundings): boolean {
  if (isCounterexample(heading)) return true;
  if (!intro?.prose.endsWith(":")) return false;
  const isProhibition =
    /^(?:do not|don['’]t|never|avoid)\b/i.test(intro.prose) &&
    !/\b(?:until|unless|without|before)\b/i.test(intro.prose);
  return (
    isCounterexample(intro.prose) ||
    (isProhibition && negatedSpans(intro).every(({ end }) => end >= intro.prose.length - 1))
  );
}

/** Whether the command is a test, and the lines after it turn the value away. */
export function rejectsOnResult(code: string, command: Command): boolean {
  const following = code
    .slice(command.start, command.start + 600)
    .split("\n", 4)
    .join("\n");
  const branches =
    /\b(?:if|try)\b|\|\||&&|\bcase\b/.test(command.text) ||
    /^[^\n]*\n\s*(?:if|except|\} catch)\b/.test(following);
  return branches && REJECTS.test(following);
}

function hasVerdict(
  code: string,
  command: Command,
  mechanism: Mechanism,
  { before, after, heading }: Surroundings,
): boolean {
  const rest = command.text.slice(mechanism.end);
  if (
    mechanism.kind === "pattern" &&
    LOOKS_FOR_FLAG.test(rest.split(/ \|\| | && /, 1)[0]!.replace(/^(?: -\w+)*(?: --(?= ))?/, ""))
  )
    return false;
  if (rejectsOnResult(code, command)) return true;
  const keepsOutput =
    /^\s*(?:local )?\w+="?\$\(/.test(command.text) && !/&&|\|\||valid/i.test(command.text);
  const cuts =
    (/^(?:sed|awk|tr\b)/.test(mechanism.text) && !/\/\^.*\$\/p/.test(rest)) ||
    /^ -\w*[or]/.test(rest);
  if (keepsOutput || (cuts && !isTestOnly(command.text))) return false;
  const comment =
    /(?:#|\/\/)(.*)\n[ \t]*$/.exec(
      code.slice(Math.max(0, command.start - 200), command.start),
    )?.[1] ?? "";
  const said =
    [heading, comment].some(announcesCheck) ||
    before.slice(0, 1).some(({ prose }) => judges(prose)) ||
    after
      .slice(0, 1)
      .some(
        ({ prose }) =>
          refuses(prose) || (mechanism.kind !== "pattern" && judges(prose) && hangsOnResult(prose)),
      );
  if (mechanism.inferred)
    return before.slice(0, 1).some((intro) => isRunAsTest(intro, after[0]?.prose ?? ""));
  return mechanism.kind === "pattern"
    ? said && /\^|-\w*x|\bwc\b|fullmatch/.test(command.text)
    : said || /\bjq empty|test-json/i.test(command.text);
}

function isFromContext(operand: Operand, around: Surroundings, isShell: boolean): boolean {
  if (operand.origin === "stored") return false;
  const near = valueAround(around, false);
  if (operand.origin === "context")
    return isShell || !/^\w/.test(operand.text) || near?.origin === "context";
  if (near?.origin !== "context")
    return (
      isShell &&
      near === undefined &&
      /\binputs?\b/i.test(around.heading) &&
      announcesCheck(around.heading)
    );
  const prose = wordsOfName([around.heading, ...around.before.map(({ text }) => text)].join(" "))
    .toLowerCase()
    .split(" ");
  return (
    wordsOfName(operand.text)
      .toLowerCase()
      .split(" ")
      .some((word) => prose.includes(word)) ||
    (isShell && around.before.slice(0, 1).some(({ prose }) => judges(prose)))
  );
}

export function recipeInCode(document: Document, block: Block): Recipe | undefined {
  const isShell = SHELL.test(block.lang ?? "");
  if (!isShell && !SCRIPT.test(block.lang ?? "")) return undefined;
  const code = codeOf(document, block);
  if (PROGRAM.test(code)) return undefined;
  const commands = commandsIn(code);
  if (commands.length === 0) return undefined;
  const around = surroundingsOf(document, block, block);
  if (
    isDisowned(around) ||
    around.before.slice(0, 1).some(({ prose }) => isAboutSoftware(prose)) ||
    (!isShell && isAboutSoftware(around.heading))
  )
    return undefined;
  const earlier = spansIn(document.codeBlocks, {
    start: block.start - TRACE_REACH,
    end: block.start,
  })
    .map((one) => document.slice(one).slice(-TRACE_REACH))
    .join("\n");
  for (const command of commands) {
    for (const mechanism of command.mechanisms.slice(0, 4)) {
      if (!hasVerdict(code, command, mechanism, around)) continue;
      const above = `${earlier}\n${code.slice(Math.max(0, command.start - TRACE_REACH), command.start)}`;
      // An inline script or a here-document carries its operand on a later line.
      const runsOn =
        /<<-? ?['"]?\w+['"]?(?:\s|$)|-[ce] ["']\s*$/.test(command.text) &&
        !command.text.includes("<<<");
      const operand = operandOf(
        runsOn
          ? command.text +
              code.slice(command.start + command.text.length, command.start + LONGEST_LINE)
          : command.text,
        mechanism,
        above,
      );
      if (operand && isFromContext(operand, around, isShell))
        return recipeAt(
          block,
          mechanism,
          operand.text,
          `${wordsOfName(operand.text)} ${around.before[0]?.prose ?? ""}`,
        );
    }
  }
  return undefined;
}
