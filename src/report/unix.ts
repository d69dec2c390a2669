import type { Finding, LintResult } from "../engine/finding.js";
import { inert } from "./terminal.js";

export const unixLine = ({ path, line, column, severity, message, rule }: Finding): string =>
  inert(`${path}:${line}:${column}: ${severity}: ${message} [${rule}]`);

export const formatUnix = ({ findings }: LintResult): string =>
  findings.map((finding) => `${unixLine(finding)}\n`).join("");
