import { parse } from "yaml";
import { Disk } from "../../../src/node/disk.js";
import { planImport } from "../../../src/import/write/plan.js";
import { resultOf } from "../../../src/import/write/result.js";
import { Workspace } from "../../../src/project/workspace.js";
import { project } from "../../command.js";

export const skill = (body: string, name = "a") =>
  `---\nname: ${name}\ndescription: Grows seedlings. Use in spring.\n---\n\n${body}\n`;

export const MAIN = "skills/a/SKILL.md";
export const PINS = "skills/a/invariants.yaml";

const text =
  (list: string) =>
  (entry, ...files: string[]) => ({
    kind: "text",
    list,
    entry: typeof entry === "string" ? { phrase: entry } : entry,
    files: files.length > 0 ? files : [MAIN],
  });

export const needs = text("required_phrases");
export const bans = text("forbidden_phrases");
export const orders = text("order");
export const copies = (...files: string[]) => ({ kind: "copies", files });
export const size = (budget, file = MAIN) => ({ kind: "size", file, budget });

/** A project that imports drafts, as if a reader had found them. */
export function garden(files = {}) {
  const dir = project({ [MAIN]: skill("Never sow in frost. Water at dawn."), ...files });
  const absolute = (draft) => ({
    ...draft,
    file: draft.file && dir.path(draft.file),
    files: draft.files?.map(dir.path),
  });
  /** Each item is a draft, or `{ draft, translation, line, title }`. Its line is its place in the list. */
  function importing(...items) {
    const assertions = items.map((item, index) => ({
      line: item.line ?? index + 1,
      title: item.title ?? "frost kills",
      translation: item.translation ?? { kind: "drafts", drafts: [absolute(item.draft ?? item)] },
    }));
    const tests = [{ path: dir.path("tests/a.test.ts"), assertions }];
    const workspace = new Workspace(new Disk(), dir.root);
    const plan = planImport(workspace, tests);
    const result = resultOf(workspace, tests, plan);
    for (const { path, after } of plan.files) dir.write({ [workspace.show(path)]: after });
    return { ...result, reasons: result.skipped.map(({ reason }) => reason) };
  }
  const yaml = (name = PINS) => parse(dir.read(name));
  return { ...dir, importing, yaml };
}
