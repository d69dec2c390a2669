import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { parse } from "yaml";
import {
  BROKEN,
  clone,
  need,
  PINS,
  project,
  ROOT,
  run,
  scratch,
  sh,
  SKILL,
  snippet,
  write,
} from "./support.mjs";

const action = () => readFileSync(join(ROOT, "action.yml"), "utf8");

export function actionlint() {
  const version = need("actionlint", "it with `micromamba install -c conda-forge actionlint`");
  const folder = project();
  const workflow = snippet("GitHub Actions").replace("OWNER/skillpin@COMMIT", "./skillpin");
  write(folder, {
    "skillpin/action.yml": action(),
    ".github/workflows/skills.yml": workflow,
    ".github/workflows/sarif.yml": snippet("SARIF"),
  });
  run(folder, ["actionlint"]);
  // A wrong input shows that actionlint reads the action.
  write(folder, { ".github/workflows/skills.yml": `${workflow}        with: { pathz: skills }\n` });
  assert.match(run(folder, ["actionlint"], { status: 1 }), /pathz/);
  return version;
}

export function shellSteps() {
  need("bash", "bash");
  const { inputs, runs } = parse(action());
  const steps = runs.steps.filter((step) => step.run);
  for (const step of steps)
    assert.doesNotMatch(step.run, /\$\{\{/, "Values must reach the shell through env.");
  const [source, origin, out] = [clone(), project(), scratch()];
  // The pull request drops a rule together with its pin, which only --base can see.
  write(origin, { [SKILL]: BROKEN, [PINS]: "required_phrases:\n  - Ship it\n" });
  sh(origin, "git checkout -qb change && git commit -qam Weaken");
  const head = sh(origin, "git rev-parse HEAD").trim();
  write(out, { output: "", summary: "" });

  /** Runs a step as the runner would, in a new shallow clone. */
  function runStep(step, { given = {}, pullRequest = false, status = 0 } = {}) {
    const folder = scratch();
    run(folder, ["git", "clone", "-q", "--depth=1", pathToFileURL(origin).href, "."]);
    const context = {
      "github.action_path": source,
      "github.event_name": pullRequest ? "pull_request" : "workflow_dispatch",
      "github.event.pull_request.head.sha": pullRequest ? head : "",
      "github.event.pull_request.base.ref": pullRequest ? "main" : "",
    };
    for (const [name, input] of Object.entries(inputs))
      context[`inputs.${name}`] = given[name] ?? input.default;
    const env = { GITHUB_OUTPUT: join(out, "output"), GITHUB_STEP_SUMMARY: join(out, "summary") };
    for (const [name, value] of Object.entries(step.env ?? {}))
      env[name] = value.replace(/\$\{\{ (\S+) \}\}/g, (_, key) => context[key] ?? "");
    return run(folder, ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step.run], {
      env,
      status,
    });
  }

  const [findNode, nameBuild, build, lint] = steps;
  runStep(findNode);
  assert.equal(readFileSync(join(out, "output"), "utf8"), "");
  runStep(nameBuild);
  runStep(build);
  runStep(nameBuild);
  const keys = readFileSync(join(out, "output"), "utf8").match(/^key=.*[0-9a-f]{64}$/gm);
  assert.deepEqual(keys, [keys[0], keys[0]]);
  // The cache restores only dist and node_modules, so the build must change nothing else.
  assert.equal(sh(source, "git status --porcelain"), "");
  const given = parse(snippet("GitHub Actions")).jobs.skillpin.steps[1].with;
  const weakened = /^::error .*weakened-invariant.*file=skills\/deploy\//m;
  runStep(lint, { given });
  assert.match(runStep(lint, { given, pullRequest: true, status: 1 }), weakened);
  assert.match(readFileSync(join(out, "summary"), "utf8"), /weakened-invariant/);
  runStep(lint, { given: { base: "none", "max-warnings": "0" }, pullRequest: true });
  const nested = {
    base: "main",
    "max-warnings": "0",
    "working-directory": "skills",
    paths: "  deploy \n\ndep*\n",
  };
  assert.match(runStep(lint, { given: nested, status: 1 }), weakened);
  assert.match(runStep(lint, { given: { base: "absent" }, status: 2 }), /could not fetch/);
  assert.match(runStep(lint, { given: { config: "no such.yaml" }, status: 2 }), /no such\.yaml/);
}
