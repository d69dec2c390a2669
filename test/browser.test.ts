import { createContext, runInContext } from "node:vm";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { lintFiles } from "../src/index.js";
import { skill } from "./helpers.js";

const FILES = {
  "a/SKILL.md": skill(
    `Never **retag** a café &amp; bar. See [it](gone.md#${"x".repeat(130)}).\n\n\`\`\`sh\necho "$1" | grep -q x\n\`\`\``,
  ),
  "a/invariants.yaml": [
    "budget: { max_bytes: 100 }",
    "required_phrases: [Never retag a cafe, Sign the tag, { pattern: 'Never \\w+' }]",
    "forbidden_phrases: [retag]",
  ].join("\n"),
  "b/SKILL.md": skill("Go.", "b").replaceAll("\n", "\r\n"),
  "b/invariants.yaml": "required_phrases: [",
};

test("lintFiles bundles for a browser with no shim, and finds there what it does under Node", async () => {
  const { outputFiles } = await build({
    entryPoints: ["src/browser.ts"],
    bundle: true,
    platform: "browser",
    // As in a web worker, which has no `document` to decode entities with.
    conditions: ["worker"],
    globalName: "skillpin",
    write: false,
  });
  const context = createContext({ TextDecoder, TextEncoder, URL, structuredClone });
  runInContext(outputFiles[0].text, context);
  const result = await runInContext(`skillpin.lintFiles(${JSON.stringify(FILES)})`, context);

  const expected = await lintFiles(FILES);
  expect(expected.findings.map(({ rule }) => rule)).toEqual(
    expect.arrayContaining(["required-phrase", "broken-reference", "invalid-invariants"]),
  );
  expect(JSON.stringify(result)).toBe(JSON.stringify(expected));
});
