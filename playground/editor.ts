/** A CodeMirror editor that shows one file at a time, with its findings. */
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { markdownLanguage } from "@codemirror/lang-markdown";
import { yaml, yamlFrontmatter } from "@codemirror/lang-yaml";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, nextDiagnostic, setDiagnostics, type Diagnostic } from "@codemirror/lint";
import { EditorState, type Extension } from "@codemirror/state";
import {
  EditorView,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  placeholder,
} from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { Finding } from "../src/engine/finding.js";

const COLOURS = HighlightStyle.define([
  { tag: tags.heading, color: "var(--accent)", fontWeight: "bold" },
  { tag: [tags.propertyName, tags.link], color: "var(--accent)" },
  { tag: [tags.comment, tags.meta], color: "var(--dim)" },
  { tag: tags.monospace, color: "var(--good)" },
  { tag: tags.strong, fontWeight: "bold" },
  { tag: tags.emphasis, fontStyle: "italic" },
]);

/** YAML is not wrapped, which would hide its indentation. */
function languageOf(path: string): Extension {
  if (/\.ya?ml$/i.test(path)) return yaml();
  const markdown = /\.md$/i.test(path) ? yamlFrontmatter({ content: markdownLanguage }) : [];
  return [markdown, EditorView.lineWrapping];
}

export class Editor {
  readonly #view: EditorView;
  #path?: string;
  #content?: string | Uint8Array;

  constructor(
    parent: Element,
    private readonly label: string,
    private readonly onEdit: (path: string, text: string) => void,
  ) {
    this.#view = new EditorView({ parent });
  }

  /** New text for the same file can be undone. */
  show(path: string, content: string | Uint8Array = ""): void {
    if (path === this.#path && content === this.#content) return;
    const isEdit =
      path === this.#path && typeof content === "string" && typeof this.#content === "string";
    [this.#path, this.#content] = [path, content];
    if (!isEdit) return this.#view.setState(this.#stateOf(path, content));
    const changes = { from: 0, to: this.#view.state.doc.length, insert: content };
    this.#view.dispatch({ changes, userEvent: "show" });
  }

  /** Marks the findings in this file, and the entry of each pin that fails elsewhere. */
  mark(findings: readonly Finding[]): void {
    const diagnostics = findings.flatMap((finding): Diagnostic[] => {
      const { path, line, column, endLine, endColumn, severity, rule } = finding;
      const about = { severity, source: rule, message: `${finding.message}\n${finding.help}` };
      if (path === this.#path)
        return [
          { ...about, from: this.#offset(line, column), to: this.#offset(endLine, endColumn) },
        ];
      const [entry] = finding.related;
      if (!entry || entry.path !== this.#path) return [];
      const from = this.#offset(entry.line, entry.column);
      return [{ ...about, from, to: this.#offset(entry.line, Infinity) }];
    });
    this.#view.dispatch(setDiagnostics(this.#view.state, diagnostics));
  }

  goTo({ line, column }: Finding): void {
    this.#view.dispatch({
      selection: { anchor: this.#offset(line, column) },
      scrollIntoView: true,
    });
    this.#view.focus();
  }

  /** The core's columns leave out a BOM, which the editor shows so that it can be deleted. */
  #offset(line: number, column: number): number {
    const { doc } = this.#view.state;
    const { from, to, text } = doc.line(Math.min(line, doc.lines));
    return Math.min(to, from + column - 1 + Number(from === 0 && text.startsWith("\ufeff")));
  }

  #stateOf(path: string, content: string | Uint8Array): EditorState {
    const isText = typeof content === "string";
    return EditorState.create({
      doc: isText ? content : "",
      extensions: [
        lintGutter(),
        lineNumbers(),
        history(),
        highlightSpecialChars(),
        languageOf(path),
        syntaxHighlighting(COLOURS),
        placeholder(isText ? "Nothing here yet." : "This file is too large, or is not UTF-8 text."),
        // Tab is left to the browser, so that the keyboard can leave the editor.
        keymap.of([...defaultKeymap, ...historyKeymap, { key: "F8", run: nextDiagnostic }]),
        EditorState.readOnly.of(!isText),
        EditorView.contentAttributes.of({ "aria-label": this.label }),
        EditorView.updateListener.of(({ docChanged, transactions, state }) => {
          if (!docChanged || transactions.some((each) => each.isUserEvent("show"))) return;
          // Line endings count towards a budget, so a file keeps its own.
          const ending = String(this.#content).includes("\r\n") ? "\r\n" : "\n";
          this.#content = state.doc.sliceString(0, undefined, ending);
          this.onEdit(path, this.#content);
        }),
      ],
    });
  }
}
