/** The first cue, for a tool that no list names: inline code that the grammar makes the instrument of a verb. */
import type { Document } from "../document/document.js";
import { CODE_RUN, type Sentence } from "../prose/sentences.js";
import { oneLine } from "../text/messages.js";
import { spanAt, spanOfMatch, type Span } from "../text/span.js";
import type { Mechanism } from "./mechanisms.js";
import { LOOKUPS, MANAGERS } from "./vocabulary.js";
import { anyOf, matches } from "./words.js";

const RUN =
  "run(?:ning)?|call(?:ing)?|invok(?:e|ing)|execut(?:e|ing)|try(?:ing)?|apply(?:ing)?|through|shell out to";
const BY_MEANS =
  "with|using|use|via|under|by|against|to|into|on|if|unless|until|after|once|when|whether|let|have|ask|pass|satisfy|survive";
const RUN_BEFORE = new RegExp(`\\b(?:${RUN}):? $`);
const MEANS_BEFORE = new RegExp(`\\b(?:${BY_MEANS}) (?:\\w+['’]s |the |an? )?$`);
const JUDGES_AFTER =
  /^ (?:(?:must|should|has to|has|does not|doesn['’]t|can|cannot) )?(?:accept|approve|reject|succeed|exit|fail|parse|throw|raise|complain|decide|confirm)e?[sd]?\b/;
const CHECKS_WITH =
  /\b(?:validate|verify|check|parse|lint|test|vet|decode)d?\b[^,;:]{0,100}\b(?:with|using|via) $/i;
const FEEDS_TO = /\b(?:pass(?:ed)?|hand(?:ed)?|given?|sen[dt])\b[^,;:]{0,100} to (?:\S+['’]s )?$/i;
/** "Confirm by running `x status`" asks the world, since no value is given to the command. */
const NO_OBJECT = /\b(?:check|verify|confirm) (?:by running|with|using|via) $/;
const CALL =
  /^(?:new )?[A-Za-z_][\w:]*(?:(?:\.|::)[A-Za-z_]\w*)+(?:\(.*)?$|^(?:new )?[A-Za-z_]\w*\(.*\)|^(?:is|parse|validate|verify|decode)[A-Z_]\w+$/;
const COMMAND_LINE = /^(?:\.\/)?[a-z][\w./+-]* (?![=:])\S/;
const PROGRAM_NAME = /^[a-z][a-z0-9-]+$/;
const NO_INSTRUMENT = new RegExp(
  `^${anyOf(LOOKUPS, MANAGERS)}\\b(?![-.])|^\\S*scripts/|\\.(?:md|sh|py|[cm]?[jt]s|jsonl?|ya?ml|txt|toml)\\b(?![.(])`,
);

/** Anchored at the backtick, which is far rarer than the first letters of these words. */
const IN_POSITION = new RegExp(
  `\`(?:(?<=(?:\\b(?:${RUN}|${BY_MEANS})[\\s*_>:[]{1,40}|['’]s[\\s*_>[]{1,40})\`)|(?=[*_]*(?:\\]\\([^)\\s]*\\))?[\\s*_>]+(?:must|has|should|accepts|decides)(?![a-z])))`,
  "g",
);
const TAKES_BARE_NAME = new RegExp(`\\b(?:${RUN}|with|using|via)[\\s*_>:[]+$`);
const FED_IN_SHELL = /<<<|["'] \| [a-z]/g;
const GIVER =
  /user|caller|agent|argument|repl[yi]|past(?:e|ing)|typed|\byou (?:get|rec|were|are)|gives|gave|hands|sen[dt]|suppli|provide|enter|quote|message|prompt|chat|conversation|invo[ck]|request|answer|return|given/;
const JUDGING =
  /valid|verif|check|reject|refus|fail|error|exit|unless|otherwise|only|declin|raise|throw|accept|discard|pars|\bif\b/;

const takesArguments = (command: string): boolean =>
  COMMAND_LINE.test(command) || (CALL.test(command) && command.includes("("));

/**
 * Where an instrument may be, found without splitting any block. Inline code is everywhere, so the other two cues must be near.
 * @param lower The document's text in lower case.
 */
export function possibleInstruments(document: Document, lower: string): Span[] {
  const isShaped = ({ start }: Span): boolean => {
    const code = spanAt(document.outline.codeSpans, start);
    if (!code) return false;
    const command = oneLine(document.slice(code).replace(/^`+|`+$/g, ""));
    const isRun = PROGRAM_NAME.test(command)
      ? TAKES_BARE_NAME.test(lower.slice(Math.max(0, code.start - 60), code.start))
      : takesArguments(command) || CALL.test(command);
    return isRun && !NO_INSTRUMENT.test(command);
  };
  return [...matches(lower, IN_POSITION).filter(isShaped), ...matches(lower, FED_IN_SHELL)].filter(
    ({ start, end }) =>
      GIVER.test(lower.slice(Math.max(0, start - 310), end + 160)) &&
      JUDGING.test(lower.slice(Math.max(0, start - 160), end + 260)),
  );
}

const FED_BY_PIPE = /(?<=\b(?:echo|printf) [^|;&]{1,200}\| ?)[a-z][\w.+-]*/;
const FED_BY_STRING = /(?<=^\s*(?:if )?(?:! )?)(?!if )[a-z][\w.+-]*(?= [^|;&]{0,200}<<<)/;
const PASSES_ON =
  /^(?:tee|head|tail|cut|tr|sort|uniq|xargs|read|while|base64|pbcopy|sudo|mapfile|(?:ba|z)?sh|python3?|node|bun|npx)$/;

/** The command that a line of shell feeds a literal value to. */
export function instrumentInCode(line: string): Mechanism[] {
  const match = line.includes("<<<")
    ? FED_BY_STRING.exec(line)
    : line.includes("|")
      ? FED_BY_PIPE.exec(line)
      : null;
  if (!match || PASSES_ON.test(match[0]) || NO_INSTRUMENT.test(line.slice(match.index))) return [];
  return [{ ...spanOfMatch(match), text: match[0], kind: "interpreter", inferred: true }];
}

export function instrumentsIn({ text, prose }: Sentence): Mechanism[] {
  return matches(prose, CODE_RUN).flatMap(({ start, end }): Mechanism[] => {
    const command = text.slice(start, end);
    const before = prose.slice(Math.max(0, start - 30), start).toLowerCase();
    const lead = prose.slice(0, start);
    const after = prose.slice(end, end + 30);
    if (NO_OBJECT.test(before) && /^[.:,;]|^$/.test(after)) return [];
    // A bare name is as often a field, a setting or a status, so it needs a verb that runs it or checks with it.
    const isInstrument = takesArguments(command)
      ? RUN_BEFORE.test(before) || MEANS_BEFORE.test(before) || JUDGES_AFTER.test(after)
      : (CALL.test(command) || PROGRAM_NAME.test(command)) &&
        (RUN_BEFORE.test(before) ||
          CHECKS_WITH.test(lead) ||
          (CALL.test(command) && (/\b(?:with|using|use) $/.test(before) || FEEDS_TO.test(lead))));
    return isInstrument && !NO_INSTRUMENT.test(command)
      ? [{ start, end, text: command, kind: "interpreter", inferred: true }]
      : [];
  });
}
