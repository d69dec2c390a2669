import fc from "fast-check";
import { expect, test } from "vitest";
import { Document } from "../../src/document/document.js";
import { findRecipes } from "../../src/recipes/index.js";

const fence = (code: string) => `\n\n\`\`\`bash\n${code}\n\`\`\``;
const found = (text: string, path = "SKILL.md") =>
  findRecipes(new Document(path, text)).map(
    (one) => `${one.mechanism} ${one.value} ${one.severity}`,
  );
const GATE = '[[ "$ID" =~ ^[0-9]+$ ]] || exit 1';

test.each([
  `ID="$ARGUMENTS"\n${GATE}`,
  `ID="\${SAVED:-$ARGUMENTS}"\n${GATE}`,
  `ID="$ARGUMENTS"\nif [ -z "$ID" ]; then ID=$(cat .id); fi\n${GATE}`,
  `ID="$ARGUMENTS"\n[ -n "$ID" ] || ID=$(cat .id)\n${GATE}`,
  `ID=$(echo "$ARGUMENTS" | tr -d ' ')\n${GATE}`,
  `read -r ID REST <<< "$ARGUMENTS"\n${GATE}`,
  `for ID in $ARGUMENTS; do ${GATE}; done`,
  `gate() { local ID="$1"; ${GATE}; }\ngate "$ARGUMENTS"`,
  'ok() { [[ "$1" =~ ^[0-9]+$ ]]; }\nif ! ok "$ARGUMENTS"; then echo "Invalid id"; fi',
])("traces %j", (code) => expect(found(fence(code))).toEqual(["=~ $ARGUMENTS warning"]));

test.each([
  ["jq", "cat > /tmp/a <<'E'\n$ARGUMENTS\nE\njq empty /tmp/a || exit 1"],
  ["python3 -c", `python3 -c 'import json,sys; json.loads(sys.argv[1])' "$ARGUMENTS" || exit 1`],
])("a parse by %s is an error", (tool, code) =>
  expect(found(fence(code))).toEqual([`${tool} $ARGUMENTS error`]),
);

test.each([
  GATE,
  `ID="$ARGUMENTS"\nID=$(cat .id)\n${GATE}`,
  `ID=$($TOOL find "$ARGUMENTS")\n${GATE}`,
  `gate() { ID="$1"; ${GATE}; }\ngate "$HOME" "$ARGUMENTS"`,
  'if [[ "$ARGUMENTS" =~ ^[0-9]+$ ]]; then MODE=number; fi',
  'if [[ "$ARGUMENTS" =~ --old=[0-9] ]]; then exit 1; fi',
  'case "$ARGUMENTS" in up) go ;; *) exit 1 ;; esac',
  'jq empty "$ARGUMENTS" || exit 1',
  'echo "<output path>" | jq empty || exit 1',
  'echo "$ARGUMENTS" | frobnicate --strict || exit 1',
  `list | python3 -c 'import json,sys; json.load(sys.stdin)["$ARGUMENTS"]' || exit 1`,
  'cat > a.json <<E\n{\n"name": "$ARGUMENTS"\n}\nE\njq empty a.json || exit 1',
  `ID="$ARGUMENTS"\n${GATE}\nif then (`,
  'again() { again "$1" | again "$1"; }\nagain "$ARGUMENTS"',
])("is silent on %j", (code) => expect(found(fence(code))).toEqual([]));

test("a value lasts to a later block, unless one between does not parse", () => {
  const first = fence('ID="$ARGUMENTS"');
  expect(found(first + fence(GATE))).toHaveLength(1);
  expect(found(first + fence("ID=<the new id> (") + fence(GATE))).toEqual([]);
});

test("`$1` is the skill's argument only in SKILL.md", () => {
  const text = `## Validate${fence('case "$1" in *[!0-9]*) exit 1 ;; esac')}`;
  expect(found(text)).toEqual(["case $1 warning"]);
  expect(found(text, "references/a.md")).toEqual([]);
});

test("a placeholder takes its source from the sentence above", () => {
  const code = fence('[[ "<code>" =~ ^[A-Z]+$ ]] || exit 1');
  expect(found(`Take the code that the user typed:${code}`)).toEqual(["=~ <code> warning"]);
  expect(found(`Take the code:${code}`)).toEqual([]);
});

test("a list's indent and CRLF change nothing", () => {
  const text = `- Go:${fence("jq empty <<E || exit 1\n$ARGUMENTS\nE").replaceAll("\n", "\r\n  ")}`;
  expect(found(text)).toEqual(["jq $ARGUMENTS error"]);
});

test("no run of shell tokens throws", () => {
  const tokens =
    'if then fi case in esac ( ) { } [[ ]] =~ | || && ; ;; \n " ` $( ${ << <<< <id> f() f X= $X jq exit'.split(
      " ",
    );
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...tokens), { maxLength: 14 }), (words) => {
      expect(found(fence(`echo "$ARGUMENTS" | ${words.join(" ")}`)).length).toBeLessThan(2);
    }),
    { seed: 1, numRuns: 500 },
  );
  expect(found(fence(`echo $ARGUMENTS | ${"$(".repeat(5000)}a${")".repeat(5000)}`))).toEqual([]);
});
