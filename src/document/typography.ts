/** Characters that differ only in how they are typeset, and their plain forms. */
import { decodeNamedCharacterReference } from "decode-named-character-reference";
import { anyOf, sequence } from "../text/regex.js";
import type { Source } from "../text/source.js";
import { spanOfMatch } from "../text/span.js";
import { View, type Edit } from "../text/view.js";

const SPACE = /[\u00a0\u1680\u2000-\u200a\u202f\u205f\u3000]/;
/** The soft hyphen, and the zero-width and direction characters. */
const INVISIBLE = /[\u00ad\u061c\u200b-\u200f\u202a-\u202e\u2060-\u2064\u2066-\u2069\ufeff]/;
const PLAIN_FORMS: readonly (readonly [RegExp, string])[] = [
  [/[\u2018-\u201b\u02bc]/, "'"],
  [/[\u201c-\u201f]/, '"'],
  [/[\u2010-\u2015\u2212]/, "-"],
  [SPACE, " "],
  [INVISIBLE, ""],
];
/** All of those as one class, which is searched for several times as fast as a choice of classes. */
const TYPESET = sequence(["[", ...PLAIN_FORMS.map(([{ source }]) => source.slice(1, -1)), "]"]);
/** `&amp;`, `&#38;` or `&#x26;` */
const ENTITY = /&(?:#\d{1,7}|#[xX][\da-fA-F]{1,6}|[A-Za-z][A-Za-z\d]{1,31});/;
const CJK = /[\u3001-\u9fff\uac00-\ud7a3\uf900-\ufaff\uff01-\uff9f]/;
/** An unwrapped line break is a space, so the two cannot be told apart. */
const CJK_GAP = `(?<=${CJK.source})(?:[ \\t]*\\n[ \\t]*|(?: |${SPACE.source})+)(?=${CJK.source})`;
const FOLDED = sequence([anyOf(CJK_GAP, TYPESET, ENTITY)], "g");
const BEYOND_ASCII = /[^\0-\x7f]/g;

const hasEntity = (text: string): boolean => text.includes("&") && ENTITY.test(text);

/** A dash typed with hyphens: `a - b`, `a -- b` or `a---b`. The hyphens of `--force` are none. */
export const TYPED_DASH = /(?<=\S) +-{1,3} +(?=\S)|(?<=[^\s!-])-{2,3}(?=[^\s>-])/g;
/** Matches a dash whose characters are plain, however it is typed and spaced. */
export const ANY_DASH = /(?:\s+-{1,3}\s+|-{1,3})/;

export const hasTypesetCharacter = (text: string): boolean => TYPESET.test(text);

const plainForm = (character: string): string =>
  PLAIN_FORMS.find(([characters]) => characters.test(character))?.[1] ?? character;

function decoded(entity: string): string {
  const name = entity.slice(1, -1);
  if (!name.startsWith("#")) return decodeNamedCharacterReference(name) || entity;
  const code = Number(`0${name.slice(1)}`);
  return code > 0 && code <= 0x10ffff ? String.fromCodePoint(code) : entity;
}

/** One quick pass is enough for most texts, in which each character folds by itself. Undefined for one with CJK. */
function characterEdits(text: string): Edit[] | undefined {
  const edits: Edit[] = [];
  BEYOND_ASCII.lastIndex = 0;
  while (BEYOND_ASCII.test(text)) {
    const end = BEYOND_ASCII.lastIndex;
    const character = text.charAt(end - 1);
    if (TYPESET.test(character)) edits.push({ start: end - 1, end, text: plainForm(character) });
    else if (CJK.test(character)) return undefined;
  }
  return edits;
}

/**
 * The edits that make each character plain. They leave ASCII hyphens as they are.
 * @param isCode Whether an offset is in code, where an entity stands for itself.
 */
export function typographyEdits(text: string, isCode?: (at: number) => boolean): Edit[] {
  const quick = hasEntity(text) ? undefined : characterEdits(text);
  if (quick) return quick;
  const edits: Edit[] = [];
  for (const match of text.matchAll(FOLDED)) {
    const [written] = match;
    const span = spanOfMatch(match);
    const isEntity = written.startsWith("&");
    if (isEntity && isCode?.(span.start)) continue;
    const isGap =
      /^\s+$/.test(written) &&
      CJK.test(text.charAt(span.start - 1)) &&
      CJK.test(text.charAt(span.end));
    const plain = isGap ? "" : plainForm(isEntity ? decoded(written) : written);
    if (plain !== written) edits.push({ ...span, text: plain });
  }
  return edits;
}

/** An entity, or invisible characters after an ASCII one. Emoji and other scripts need their joiners. */
const UNRENDERED = sequence(
  [anyOf(`(?<!\\\\)${ENTITY.source}`, `${INVISIBLE.source}(?<=[ -~].)${INVISIBLE.source}*`)],
  "g",
);

/** The edits that give the characters that a reader sees, so that `don&rsquo;t` is a negation. */
export function renderingEdits({ text, isLatin }: Source): Edit[] {
  if (!hasEntity(text) && (isLatin || !INVISIBLE.test(text))) return [];
  return Array.from(text.matchAll(UNRENDERED), (match) => {
    const character = match[0].startsWith("&") ? decoded(match[0]) : "";
    return { ...spanOfMatch(match), text: INVISIBLE.test(character) ? "" : character };
  });
}

export function foldCharacters(text: string, isCode?: (at: number) => boolean): string {
  const edits = typographyEdits(text, isCode);
  return edits.length === 0 ? text : new View(text, edits).text;
}

/** A form for comparing plain texts, not for showing: `a—b`, `a - b` and `a -- b` are all `a-b`. */
export function foldTypography(text: string): string {
  const plain = foldCharacters(text);
  return plain.includes("-") ? plain.replace(TYPED_DASH, "-") : plain;
}
