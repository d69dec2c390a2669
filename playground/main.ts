/** Ties the page's controls to its state, and its state to the core. */
import type { Finding } from "../src/engine/finding.js";
import type { FileContents } from "../src/library.js";
import { figure, plural } from "../src/text/messages.js";
import { byId, element } from "./dom.js";
import { Editor } from "./editor.js";
import { chosen, dropped, read } from "./folder.js";
import type { Checked, SkillFacts } from "./jobs.js";
import { drawChanges, drawFindings, drawSizes } from "./results.js";
import { Runner } from "./runner.js";
import { sample } from "./sample.js";
import { fromFragment, toFragment, type State } from "./state.js";

const PAUSE_MS = 200;

let state = sample();
let skills: readonly SkillFacts[] = [];
let pause: ReturnType<typeof setTimeout> | undefined;

const [reporter, writer] = [new Runner(), new Runner()];
const picker = byId<HTMLSelectElement>("file");
const folderInput = byId<HTMLInputElement>("folder");

const edit = (side: "files" | "base") => (path: string, text: string) =>
  update({ [side]: { ...state[side], [path]: text } });
const editors = {
  text: new Editor(byId("text"), "The open file", edit("files")),
  pins: new Editor(byId("pins"), "Pins", edit("files")),
  before: new Editor(byId("before"), "Before", edit("base")),
  after: new Editor(byId("after"), "After", edit("files")),
};

const say = (text: string): void => void (byId("notice").textContent = text);
const messageOf = (error: unknown): string => (error as Error).message;
const sayError = (error: unknown): void => say(messageOf(error));

/** The skill that holds the open file, or else the first. */
const openSkill = (): SkillFacts | undefined =>
  skills.findLast(({ folder }) => state.open.startsWith(`${folder}/`)) ?? skills[0];
const pinsPath = (): string => openSkill()?.pinsPath ?? "skillpin.yaml";

function drawFiles(): void {
  const { files, base, open, view } = state;
  const paths = Object.keys({ ...base, ...files }).sort();
  if (paths.join("\n") !== Array.from(picker.options, ({ value }) => value).join("\n"))
    picker.replaceChildren(...paths.map((path) => new Option(path, path)));
  picker.value = open;
  byId<HTMLInputElement>(`view-${view}`).checked = true;
  byId("check").hidden = view !== "check";
  byId("diff").hidden = view !== "diff";
  if (view === "diff") {
    editors.before.show(open, base[open]);
    editors.after.show(open, files[open]);
    return;
  }
  byId("text-name").textContent = open;
  editors.text.show(open, files[open]);
  byId("pins-name").textContent = pinsPath();
  editors.pins.show(pinsPath(), files[pinsPath()]);
}

function goTo(finding: Finding): void {
  if (finding.path === pinsPath()) return editors.pins.goTo(finding);
  if (!Object.hasOwn(state.files, finding.path)) return;
  if (finding.path !== state.open) update({ open: finding.path });
  editors.text.goTo(finding);
}

function drawChecked(checked: Checked): void {
  const { findings, summary } = checked;
  skills = checked.skills;
  drawFiles();
  for (const editor of [editors.text, editors.pins]) editor.mark(findings);
  const counts = [
    plural(summary.errors, "error"),
    plural(summary.warnings, "warning"),
    plural(summary.pins, "pin"),
  ];
  byId("counts").textContent = counts.join(", ");
  byId("findings").replaceChildren(...drawFindings(findings, goTo));
  const budget = openSkill()?.budget;
  const limit = budget?.maxBytes ? ` of ${figure(budget.maxBytes)}` : "";
  byId("total").textContent = budget ? `${figure(budget.bytes)}${limit} in ${budget.path}` : "";
  byId("sizes").replaceChildren(...(budget ? drawSizes(budget) : []));
}

function drawFailure(error: unknown): void {
  for (const editor of [editors.text, editors.pins]) editor.mark([]);
  for (const id of ["counts", "total", "sizes"]) byId(id).replaceChildren();
  const place = byId(state.view === "check" ? "findings" : "changes");
  place.replaceChildren(element("p", "error", messageOf(error)));
}

async function report(): Promise<void> {
  const asked = state;
  try {
    if (asked.view === "check") {
      const checked = await reporter.run("check", asked);
      if (asked === state) drawChecked(checked);
    } else {
      const compared = await reporter.run("diff", asked);
      if (asked === state) byId("changes").replaceChildren(...drawChanges(compared));
    }
  } catch (error) {
    if (asked === state) drawFailure(error);
  }
  // Text goes into the address, and so into the browser's history, only once a link was asked for.
  if (location.hash && asked === state) await writeLink();
  if (asked === state) document.body.ariaBusy = "false";
}

function update(change: Partial<State>): void {
  state = { ...state, ...change };
  document.body.ariaBusy = "true";
  say("");
  drawFiles();
  clearTimeout(pause);
  pause = setTimeout(report, PAUSE_MS);
}

const setFragment = (fragment?: string): void =>
  history.replaceState(null, "", fragment ? `#${fragment}` : location.pathname);

async function writeLink(): Promise<boolean> {
  const asked = state;
  const fragment = await toFragment(asked);
  if (asked === state) setFragment(fragment);
  return fragment !== undefined;
}

async function share(): Promise<void> {
  if (!(await writeLink()))
    return say("This is too much for a link. Open the folder of one skill.");
  try {
    await navigator.clipboard.writeText(location.href);
    say("Copied. The link holds all the files, so whoever has it can read them.");
  } catch {
    say("Copy the link from the address bar. It holds all the files.");
  }
}

async function openLink(): Promise<void> {
  try {
    update(location.hash ? await fromFragment(location.hash.slice(1)) : {});
  } catch {
    setFragment();
    update({});
    say("That link is cut short or damaged, so it was not opened.");
  }
}

function start(next: State): void {
  skills = [];
  setFragment();
  update(next);
}

function openFolder(files: FileContents): void {
  const paths = Object.keys(files).sort();
  const open = paths.find((path) => path.endsWith("/SKILL.md")) ?? paths[0];
  if (open === undefined) return say("That folder is empty.");
  start({ files, base: files, open, view: "check" });
  say(`Opened ${plural(paths.length, "file")}. Edits here do not change them on your disk.`);
}

async function writePins(): Promise<void> {
  const asked = state;
  const { files, notes } = await writer.run("init", asked);
  if (asked.files !== state.files) return say("The text changed meanwhile. Write the pins again.");
  update({ files: { ...state.files, ...files }, view: "check" });
  say(notes.join("\n"));
}

function drop(event: DragEvent): void {
  const items = Array.from(event.dataTransfer?.items ?? []);
  const entries = items.flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (entries.some(({ isDirectory }) => isDirectory))
    read(dropped(entries)).then(openFolder, sayError);
  else say("Drop the folder that holds SKILL.md, since its name is checked too.");
}

byId("write").onclick = () => writePins().catch(sayError);
byId("share").onclick = share;
byId("reset").onclick = () => start(sample());
byId("rebase").onclick = () => update({ base: state.files });
byId("choose").onclick = () => folderInput.click();
byId("view-check").onchange = () => update({ view: "check" });
byId("view-diff").onchange = () => update({ view: "diff" });
picker.onchange = () => update({ open: picker.value });
folderInput.onchange = () => {
  read(chosen(folderInput.files ?? [])).then(openFolder, sayError);
  // Or choosing the same folder again would be no change.
  folderInput.value = "";
};
for (const type of ["dragover", "dragleave", "drop"] as const) {
  const listener = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    // An editor would paste the file.
    event.stopPropagation();
    document.body.classList.toggle("dropping", type === "dragover");
    if (type === "drop") drop(event);
  };
  addEventListener(type, listener, { capture: true });
}
addEventListener("hashchange", openLink);
void openLink();
