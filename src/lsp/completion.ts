/** Completes keys, values, rule ids and section names in skillpin's YAML files. */
import { basename, dirname, parse } from "node:path";
import picomatch from "picomatch";
import type { CompletionItem, CompletionParams } from "vscode-languageserver";
import { isScalar, isSeq } from "yaml";
import { rules } from "../../rules/index.js";
import { relativePath } from "../files/files.js";
import { Disk } from "../node/disk.js";
import { openWorkspace } from "../node/runtime.js";
import { invariantsShape } from "../pins/schema.js";
import { bareName } from "../pins/section-name.js";
import { configShape } from "../project/config.js";
import { nameOf, skillIn, skillsOf } from "../project/discovery.js";
import { DocumentSubject } from "../project/document-subject.js";
import { documentsOf } from "../project/documents.js";
import { isPinsName } from "../project/pins-file.js";
import type { Project } from "../project/project.js";
import { Skill } from "../project/skill.js";
import { CONFIG_NAMES, type Workspace } from "../project/workspace.js";
import { attempt } from "../text/errors.js";
import { cursorAt, type Cursor } from "./completion-cursor.js";
import { formsAt, isBareSection, keysOf, valuesOf } from "./completion-schema.js";
import { pathOf } from "./places.js";
import type { Plugins } from "./plugins.js";
import type { Session } from "./session.js";

const [PROPERTY, VALUE] = [10, 12] as const;
/** A project's defaults apply to every skill, and typing cannot wait for thousands to be parsed. */
const MAX_SUBJECTS = 100;

type Subject = Skill | DocumentSubject;

interface Around {
  readonly workspace: Workspace;
  readonly project: Project;
}

/** Undefined where the project's own files are at fault, which the diagnostics report. */
const projectAt = (path: string, workspace: Workspace): Around | undefined =>
  attempt(() => ({ workspace, project: workspace.projectOf(dirname(path)) }));

function subjectsOf(path: string, isConfig: boolean, cursor: Cursor, around: Around): Subject[] {
  const { workspace, project } = around;
  if (cursor.path[0] === "documents")
    return documentsOf(workspace, project).documents.map(
      (ref) => new DocumentSubject(workspace, ref),
    );
  const beside = !isConfig && isPinsName(basename(path)) && skillIn(workspace, dirname(path));
  const refs = beside
    ? [beside]
    : skillsOf(workspace, project).filter((ref) => isConfig || nameOf(ref) === parse(path).name);
  return refs.slice(0, MAX_SUBJECTS).map((ref) => new Skill(workspace, ref));
}

/** The headings of the files that the entry names, or else of the main file. */
function sectionNames(subjects: readonly Subject[], { maps }: Cursor): string[] {
  const written = maps.map((map) => map.get("file", true) ?? map.get("files", true)).find(Boolean);
  const nodes: unknown[] = isSeq(written) ? written.items : [written];
  const globs = nodes.filter(isScalar).map(String).filter(Boolean);
  const wanted = globs.filter((glob) => !glob.startsWith("!"));
  const ignore = globs.filter((glob) => glob.startsWith("!")).map((glob) => glob.slice(1));
  const isNamed = picomatch(wanted, { dot: true, ignore: ignore.filter(Boolean) });
  return subjects.flatMap((subject) => {
    const main = relativePath(subject.folder, subject.mainPath);
    const all = subject instanceof Skill ? subject.paths : [main];
    const files = wanted.length > 0 ? all.filter((file) => isNamed(file)) : [main];
    const sections = files.flatMap((file) => subject.document(file)?.sections ?? []);
    return sections.map(({ title }) => bareName(title)).filter(Boolean);
  });
}

/** Text that reads back the same in block and in flow style. */
const asYaml = (text: string): string =>
  /^(?!null$)\p{L}[^:#,[\]{}\n]*$/iu.test(text) ? text : JSON.stringify(text);

export function complete(
  { textDocument, position }: CompletionParams,
  session: Session,
  plugins?: Plugins,
): CompletionItem[] {
  const path = pathOf(textDocument.uri) ?? "";
  const buffer = session.open.get(path);
  if (!buffer || !/\.ya?ml$/.test(path)) return [];
  const text = buffer.getText();
  const cursor = cursorAt(text, buffer.offsetAt(position));
  if (!cursor) return [];

  // A skillpin.yaml is seldom valid while it is typed in.
  const now = session.workspace();
  const withoutLine = text.split("\n").toSpliced(position.line, 1).join("\n");
  const around =
    projectAt(path, now) ??
    projectAt(path, now.edited([[path, withoutLine]])) ??
    projectAt(path, openWorkspace(new Disk(), now.cwd));
  const isConfig = CONFIG_NAMES.includes(basename(path)) || !!around?.project.extendsFile(path);
  const isPins = isPinsName(basename(path)) || around?.project.pinsFolder === dirname(path);
  if (!isConfig && !isPins) return [];
  const forms = formsAt((isConfig ? configShape : invariantsShape).schema, cursor.path);

  const known = [
    ...rules,
    ...((around && plugins?.rulesOf(around.project, around.workspace)) ?? []),
  ];
  const summaries = new Map(known.map(({ id, summary }) => [id, summary]));

  const { start, end } = cursor.word;
  const range = { start: buffer.positionAt(start), end: buffer.positionAt(end) };
  // An editor filters by all that is typed in the range, an opening quote too.
  const quote = /^["']?/.exec(text.slice(start, end))![0];
  const items = new Map<string, CompletionItem>();
  const offer = (label: string, newText: string, more: Partial<CompletionItem>): void =>
    void items.set(newText, {
      label,
      filterText: quote + label,
      textEdit: { range, newText },
      ...more,
    });

  for (const form of cursor.mayBeKey ? forms : [])
    for (const key of keysOf(form, [...summaries.keys()])) {
      if (cursor.taken.includes(key)) continue;
      const summary = form.propertyNames && summaries.get(key);
      const documentation = summary ?? form.properties?.[key]?.description;
      offer(key, cursor.hasColon ? key : `${key}: `, { kind: PROPERTY, documentation });
    }
  if (cursor.mayBeValue) {
    const values = forms.flatMap(valuesOf);
    const isSection =
      forms.length > 0 && (cursor.path.at(-1) === "section" || isBareSection(forms));
    if (around && isSection) {
      const subjects = attempt(() => subjectsOf(path, isConfig, cursor, around));
      values.push(...sectionNames(subjects ?? [], cursor));
    }
    for (const value of values) offer(value, asYaml(value), { kind: VALUE });
  }
  return [...items.values()];
}
