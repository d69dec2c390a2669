// Drives the playground in a real browser: node test/real/playground.mjs [FOLDER FOR SCREENSHOTS]
// CHROMIUM names the browser, if it is not /usr/bin/chromium.
/* global document */
import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { ROOT, run, scratch } from "./support.mjs";

const DIST = join(ROOT, "playground/dist");
const FILES = { "/": "text/html", "/main.js": "text/javascript", "/style.css": "text/css" };
const [shots] = process.argv.slice(2);

run(ROOT, ["node", "playground/build.js"]);
const requests = new Set();
const server = createServer(({ url }, response) => {
  requests.add(url);
  if (!FILES[url]) return response.writeHead(404).end();
  response.writeHead(200, { "content-type": FILES[url] });
  response.end(readFileSync(join(DIST, url === "/" ? "index.html" : url)));
}).listen(0, "127.0.0.1");
await once(server, "listening");
const HOME = `http://127.0.0.1:${server.address().port}/`;
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
  args: [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
  ],
});

const settled = (page) => page.waitForSelector("body[aria-busy=false]");
async function textOf(page, selector) {
  await settled(page);
  return page.innerText(selector);
}
const said = (page, text) => page.locator("#notice", { hasText: text }).waitFor();
async function replace(page, pane, text) {
  await page.click(`#${pane} .cm-content`);
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}
async function shoot(page, name, fullPage = false) {
  await settled(page);
  if (shots) await page.screenshot({ path: join(shots, `${name}.png`), fullPage });
}
const skill = (body, name = "release") =>
  `---\nname: ${name}\ndescription: Ships. Use when asked to ship.\n---\n\n# Ship\n\n${body}\n`;
function folderOf(files) {
  const folder = join(scratch(), "ship");
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}
async function drop(page, folder) {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [folder], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await session.send("Input.dispatchDragEvent", { type, x: 300, y: 300, data });
  await said(page, "Opened");
}

const CHECKS = {
  async "findings follow the typing"(page) {
    assert.match(await textOf(page, "#findings"), /A tag cannot be taken back/);
    assert.match(await textOf(page, "#sizes"), /budget of 400 bytes/);
    await page.locator("#text .cm-lintRange-error", { hasText: "may" }).waitFor();
    await shoot(page, "desktop");
    const body = "You must run the tests before you tag.\nNever force-push a shared branch.";
    await replace(page, "text", skill(`${body}\n\n## Boundaries\n\nAsk first.`));
    assert.equal(await textOf(page, "#findings"), "No findings.");
    assert.equal(await page.locator(".cm-lintRange").count(), 0);
  },
  async "a dropped folder gets the pins that init writes"(page) {
    const folder = folderOf({
      "SKILL.md": skill("Never skip the tests. See [more](docs/more.md).", "ship").replaceAll(
        "\n",
        "\r\n",
      ),
      "docs/more.md": "More.\n",
      "node_modules/left/out.md": "Out.\n",
    });
    await drop(page, folder);
    await said(page, "Opened 2 files");
    assert.equal(await textOf(page, "#findings"), "No findings.");
    await page.click("#write");
    await said(page, "Wrote 1 pin");
    await settled(page);
    run(dirname(folder), ["node", join(ROOT, "dist/cli.js"), "init"]);
    const lines = await page.locator("#pins .cm-line").allTextContents();
    assert.deepEqual(lines, readFileSync(join(folder, "invariants.yaml"), "utf8").split(/\r?\n/));
  },
  async "diff compares the two versions"(page) {
    await page.click("label:has(#view-diff)");
    assert.match(await textOf(page, "#changes"), /May mean something else[^]*must may/);
    await shoot(page, "diff");
    await page.click("#rebase");
    await replace(page, "after", skill("You may run the tests before you tag."));
    assert.match(await textOf(page, "#changes .gone"), /Never force-push/);
  },
  async "a link holds the state, and a damaged one says so"(page) {
    await replace(page, "text", skill("Never drop the café's 寿司."));
    await page.click("#share");
    await said(page, "link");
    const link = page.url();
    await page.goto("about:blank");
    await page.goto(link);
    assert.match(await textOf(page, "#text"), /café's 寿司/);
    await page.goto(link.slice(0, -40));
    await said(page, "damaged");
  },
  async "pasted markup stays text"(page) {
    const markup = "<img src=x> <b id=pasted>bold</b>";
    await replace(page, "text", skill(`## \`${markup}\`\n\nNever write \`${markup}\`.`));
    await replace(page, "pins", `required_phrases:\n  - { phrase: absent, why: "${markup}" }\n`);
    assert.ok((await textOf(page, "#findings")).includes(markup));
    await page.click("label:has(#view-diff)");
    assert.ok((await textOf(page, "#changes")).includes(markup));
    assert.equal(await page.locator("#pasted, img[src=x]").count(), 0);
  },
  async "input past the limits gets the usual messages"(page) {
    await replace(page, "text", skill(`${"a".repeat(60)}!`));
    await replace(page, "pins", "required_phrases:\n  - pattern: (a+)+b\n");
    assert.match(await textOf(page, "#findings"), /took longer than the limit of 1 s/);
    await page.setInputFiles(
      "#folder",
      folderOf({ "SKILL.md": skill("Go on.\n".repeat(200_000)) }),
    );
    await said(page, "Opened");
    assert.match(await textOf(page, "#findings"), /over the limit of 1 MiB/);
    await drop(page, folderOf({ "SKILL.md": Buffer.from(`\ufeff${skill("Go.")}`, "utf16le") }));
    await page.locator("#findings", { hasText: "UTF-16" }).waitFor();
  },
  async "the keyboard reaches everything"(page) {
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    await said(page, "Wrote");
    await settled(page);
    const stops = [];
    while (stops.length < 20 && stops.at(-1) !== "finding") {
      await page.keyboard.press("Tab");
      const nameOf = ({ id, ariaLabel, className }) => id || ariaLabel || className;
      stops.push(await page.locator(":focus").evaluate(nameOf));
    }
    assert.equal(stops.join(), "choose,share,reset,view-check,file,The open file,Pins,finding");
    await page.keyboard.press("Enter");
    assert.equal(await page.locator("#text .cm-content:focus").count(), 1);
  },
  async "it fits a phone, and follows a dark scheme"(page) {
    const background = () =>
      page.locator("body").evaluate((body) => `${body.computedStyleMap().get("background-color")}`);
    const light = await background();
    await page.emulateMedia({ colorScheme: "dark" });
    assert.notEqual(await background(), light);
    await page.hover("#text .cm-lintRange-error");
    await page.waitForSelector(".cm-tooltip-lint");
    await shoot(page, "dark");
    await page.mouse.move(0, 0);
    await page.emulateMedia({ colorScheme: "light" });
    await page.setViewportSize({ width: 360, height: 740 });
    await shoot(page, "phone", true);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  },
  async "neither the page nor its worker can send"(page) {
    const send = (url) =>
      globalThis.fetch(url).then(
        () => "sent",
        () => "refused",
      );
    for (const place of [page, page.workers()[0]])
      assert.equal(await place.evaluate(send, `${HOME}sent`), "refused");
    assert.deepEqual([...requests].sort(), Object.keys(FILES));
  },
  async "it runs from the disk, with no server"(page) {
    await page.goto(pathToFileURL(join(DIST, "index.html")).href);
    assert.match(await textOf(page, "#findings"), /required-phrase/);
  },
};

for (const [name, check] of Object.entries(CHECKS)) {
  const page = await browser.newPage({ viewport: { width: 1200, height: 800 } });
  page.setDefaultTimeout(15_000);
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  try {
    await page.goto(HOME);
    await settled(page);
    await check(page);
    assert.deepEqual(errors, []);
    console.log(`ok    ${name}`);
  } catch (error) {
    console.log(`FAIL  ${name}\n${[error.message, ...errors].join("\n").replace(/^/gm, "      ")}`);
    process.exitCode = 1;
  }
  await page.close();
}
await browser.close();
server.close();
