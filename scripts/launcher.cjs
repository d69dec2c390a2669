#!/usr/bin/env node
// Becomes dist/cli.js. It runs the bundled command, from the compiled code that the build saved if
// this is the runtime that made it. V8's own check is not enough: it accepts code from another
// patch release of Node, and then crashes (https://github.com/nodejs/node/issues/62781).
const { readFileSync, statSync, writeFileSync } = require("node:fs");
const { Script } = require("node:vm");

const filename = `${__dirname}/main.js`;
const codeFile = `${__dirname}/main.v8`;
const runtimeFile = `${__dirname}/main.v8.json`;

/** `versions` names Node, V8 and Electron. The rest tells two builds of one version apart. */
function describeRuntime() {
  const { versions, platform, arch, config, execPath } = process;
  const { size, mtimeMs } = statSync(execPath);
  return JSON.stringify({ versions, platform, arch, config, executable: { size, mtimeMs } });
}

function readSavedCode() {
  try {
    const isSameRuntime = readFileSync(runtimeFile, "utf8") === describeRuntime();
    return isSameRuntime ? readFileSync(codeFile) : undefined;
  } catch {
    // Only start-up is slower without it.
    return undefined;
  }
}

function saveCode(script) {
  writeFileSync(codeFile, script.createCachedData());
  writeFileSync(runtimeFile, describeRuntime());
}

const source = readFileSync(filename, "latin1");
const script = new Script(source, { filename, cachedData: readSavedCode() });
if (process.env.SKILLPIN_BUILD_SAVES_CODE) process.on("exit", () => saveCode(script));
// A Script cannot `import()` by itself, and a plugin may be an ES module.
script.runInThisContext()(require, __filename, (url) => import(url));
