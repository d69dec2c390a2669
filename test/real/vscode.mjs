/**
 * Drives the packaged extension in a real editor. Needs `code-server` and `chromium` on PATH.
 *
 *   npm --prefix editors/vscode run package
 *   node test/real/vscode.mjs [--screenshot FILE]
 */
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { basename, delimiter, dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";

const PHRASE = "Anything after the first line is truncated by the parent";
const TAG = "---\nname: tag\ndescription: Tags a release.\n---\n\nNever retag.\n";
const RULE = "Never publish a release without a signature.";
const SIGN = `---\nname: sign\ndescription: Signs.\n---\n# Steps\n\n${RULE}\n\nGo home.\n`;
const WAIT_MS = 30_000;
const SETTINGS = {
  "telemetry.telemetryLevel": "off",
  "update.mode": "none",
  "extensions.autoCheckUpdates": false,
  "extensions.autoUpdate": false,
  "extensions.ignoreRecommendations": true,
  "workbench.enableExperiments": false,
  "workbench.startupEditor": "none",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.colorTheme": "Default Dark Modern",
  "chat.disableAIFeatures": true,
  "security.workspace.trust.startupPrompt": "never",
  "security.workspace.trust.banner": "never",
  "editor.scrollBeyondLastLine": false,
  "editor.stickyScroll.enabled": false,
  "files.autoSave": "off",
  "editor.minimap.enabled": false,
  "editor.wordBasedSuggestions": "off",
  "editor.wordWrap": "on",
};

const { screenshot } = parseArgs({ options: { screenshot: { type: "string" } } }).values;
const root = join(import.meta.dirname, "../..");
const vsix = join(root, "editors/vscode/skillpin.vsix");
const temp = mkdtempSync(join(tmpdir(), "skillpin-vscode-"));
const folder = join(temp, "orchestrate");
const skill = join(folder, "SKILL.md");
const tag = join(temp, "tag");
const profile = [
  "--user-data-dir",
  join(temp, "profile"),
  "--extensions-dir",
  join(temp, "extensions"),
];
const env = {
  HOME: temp,
  // No gallery, so the editor has no marketplace to ask.
  EXTENSIONS_GALLERY: "{}",
};
let server, browser, page;

function onPath(name) {
  const found = process.env.PATH.split(delimiter)
    .map((each) => join(each, name))
    .find((path) => existsSync(path));
  if (!found) throw new Error(`${name} is not on PATH`);
  return found;
}

function write(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

async function until(what, condition) {
  for (const end = Date.now() + WAIT_MS; Date.now() < end; await sleep(100)) {
    const value = await condition();
    if (value) return value;
  }
  throw new Error(`timed out waiting for ${what}`);
}

async function check(name, run) {
  try {
    await run();
    console.log(`ok   ${name}`);
  } catch (error) {
    throw new Error(`${name}: ${error.message}`, { cause: error });
  }
}

async function command(title) {
  await page.keyboard.press("F1");
  await page.locator(".quick-input-box input").fill(`>${title}`);
  await page.locator(".quick-input-list .monaco-list-row", { hasText: title }).first().click();
}

async function save(hasPhrase) {
  await page.keyboard.press("ControlOrMeta+s");
  await until("the save", () => {
    const text = readFileSync(skill, "utf8");
    return text !== "" && text.includes(PHRASE) === hasPhrase;
  });
}

async function stop() {
  await browser?.close().catch(() => undefined);
  if (server?.pid) {
    // The server leads its own process group, which holds the extension host and skillpin.
    const signal = (name) => {
      try {
        return process.kill(-server.pid, name);
      } catch {
        return false;
      }
    };
    if (server.exitCode === null && signal("SIGTERM"))
      await Promise.race([once(server, "exit"), sleep(3000)]);
    signal("SIGKILL");
  }
  rmSync(temp, { recursive: true, force: true, maxRetries: 5 });
}
for (const name of ["SIGINT", "SIGTERM"])
  process.once(name, () => stop().finally(() => process.exit(1)));

try {
  await check("the .vsix installs into a new profile", () => {
    if (!existsSync(vsix)) throw new Error("run `npm --prefix editors/vscode run package` first");
    // code-server needs a newer Node than skillpin does, so one installed beside it comes first.
    env.PATH = [dirname(onPath("code-server")), process.env.PATH].join(delimiter);
    cpSync(join(root, "skills-fixtures/passing/orchestrate"), folder, { recursive: true });
    write(join(tag, "SKILL.md"), TAG);
    write(join(folder, "notes.txt"), "Sign each tag.\n");
    write(join(folder, "skillpin-accepted.yaml"), "accepted: []\n");
    write(
      join(folder, "skillpin.yaml"),
      "documents:\n  - files: notes.txt\n    required_phrases: [Sign each tag]\n",
    );
    // Two servers that cannot start. Until the workspace is trusted, both must be ignored.
    write(join(folder, "node_modules/skillpin/dist/cli.js"), "process.exit(1);\n");
    write(
      join(folder, ".vscode/settings.json"),
      JSON.stringify({ "skillpin.path": "./missing/cli.js" }),
    );
    write(join(temp, "profile/User/settings.json"), JSON.stringify(SETTINGS));
    execFileSync(onPath("code-server"), [...profile, "--install-extension", vsix], {
      env,
      stdio: "pipe",
      timeout: 2 * WAIT_MS,
    });
  });

  await check("the editor opens SKILL.md in an untrusted workspace", async () => {
    const flags = ["--disable-telemetry", "--disable-update-check", "--disable-proxy"];
    server = spawn(
      onPath("code-server"),
      [...profile, ...flags, "--auth", "none", "--bind-addr", "127.0.0.1:0"],
      { env, detached: true },
    );
    let log = "";
    for (const stream of [server.stdout, server.stderr])
      stream.on("data", (chunk) => (log += chunk));
    const origin = await until(
      "code-server to listen",
      () => log.match(/http:\/\/127\.0\.0\.1:\d+(?=\/)/)?.[0],
    );
    const { chromium } = createRequire(vsix)("playwright-core");
    browser = await chromium.launch({
      executablePath: onPath("chromium"),
      args: [
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--no-first-run",
      ],
      handleSIGINT: false,
      handleSIGTERM: false,
    });
    page = await browser.newPage({
      viewport: { width: 1100, height: 620 },
      colorScheme: "dark",
      serviceWorkers: "block",
    });
    page.setDefaultTimeout(WAIT_MS);
    await page.route(
      (url) => url.origin !== origin,
      (route) => route.abort(),
    );
    await page.goto(`${origin}/?folder=${encodeURIComponent(folder)}`);
    await page.getByRole("treeitem", { name: "SKILL.md" }).dblclick();
    await page.locator(".view-line", { hasText: "truncated" }).first().waitFor();
  });

  const problem = page.locator(".markers-panel .monaco-list-row", { hasText: "skillpin" });
  const noProblems = page.getByText("No problems have been detected");
  const tab = page.getByRole("tab", { name: "SKILL.md" });

  await check("deleting the pinned phrase and saving gives a diagnostic", async () => {
    await command("View: Focus Problems");
    await noProblems.waitFor();
    await tab.click();
    await page.keyboard.press("ControlOrMeta+f");
    await page.locator(".find-widget textarea:focus").fill(`${PHRASE}.`);
    await page.locator(".find-widget .matchesCount", { hasText: "1 of 1" }).waitFor();
    await page.keyboard.press("Escape");
    await page.keyboard.press("Delete");
    await save(false);
    await problem.filter({ hasText: "Anything after the first line" }).first().waitFor();
    await page.locator(".editor-instance .squiggly-error").first().waitFor({ state: "attached" });
  });

  if (screenshot) {
    await check("the screenshot is saved", async () => {
      await command("Notifications: Clear All Notifications");
      await command("View: Toggle Primary Side Bar Visibility");
      await sleep(1000);
      await page.screenshot({ path: screenshot });
    });
  }

  await check("restoring the phrase and saving clears it", async () => {
    await tab.click();
    await page.keyboard.press("ControlOrMeta+z");
    await save(true);
    await noProblems.waitFor();
  });

  const open = (name) => page.getByRole("treeitem", { name, exact: true }).dblclick();
  const line = (text) => page.locator(".editor-instance .view-line", { hasText: text }).first();

  const menu = page.locator(".action-widget .monaco-list-row");

  async function choose(title) {
    // The editor closes the menu whenever the diagnostics or the selection change.
    await until(`the quick fix "${title}"`, async () => {
      if (!(await menu.first().isVisible())) await page.keyboard.press("ControlOrMeta+.");
      await sleep(1000);
      return menu.filter({ hasText: title }).first().isVisible();
    });
    const offered = await menu.allInnerTexts();
    const focused = menu.and(page.locator(".focused")).filter({ hasText: title });
    for (let left = offered.length; left > 0 && !(await focused.isVisible()); left--)
      await page.keyboard.press("ArrowDown");
    await page.keyboard.press("Enter");
    return offered.join("\n");
  }

  async function saved(path, holds) {
    await until(`${path} to be saved`, async () => {
      await command("File: Save All Files");
      return existsSync(path) && holds(readFileSync(path, "utf8"));
    });
  }

  async function quickFix(title, path, text) {
    const offered = await choose(title);
    await saved(path, (all) => all.includes(text));
    return offered;
  }

  /** Opens a file with the cursor on a line. */
  async function goTo(path, place = "1") {
    await page.keyboard.press("ControlOrMeta+p");
    await page.locator(".quick-input-box input").fill(`${path}:${place}`);
    await page
      .locator(".quick-input-list .monaco-list-row", { hasText: basename(path) })
      .first()
      .click();
    await sleep(500);
  }

  await check("a quick fix pins a sentence in a new pins file", async () => {
    if (screenshot) await command("View: Toggle Primary Side Bar Visibility");
    await page.keyboard.press("ControlOrMeta+p");
    await page.locator(".quick-input-box input").fill(join(tag, "SKILL.md"));
    await page.locator(".quick-input-list .monaco-list-row", { hasText: "tag" }).first().click();
    await line("retag").click();
    await quickFix("Pin this sentence", join(tag, "invariants.yaml"), "sentence: Never retag.");
  });

  await check("a quick fix follows that sentence to a reference", async () => {
    write(join(tag, "steps.md"), "Never retag.\n");
    write(join(tag, "SKILL.md"), TAG.replace("Never retag.", "Read [the steps](steps.md)."));
    await problem.filter({ hasText: "Never retag" }).first().waitFor();
    await line("steps").click();
    await quickFix("Repoint the pin", join(tag, "invariants.yaml"), "file: steps.md");
    await noProblems.waitFor();
  });

  const [sign, signPins] = ["SKILL.md", "invariants.yaml"].map((name) => join(temp, "sign", name));
  const reported = (text) => problem.filter({ hasText: text }).first().waitFor();

  await check("pinned text has a mark, and its why on hover", async () => {
    write(sign, SIGN);
    write(
      signPins,
      `required_phrases:\n  - Go home\n  - sentence: ${RULE}\n    why: Mirrors check it.\n`,
    );
    await goTo(sign, "7:3");
    await line("signature").filter({ hasText: "pinned" }).waitFor();
    await command("Show or Focus Hover");
    await page.locator(".monaco-hover", { hasText: "Mirrors check it" }).first().waitFor();
    await page.keyboard.press("Escape");
  });

  await check("a deleted sentence is reported where it stood, and restored", async () => {
    write(sign, SIGN.replace(`${RULE}\n\n`, ""));
    await reported("Ln 7");
    await goTo(sign, "7:1");
    await quickFix("Restore the pinned words", sign, SIGN);
    await noProblems.waitFor();
  });

  await check("new words are taken, and no second pin is offered", async () => {
    write(sign, SIGN.replace("a release", "a build"));
    await reported("reworded");
    await goTo(sign, "7:3");
    const offered = await quickFix("Take the new words", signPins, "a build");
    if (offered.includes("Pin this sentence")) throw new Error(offered);
    await noProblems.waitFor();
  });

  const bare = SIGN.replace(`${RULE}\n\n`, "");

  await check("a pin is retired", async () => {
    write(sign, bare);
    await reported("Ln 7");
    await goTo(sign, "7:1");
    await choose("Retire the pin");
    await saved(signPins, (text) => !text.includes("sentence"));
    await noProblems.waitFor();
  });

  await check("a finding offers its fix", async () => {
    write(sign, bare.replace("Signs.", "Signs: all"));
    await reported("frontmatter");
    await goTo(sign, "3:15");
    await quickFix("Put the value in quotes", sign, '"Signs: all"');
    await noProblems.waitFor();
  });

  await check("a rule's id opens its page", async () => {
    write(sign, `${bare}\nSee [it](gone.md).\n`);
    await problem.locator("a", { hasText: "broken-reference" }).first().click();
    await line("What it reports").waitFor();
  });

  await check("a finding is suppressed, and typing gives the reason", async () => {
    await problem
      .filter({ hasText: "gone.md" })
      .first()
      .dblclick({ position: { x: 90, y: 10 } });
    await choose("Suppress broken-reference");
    await page.getByText("(6 selected)").waitFor();
    await page.keyboard.type("Built later");
    await saved(sign, (text) => text.includes("broken-reference -- Built later -->"));
    await problem.waitFor({ state: "detached" });
    // The editor has a warning of its own about the link.
    write(sign, bare);
    await noProblems.waitFor();
  });

  await check("keys, section names and rule ids are completed", async () => {
    for (const [path, typed, expected] of [
      [signPins, "required_sec", "required_sections"],
      [signPins, "required_sections: [Ste", "Steps"],
      [join(folder, "skillpin.yaml"), "rules: { broken-r", "broken-reference"],
    ]) {
      await goTo(path, "99");
      await page.keyboard.press("ControlOrMeta+End");
      await page.keyboard.insertText(typed);
      await page.keyboard.press("Control+Space");
      await page
        .locator(".suggest-widget .monaco-list-row", { hasText: expected })
        .first()
        .waitFor();
      await page.keyboard.press("Escape");
      await command("File: Revert File");
      await noProblems.waitFor();
    }
  });

  await check("an unsaved edit of a plain-text document is linted", async () => {
    await open("notes.txt");
    await line("Sign").click();
    await page.keyboard.press("ControlOrMeta+a");
    await page.keyboard.type("Go.");
    await problem.filter({ hasText: "Sign each tag" }).first().waitFor();
    await command("File: Revert File");
    await noProblems.waitFor();
  });

  await check("an unsaved edit of skillpin-accepted.yaml is linted", async () => {
    await open("skillpin-accepted.yaml");
    await line("accepted").click();
    await page.keyboard.press("ControlOrMeta+a");
    await page.keyboard.type("acepted: 1");
    await problem.filter({ hasText: "acepted" }).first().waitFor();
    await command("File: Revert File");
    await noProblems.waitFor();
  });

  await check("a command lints the files that are not open", async () => {
    await command("View: Close All Editors");
    write(join(folder, "notes.txt"), "Go.\n");
    await command("skillpin: Lint Workspace");
    await page.locator(".notification-list-item", { hasText: "skillpin found" }).first().waitFor();
    await reported("Sign each tag");
  });

  const failure = (text) =>
    page
      .locator(".notification-list-item", { hasText: "skillpin could not start" })
      .filter({ hasText: text });

  await check(
    "once trusted, skillpin.path comes first, and a missing one is reported",
    async () => {
      await command("Workspaces: Manage Workspace Trust");
      await page
        .locator(".workspace-trust-editor .monaco-button", { hasText: /^Trust/ })
        .first()
        .click();
      await failure("the setting skillpin.path").first().waitFor();
    },
  );

  await check("the workspace's own skillpin comes next, and a broken one is reported", async () => {
    write(join(folder, ".vscode/settings.json"), "{}");
    await failure("the workspace's node_modules").first().waitFor();
  });
} catch (error) {
  console.log(`FAIL ${error.message.split("\n")[0]}`);
  console.error(error.message);
  for (const name of readdirSync(temp, { recursive: true }).filter((each) =>
    /(skillpin|exthost)\.log$/.test(each),
  )) {
    console.error(`${name}\n${readFileSync(join(temp, name), "utf8")}`);
  }
  if (screenshot) await page?.screenshot({ path: screenshot }).catch(() => undefined);
  process.exitCode = 1;
} finally {
  await stop();
}
