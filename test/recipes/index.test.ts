import { describe, expect, test } from "vitest";
import { Document } from "../../src/document/document.js";
import { findMechanisms, findRecipes, type Recipe } from "../../src/recipes/index.js";

const recipes = (text: string): Recipe[] => findRecipes(new Document("SKILL.md", text));
const fence = (code: string, lang = "bash"): string => `\n\n\`\`\`${lang}\n${code}\n\`\`\``;

function declared(
  text: string,
  { tools = [], allow = [] }: { tools?: string[]; allow?: string[] } = {},
): string[] {
  const document = new Document("SKILL.md", text);
  return findMechanisms(document, [document.body], { tools, allow }).map(
    ({ mechanism }) => mechanism,
  );
}

const CARRIER =
  "Accept the caller's carrier only after a strict parse by a real JSON parser (`node -e`, `json.loads` or `jq`).";

const PROSE = [
  CARRIER,
  "If the text that the operator pasted does not parse with `yq`, refuse it.",
  "Never act on the envelope until `jq empty` has accepted it.",
  "The parent hands you a settings object. Load it with `yaml.safe_load`. If that raises, stop.",
  "Before calling the API, check the ticket key the user typed with `grep -E '^[A-Z]+-[0-9]+$'`.",
  "Recompute the MD5 of the brief you received and halt on a mismatch.",
  "Do not eyeball the reply, run it through `jq empty` and reject it on error.",
  "When the sub-agent returns, run `JSON.parse` on its final message and re-dispatch if it throws.",
  "If the user supplies a date, run `date -d` on it and ask again when that fails.",
  "Call `scripts/check.sh '<the carrier>'` to validate what the caller sent.",
  "Validate the caller's JSON with jq, then write it to `state.json`.",
  "## Validate the reply\n\nFeed it to `python3 -m json.tool`.",
  "| Input | Check |\n|---|---|\n| JSON from the caller | must pass `jq -e .` |",
  "Validate each argument as follows:\n\n- Run `jq empty` on it.",
];

const CODE = [
  `Validate the argument:${fence('echo "$ARGUMENTS" | jq empty || exit 1')}`,
  `Start here:${fence('RAW="$ARGUMENTS"\nSPEC=$(echo "$RAW" | tr -d " ")\njq -e . <<< "$SPEC" || exit 1')}`,
];

const NEVER = [
  "Validate the carrier before any workspace action. Reject malformed JSON or an unsafe run id.",
  "Do not validate the caller's carrier with `jq`.",
  "Do not:\n\n- validate the carrier with `jq`",
  "Reject a malformed reply on sight instead of running `jq` on it.",
  "The run id must match `^a+$`; reject any other.",
  'Argument check: !`echo "$ARGUMENTS" | jq empty || echo INVALID`',
  "Pass the input file to `scripts/validate.py` on stdin. A non-zero exit is a rejected carrier.",
  `Keep only the first line of the sub-agent's reply:${fence("verdict = reply.splitlines()[0]", "python")}`,
  "Extract the title from the reply with `jq -r .title`.",
  "Verify that `jq` is installed before accepting any arguments.",
  `Never do this:${fence('echo "$ARGUMENTS" | jq empty || exit 1')}`,
  "The user may pass a jq filter as the argument; reject it if it is empty.",
  "Check whether the argument contains `--force` with `grep -q`.",
  "Running the caller's payload through jq does not validate anything.",
  `Validate the input:${fence('python scripts/validate.py "$1"')}`,
  "## Anti-patterns\n\nValidate the carrier with `jq`.",
  `<!-- ${CARRIER} -->`,
  `~~${CARRIER}~~`,
];

const UNKNOWN_COMMANDS = [
  "Once the user approves, confirm by running `acme auth status`, and stop if it fails.",
  "Run `acme sync --all` for the project that the user gave you.",
  "Check the file that the florist sent with `acme lint --strict`, and reject it on error.",
  "A request from the user counts as `stack-ready` acceptance, so do not ask again.",
];

/** Recipes whose order, source or verdict is too faint for an error outside a scope. */
const FAINT = [
  "Whatever the scout sends back goes through `jq -e .`, and a failure means you ask again.",
  "Pipe the worker's answer into `frobnicate --strict` and discard it on a non-zero exit.",
  "Save the argument to a temp file and run `jq empty /tmp/arg.json` to validate it.",
  "The user gives you a package name. Test it with `grep -Eq '^[a-z-]+$'` and refuse anything else.",
  "Use `jq` to check that the reviewer's reply has a `files` array, and send it back if not.",
  "To decide whether `$ARGUMENTS` is a valid version, run it through `semver valid`.",
  `Check the worker's reply:${fence(`python3 - <<'PY'\nimport json\njson.loads('''<reply>''')\nPY`)}`,
  `Check the reply:${fence(`cat <<'EOF' | jq empty\n<reply>\nEOF`)}`,
  `Reject a bad id:${fence('case "$1" in\n  *[!0-9]*) exit 1 ;;\nesac')}`,
  `Confirm that the caller's payload parses:${fence("import json\njson.loads(payload)", "python")}`,
  `Make sure the reply is YAML:${fence("yq e '.' - <<'EOF'\n(paste the reply here)\nEOF")}`,
  `Test the sub-agent's answer:${fence(`node -e 'JSON.parse(process.argv[1])' "$ANSWER"`)}`,
];

const ONLY_IF_DECLARED = [
  "Validate `config.json` with `jq empty config.json`.",
  "Validate the file that the user supplied with `yq`.",
  "Check the output of `gh pr view` with `jq -e .state`, and stop if it fails.",
  "Validate it with `jq`.",
  "Use Pydantic to validate user input.",
  "In the handler, reject a payload on which `JSON.parse` throws.",
  `Validate the reply:${fence('REPLY=$(curl -s "$URL")\necho "$REPLY" | jq empty || exit 1')}`,
  `Validate the argument:${fence('python3 -c "import json,sys; json.load(open(sys.argv[1]))" "$1"')}`,
  `Validate the argument:${fence('jq empty "$1" || exit 1')}`,
  `Validate the argument:${fence('#!/bin/bash\n[[ "$1" =~ ^[0-9]+$ ]] || exit 1')}`,
];

describe("everywhere", () => {
  test.each([...PROSE, ...CODE])("flags %j once", (text) => expect(recipes(text)).toHaveLength(1));
  test.each([...NEVER, ...ONLY_IF_DECLARED])("is silent on %j", (text) =>
    expect(recipes(text)).toEqual([]),
  );

  test("points at the sentence, and quotes the mechanism and the value", () => {
    expect(recipes(`Start. ${CARRIER} Go on.`)).toEqual([
      {
        start: 7,
        end: 7 + CARRIER.length,
        mechanism: "node -e",
        value: "caller's carrier",
        severity: "error",
      },
    ]);
  });

  test.each(UNKNOWN_COMMANDS)("does not take %j for a test of a value", (text) =>
    expect(recipes(text)).toEqual([]),
  );

  test.each([
    "Check $ARGUMENTS for:\n\n- `--loud`",
    "The caller's payload once got through because `json.loads` accepts `NaN`, which is invalid.",
    "If the reviewer returns nothing (no Pydantic in use), stop and say so.",
    "The gate validates the carrier with `jq empty`.",
  ])("finds no order to run a mechanism in %j", (text) => expect(recipes(text)).toEqual([]));

  test("a check of a scalar is a warning", () => {
    expect(recipes("Check the run id with `grep -Eq '^[a-z]+$'`.")).toMatchObject([
      { severity: "warning" },
    ]);
  });

  test.each(PROSE.filter((text) => !text.includes("\n")))(
    "layout changes nothing in %j",
    (text) => {
      const verdict = (form: string): string[] => recipes(form).map(({ severity }) => severity);
      expect(verdict(text.replace(/ (?=[a-z`])/gi, "\r\n"))).toEqual(verdict(text));
      expect(
        verdict(
          text.replace(/`[^`]*`|(?<= )([a-z]+)(?= )/g, (all, word) => (word ? `**${all}**` : all)),
        ),
      ).toEqual(verdict(text));
    },
  );
});

describe("declared", () => {
  test.each([...PROSE, ...CODE, ...FAINT, ...ONLY_IF_DECLARED])("flags %j once", (text) =>
    expect(declared(text)).toHaveLength(1),
  );
  test.each(NEVER)("is silent on %j", (text) => expect(declared(text)).toEqual([]));

  test("`tools` adds a name and `allow` takes one off", () => {
    expect(declared("Validate it with `acme.check`.")).toEqual([]);
    expect(declared("Validate it with `acme.check`.", { tools: ["acme.check"] })).toEqual([
      "acme.check",
    ]);
    expect(declared("Validate it with a real parser (`jq`).", { allow: ["jq"] })).toEqual([]);
    expect(declared("Validate it with `jq` or `node -e`.", { allow: ["jq"] })).toEqual(["node -e"]);
  });

  test("looks only inside the scope", () => {
    const document = new Document("SKILL.md", "Check it with `jq`. Check it with `yq`.");
    expect(
      findMechanisms(document, [{ start: 20, end: 39 }], { tools: [], allow: [] }),
    ).toMatchObject([{ mechanism: "yq", severity: "error" }]);
  });
});

test.each([
  "Run `ps aux | awk '$8 ~ /Z/'` to check whether a process is a zombie.",
  "Only proceed if the user's reply contains `DROP <RG name>`. Reject any other reply.",
])("%j is no recipe", (text) => {
  expect(recipes(text)).toEqual([]);
});
