/** Reads a test file into assertions. Nothing in it is run: its tree is followed by the evaluator in evaluate/. */
import { dirname, extname } from "node:path";
import type { Workspace } from "../project/workspace.js";
import { UnreadableError } from "../text/limits.js";
import type { Assertion, TestFile } from "./assertion.js";
import { Modules } from "./evaluate/modules.js";
import { Run } from "./evaluate/run.js";
import { followTests } from "./evaluate/tests.js";
import { EXTENSIONS, javascript } from "./javascript/language.js";
import type { Language } from "./language.js";
import { ParseProblem, type Program } from "./program.js";
import { python } from "./python/index.js";

const UNREACHED = "No test reaches it by a path that import can follow.";

function languageOf(path: string): Language | undefined {
  if (extname(path) === ".py") return python(path);
  return EXTENSIONS.includes(extname(path)) ? javascript : undefined;
}

export function readTestFile(workspace: Workspace, path: string): TestFile {
  const failed = (line: number, cause: string): TestFile => ({
    path,
    assertions: [],
    problem: { line, cause },
  });
  const language = languageOf(path);
  if (!language) return failed(1, "it is not JavaScript, TypeScript or Python");
  const run = new Run(path);
  const modules = new Modules(
    workspace.files,
    workspace.projectOf(dirname(path)).root,
    language,
    run,
  );
  const source = modules.source(path);
  if (source instanceof UnreadableError) return failed(source.line, source.message);

  language.onRead?.(source);
  let program: Program;
  try {
    program = language.parse(source, path);
  } catch (error) {
    if (error instanceof ParseProblem) return failed(error.line, error.message);
    if (error instanceof RangeError) return failed(1, "it is nested too deeply");
    throw error;
  }
  followTests(run, () => modules.enter(path, program));

  const reached = new Set(run.assertions.map(({ line }) => line));
  const unreached = program.assertionLines
    .filter((line) => !reached.has(line))
    .map((line): Assertion => ({
      line,
      title: "",
      translation: { kind: "skipped", reason: UNREACHED },
    }));
  const assertions = [...run.assertions, ...unreached].sort((a, b) => a.line - b.line);
  const reliances = [...(language.reliances ?? []), ...run.reliances];
  return { path, assertions, reliances };
}
