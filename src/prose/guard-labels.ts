/** A guard word that stands as a label at the start of its sentence. */
import { sequence } from "../text/regex.js";
import { anyWord } from "./tokens.js";
import { FORBIDDING_LABELS, GUARD_WORDS } from "./vocabulary.js";

const LABEL = sequence([`^(\\W*${anyWord(GUARD_WORDS, FORBIDDING_LABELS)}): `], "i");

/** "Never: push" reads as "Never push". */
export const withLabelJoined = (text: string): string => text.replace(LABEL, "$1 ");
