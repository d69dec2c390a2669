import type { Finding } from "../engine/finding.js";
import { inert } from "./terminal.js";

/** A finding's message, reason and help, a line each, for formats that have one field for them all. */
export const explanation = ({ message, why, help }: Finding): string =>
  [message, ...(why ? [`Why: ${why}`] : []), `Help: ${help}`].map(inert).join("\n");

/** A user's text that markdown will show as it is. */
export const plainMarkdown = (text: string): string =>
  inert(text).replace(/[\\`*_[\]<>|~&#!$@]/g, "\\$&");
