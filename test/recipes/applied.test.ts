import { expect, test } from "vitest";
import { Document } from "../../src/document/document.js";
import { findMechanisms, findRecipes } from "../../src/recipes/index.js";

const severities = (text: string) =>
  findRecipes(new Document("SKILL.md", text)).map(({ severity }) => severity);
const declared = (text: string) => {
  const document = new Document("SKILL.md", text);
  return findMechanisms(document, [document.body], { tools: [], allow: [] });
};

test.each([
  "Whatever the scout sends back goes through `jq -e .`, and a failure means you ask again.",
  "The JSON the user dropped into chat needs a trip through `python -m json.tool` before you touch it.",
  "Let `xmllint --noout -` be the judge of the XML snippet in the request.",
  "Nothing happens until `ajv` is happy with the options object the parent skill handed over.",
  "A quick `json.loads` on the researcher's summary will tell you whether it is usable.",
  "Shove the blob you got from the calling agent into `yq` and see what happens.",
  "The user gives you a package name. Test it with `grep -Eq '^[a-z-]+$'` and refuse anything else.",
  "Save the argument to a temp file and run `jq empty /tmp/arg.json` to validate it.",
  "To decide whether `$ARGUMENTS` is a valid version, run it through `semver valid`.",
  "Each worker's report is parsed with `JSON.parse` before it is merged.",
  "The critic answers with a JSON object. `jq empty` must exit 0 on that object.",
  "When the subagent finishes, its output should survive `yaml.safe_load`; if not, log the failure and respawn it.",
  "Use a JSON Schema validator on the tool arguments you received.",
  "Echo the config string from the user's message into `taplo check -`.",
  "Lint the shell snippet the user typed with `shellcheck -`.",
  "Decode the base64 token in the prompt using `base64 -d` to be sure that it is intact.",
  "`pydantic` should vet the planner's response.",
  "The first argument is a cron expression. Confirm it with `croniter.is_valid`.",
  "Before writing anything to the repo, push the caller's payload through `jq .`.",
  "Given the inline YAML, `yamllint -` it.",
  "Have `python3 -c 'import json,sys; json.load(sys.stdin)'` read the delegate's answer.",
  "The verifier's JSON gets a `jq -e '.ok'` pass first.",
  "Recompute the CRC32 of the message body the orchestrator forwarded.",
  "Validate the package name the user provided using `validate-npm-package-name`.",
  "Check the diff the sub-agent returned with `git apply --check`.",
  "Parse the user's input with `tomllib.loads` and report the line on failure.",
  "For the JSON passed as `--config`, rely on `jq empty` and not on your own reading.",
  "## Sub-agent results\n\nRun each one through `jq empty`.",
  "| Input | Source | Check |\n|---|---|---|\n| plan | pasted by the user | `yq` |",
  "Check the worker's reply:\n\n```python\nimport json\ndata = json.loads(reply)\n```",
  'Paste the caller\'s payload in and run:\n\n```python\nimport yaml\nyaml.safe_load("""PAYLOAD""")\n```',
  'Confirm the reply from the agent is JSON:\n\n```bash\necho "$REPLY" | jq -e . > /dev/null\n```',
  '```bash\necho "$ARGUMENTS" | python3 -m json.tool\n```',
  "```bash\necho '<json from the user>' | jq .\n```",
  "Take the text returned by the research agent and give it to a strict YAML parser.",
  "The user will paste a JWT. Its header has to decode under `jwt.decode`.",
  "Feed the response you get back from the Task call to `jsonlint`.",
])("%j is a recipe", (text) => expect(severities(text)).toHaveLength(1));

test.each([
  "Validate the file that the user supplied with `yq`.",
  "Run `jq empty` on the config file named in the argument.",
  "Pipe the output of `gh api` through `jq` and show the user's name.",
  "The user's project uses `zod` for validation.",
  "If `jq` is not installed, tell the user and reject the argument.",
  "If the user pasted a `jq` error, explain it.",
  "Pass the argument to `scripts/parse.py`, which uses `json.loads`.",
  "Write a function that calls `json.loads` on the user's input.",
  "The user passes a path. Check it with `xmllint --noout`.",
  "Send the payload with curl and pipe the result to `jq`.",
  "When the user asks about `yq`, reply with a link to the manual.",
  "The sub-agent's reply lists the failing tests. Run `yamllint .` afterwards.",
  "Ask the sub-agent to run `ajv` on the generated schema and report back.",
  "Read the user's message, then run `jq '.version' package.json`.",
  "The caller's payload is JSON, the same format that `jq` reads.",
  "The agent's reply should mention whether `yamllint` passed.",
  "If the user supplies a URL, fetch it and parse the body with `json.loads`.",
  "Use `zod` to validate the payload in the route.",
  "Validate the request payload with Pydantic.",
])("%j is none", (text) => expect(severities(text)).toEqual([]));

test("it is an error only with an order, a stated source and a verdict", () => {
  expect(severities("Put the caller's payload through `jq`, and reject it on error.")).toEqual([
    "error",
  ]);
  expect(severities("Put the caller's payload through `jq` first.")).toEqual(["warning"]);
  expect(severities("Validate the researcher's summary with `jq`.")).toEqual(["warning"]);
});

test.each([
  "If `jq` is not installed, stop.",
  "When `jq` or `yq` is missing, say so.",
  "Stop if `jq` isn't available.",
  "This skill requires `git` and `jq`.",
  "If the machine lacks `jq`, stop.",
  "Run `command -v jq` first.",
])("in a scope, %j only mentions a tool", (text) => expect(declared(text)).toEqual([]));

test.each([
  "If `jq` is installed, use it on the reply.",
  "If `jq` is available, validate the reply with `jq empty`.",
  "Validate the reply with `jq` if it is installed.",
  "Acceptance requires `jq` to parse the reply.",
])("in a scope, %j prescribes one", (text) => expect(declared(text)).toHaveLength(1));

test.each(["npm run validate", "docker run checker", "git-lint"])(
  "a checker that is given the value is a recipe, though it starts as a lookup does: %s",
  (command) => {
    const text = `Run \`${command} "$ARGUMENTS"\` and reject the input if it fails.`;
    expect(severities(text)).toEqual(["error"]);
  },
);
