import assert from "node:assert/strict";
import { copyFileSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import {
  BROKEN,
  clone,
  project,
  run,
  scratch,
  sh,
  SKILL,
  snippet,
  tarball,
  write,
} from "./support.mjs";

const CONSUMER = `import { lintPaths, SkillpinError, type Finding, type LintResult } from "skillpin";
const result: LintResult = await lintPaths(["skills"]);
const findings: readonly Finding[] = result.findings;
// @ts-expect-error A line is a number, which shows that the types did not fall back to any.
const line: string = findings[0].line;
console.log(line, findings[0].message, SkillpinError.name);
`;

function lints(folder, command) {
  write(folder, { [SKILL]: BROKEN });
  assert.match(run(folder, [command], { status: 1 }), /Never force-push/);
  sh(folder, `git checkout -q ${SKILL}`);
  run(folder, [command]);
}

export function packed() {
  const folder = project();
  copyFileSync(tarball(), join(folder, basename(tarball())));
  sh(folder, snippet("Install", 1));
  lints(folder, "node_modules/.bin/skillpin");
  for (const name of ["invariants", "skillpin", "skillpin-accepted"])
    run(folder, [
      "node",
      "--input-type=commonjs",
      "-e",
      `assert.ok(require("skillpin/${name}.schema.json").$schema)`,
    ]);
  write(folder, { "consumer.ts": CONSUMER, [SKILL]: BROKEN });
  sh(folder, "npm install --save-dev typescript@6.0");
  sh(
    folder,
    "node_modules/.bin/tsc --strict --module nodenext --moduleResolution nodenext --target es2022 consumer.ts",
  );
  assert.match(sh(folder, "node consumer.js"), /Never force-push/);
  return sh(folder, "node_modules/.bin/tsc --version").trim().replace("Version", "TypeScript");
}

export function fromGit() {
  const [folder, prefix, url] = [project(), scratch(), pathToFileURL(clone()).href];
  write(folder, { ".npmrc": "allow-git=root\n" });
  run(folder, ["npm", "install", "--save-dev", `git+${url}`]);
  lints(folder, "node_modules/.bin/skillpin");
  const command = snippet("Install").replace("https://github.com/OWNER/skillpin.git", url);
  sh(folder, command, { env: { npm_config_prefix: prefix } });
  lints(folder, join(prefix, "bin/skillpin"));
}
