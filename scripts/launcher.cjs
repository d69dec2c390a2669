#!/usr/bin/env node
// Becomes dist/cli.js. It runs the bundled command from V8's compiled form, which the build saved. V8 ignores a form
// from another version of Node, and compiles the source instead.
const { readFileSync, writeFileSync } = require("node:fs");
const { Script } = require("node:vm");

const filename = `${__dirname}/main.js`;
const compiled = `${__dirname}/main.v8`;
let cachedData;
try {
  cachedData = readFileSync(compiled);
} catch {
  // Only start-up is slower without it.
}
const script = new Script(readFileSync(filename, "latin1"), { filename, cachedData });
if (process.env.SKILLPIN_BUILD_SAVES_CODE)
  process.on("exit", () => writeFileSync(compiled, script.createCachedData()));
script.runInThisContext()(require, __filename);
