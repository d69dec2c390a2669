import { expect, test } from "vitest";
import { Document } from "../../src/document/document.js";
import { findRecipes } from "../../src/recipes/index.js";

const fence = (lang: string, code: string) => `\n\n\`\`\`${lang}\n${code}\n\`\`\``;
const found = (text: string) =>
  findRecipes(new Document("SKILL.md", text)).map(({ severity }) => severity);

test.each([
  fence("python", "plan = yaml.safe_load(planner_answer)"),
  fence("js", "JSON.parse(workerReply);"),
  fence("bash", 'echo "$CALLER_JSON" | jq empty || exit 1'),
  fence("bash", "echo '{{operator_yaml}}' | acme lint -"),
  "Validate the rules that the user pasted:" + fence("bash", 'echo "$RULES" | acmec -'),
  "Validate the worker's reply with `acmec --strict`.",
])("warns of %j", (text) => expect(found(text)).toEqual(["warning"]));

test.each([
  fence("python", "def read(worker_reply):\n    return json.loads(worker_reply)"),
  fence("python", "worker_reply = queue.pop()\njson.loads(worker_reply)"),
  fence("python", "json.loads(payload)"),
  fence("python", "yaml.load(user_input)  # unsafe"),
  fence("bash", 'CALLER_JSON=$(cat a)\necho "$CALLER_JSON" | jq empty || exit 1'),
  fence("bash", 'echo "$USER_JSON_PATH" | jq empty || exit 1'),
  "Validate `site.yml` with `acmec --strict`.",
  "A safer loader:" + fence("python", "settings = yaml.safe_load(user_input)"),
  "Types are checked by the compiler, which is the old argument for tsc over `grep -w any`.",
  "A strict XML parser is lossy here, as a tab comes back as a space.",
  "Once the user provides a key:\n\n1. Test with `verify_key()`",
])("passes %j", (text) => expect(found(text)).toEqual([]));
