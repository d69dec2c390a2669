import type { Finding } from "../engine/finding.js";
import { inert } from "./terminal.js";

/** A finding's message, reason and help, a line each, for formats that have one field for them all. */
export const explanation = ({ message, why, help }: Finding): string =>
  [message, ...(why ? [`Why: ${why}`] : []), ...(help ? [`Help: ${help}`] : [])]
    .map(inert)
    .join("\n");

/** What GitHub turns into a link or a picture even when it is escaped: @name, #1, GH-1, a URL, :smile: */
const LINKED = /@\w|#\d|\bGH-\d|:\/\/|\bwww\.|:[a-z_+][\w+-]*:/i;

/** A user's text that markdown will show as it is. GitHub links nothing inside code. */
export const plainMarkdown = (text: string): string =>
  inert(text).replace(/[^\s`|]+|[`|]/g, (word) =>
    LINKED.test(word) ? `\`${word}\`` : word.replace(/[\\`*_[\]<>|~&#!$@]/g, "\\$&"),
  );

/** Skillpin's own words, whose commands are in backticks. They may name the user's ref. */
export const withCommands = (text: string): string =>
  text
    .split("`")
    .map((part, index) => (index % 2 === 1 ? `\`${part}\`` : plainMarkdown(part)))
    .join("");
