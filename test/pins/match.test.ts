import fc from "fast-check";
import { expect, test } from "vitest";
import { lintSkill, skill } from "../helpers.js";

const rulesOf = async (text: string, pins: object) => {
  const files = {
    "SKILL.md": text.startsWith("---") ? text : skill(text),
    "references/a.md": "A.\n",
    "references/b.md": "B.\n",
    "../skillpin.yaml": "rules: { unreachable-reference: off }",
  };
  return (await lintSkill("", pins, files)).map(({ rule }) => rule);
};
const described = (yaml: string) => `---\nname: a\ndescription: ${yaml}\n---\nText.\n`;

test.each<[string, object, boolean]>([
  ["Do **not** set `API_KEY`.", { pattern: "(?<!not )set `API_KEY`" }, false],
  ["Do **set** `API_KEY`.", { pattern: "(?<!not )set `API_KEY`" }, true],
  ["Do **not** use my_tool.", { pattern: "(?<!not )use my_tool" }, false],
  ["Do **not** use _private.", { pattern: "(?<!not )use _private" }, false],
  ["Do **not** **nudge** it.", { pattern: "(?<!not )\\*\\*nudge\\*\\*" }, false],
  ["Do *now* **nudge** it.", { pattern: "(?<!not )\\*\\*nudge\\*\\*" }, true],
  ["Run `a` or `b`.", { pattern: "(?<!not )`[^`]+` or" }, true],
  ["**Rule:** always **force** it.", { pattern: "\\*\\*Rule:\\*\\* always force" }, true],
  ["**Rule:** always `force` it.", { pattern: "\\*\\*\\w+:\\*\\*\\s+always force" }, true],
  ["Rule: always **force** it.", { pattern: "\\*\\*Rule:\\*\\* always force" }, false],
  ["Run `git` on `main`.", { pattern: "`git` on main" }, true],
  ["Do **not** delete `*.log` files.", { pattern: "(?<!not )delete \\*\\.log" }, false],
  ["Do **not** delete *.log files.", { pattern: "(?<!not )delete \\*\\.log" }, false],
  ["**Always** lint `*.ts` files.", { pattern: "(?<!not )Always lint \\*\\.ts" }, true],
  ["Run **git add** `*` now.", { pattern: "git add \\*(?!\\.md)" }, true],
  ["_always_ export API_KEY now", { pattern: "always export [A-Z_]+\\b(?!=)" }, true],
  ["Do _not_ call mcp__shell.", { pattern: "(?<!not )call mcp__\\w+" }, false],
  ["Use _jq_ here.", { pattern: "(?<![A-Za-z_])jq here" }, true],
  ["Do **not** **nudge** it.", { pattern: "(?<!not )\\*\\*nudge" }, false],
  ["Do **now** **nudge** it.", { pattern: "(?<!not )\\*\\*nudge" }, true],
  ["- Do **not** push.", { pattern: "^[-*] .*(?<!not )push" }, false],
  ["For *.log files, do **not** delete them.", { pattern: "\\*\\.log.*(?<!not )delete" }, false],
  ["Do **not** run git add on it.", { pattern: "(?<!not )run git add(?! \\*)" }, false],
  ["**Rule** do **not** push.", { pattern: "\\*\\*Rule.*(?<!not )push" }, false],
  ["Do not `rm` it.", { pattern: "(?<!not )`?rm`? it" }, false],
  ["Use `git push`.", { pattern: "^[^`\\n]*git push(?! --dry)" }, false],
  [
    described("Tidies.\nmetadata:\n  note: Runs `git push` now"),
    { phrase: "git push now", in: "frontmatter" },
    true,
  ],
  ["Run `jq` here.", { pattern: "(?<![\\w`])jq" }, false],
  ["Run `jq` here.", { pattern: "(?<![a-z`])jq" }, false],
  ["Edit pkg/__init__.py now.", { pattern: "init__\\.py(?!c)" }, true],
  ["耗时3~~5秒。不要删除文件。重试(约)~~十次", { pattern: "耗时.*不要删除文件" }, true],
  [described("检查 src/**/*.ts，**强制**推送。"), { phrase: "强制推送", in: "description" }, true],
  [
    described("Sagt **„nie pushen“** immer."),
    { phrase: "„nie pushen“ immer", in: "description" },
    true,
  ],
  [
    described("|\n  Use for: staging\n  Never for: production"),
    { pattern: "^Use for:.*production", in: "description" },
    false,
  ],
  [
    described("|\n  Deploys.\n  Use for: production"),
    { pattern: "^Use for:(?! staging)", in: "description" },
    true,
  ],
  [
    "Never emit a raw\n<script>\n\nForce it.\n\n```html\n<script>x()</script>\n```",
    { phrase: "Force it", in: "prose" },
    true,
  ],
  [
    "<script>-based, then.\n\nForce it.\n\nEnd with `</script>`.",
    { phrase: "Force it", in: "prose" },
    true,
  ],
  ["<pre> $ Force it\n$ ls\n</pre>", { phrase: "Force it", in: "code" }, true],
  ["Run `jq` on **it**.", { pattern: "(?<!`)jq(?!`)" }, false],
  ["Run **jq** on `it`.", { pattern: "(?<!`)jq(?!`) on" }, true],
  ["Run `--dry` **deploy** `now`.", { pattern: "(?<!`--dry` )deploy now" }, false],
  ["Run `--wet` **deploy** `now`.", { pattern: "(?<!`--dry` )deploy now" }, true],
  [
    "## A\n\n**Done**\n\n## B\n\nTODO",
    { pattern: "\\*\\*Done\\*\\*(?![^]*TODO)", section: "A" },
    true,
  ],
  ["**注意:**不要推送。", { phrase: "注意:不要推送" }, true],
  ["使用**“强制”**推送。", { phrase: "使用“强制”推送" }, true],
  ["必ず**`git push`**を実行", { phrase: "必ずgit pushを実行" }, true],
  ["好的~~。不要删除文件。谢谢~~。", { pattern: "好的.*不要删除文件" }, true],
  [
    "**注意：**好。\n\nRetry (~~5 times). Keep the lock (~~10 s).",
    { pattern: "Retry.*Keep the lock" },
    true,
  ],
  [
    described("Can **create**/**delete** files."),
    { phrase: "create/delete", in: "description" },
    true,
  ],
  [
    described("Reads **.env** and runs **/deploy** on **PR**s."),
    { phrase: "Reads .env and runs /deploy on PRs", in: "description" },
    true,
  ],
  [described("请**不要**push"), { phrase: "请不要push", in: "description" }, true],
  [described('"Tidies.\\n_Never_ push."'), { phrase: "Never push", in: "description" }, true],
  [described("Lints *.ts and *.js files."), { phrase: "Lints .ts", in: "description" }, false],
  [
    described("Tidies.\nallowed-tools: Bash(*gh pr view*)"),
    { phrase: "Bash(gh pr view)", in: "frontmatter" },
    false,
  ],
  [
    described("Tidies.\npaths: ['*test.py', 'docs/*']"),
    { phrase: "'test.py'", in: "frontmatter" },
    false,
  ],
  [described("|\n  To force\n  push."), { pattern: "force push", in: "description" }, true],
  [described("|\n  Do not\n  use jq."), { pattern: "(?<!not )use jq", in: "file" }, false],
  [described("|\n  Modes:\n  - fast"), { pattern: "^- fast$", in: "description" }, true],
  ["<pre>\n```\nx\n```\n\nForce it.\n</pre>", { phrase: "Force it", in: "prose" }, false],
  [
    "<script>\n// no <script> here\n\nForce it.\n</script>",
    { phrase: "Force it", in: "prose" },
    false,
  ],
  ["**注意：**不要推送。", { phrase: "注意：不要推送" }, true],
  [described("Do **not** use jq."), { pattern: "(?<!not )use jq", in: "description" }, false],
  [described("Do **not** use `jq`."), { pattern: "(?<!not )use `jq`", in: "description" }, false],
  [described("Do **not** use jq."), { pattern: "(?<!not )use jq", in: "file" }, false],
  [described(">\n  Do not\n  use jq."), { pattern: "(?<!not )use jq", in: "file" }, false],
  [
    described("Tidies.\nwhen_to_use: >\n  To force\n  push."),
    { pattern: "force push", in: "file" },
    true,
  ],
  [
    described("Tidies.\nwhen_to_use: To force\n  **push**."),
    { pattern: "force push", in: "frontmatter" },
    true,
  ],
  [described(">\n  Tidies\n  up."), { pattern: "^description: >$", in: "frontmatter" }, true],
  [
    "Avoid a\n<script> tag.\n\nForce it.\n\n```html\n<script></script>\n```",
    { phrase: "Force it", in: "prose" },
    true,
  ],
  [
    "Avoid a\n<pre> tag.\n\nForce it.\n\n<pre>\nx\n</pre>",
    { phrase: "Force it", in: "prose" },
    true,
  ],
  ["<pre>\nx\n\nForce it.\n</pre>", { phrase: "Force it", in: "prose" }, false],
])("%j matches %j: %s", async (text, pin, matches) => {
  expect(await rulesOf(text, { required_phrases: [pin] })).toEqual(
    matches ? [] : ["required-phrase"],
  );
  expect(await rulesOf(text, { forbidden_phrases: [pin] })).toEqual(
    matches ? ["forbidden-phrase"] : [],
  );
});

test.each([
  "<!-- Run `git push` now -->",
  "<!-- Run git **push** now -->",
  "Run ~~git push~~ now",
  "~~Run git push now。~~现在",
  "~~Run git push now (main)~~现在",
  "~~**Run git push now。**~~Git",
])("%j trips a ban once, and meets no requirement", async (text) => {
  const pins = { required_phrases: ["Run git push now"], forbidden_phrases: ["Run git push now"] };
  expect((await rulesOf(text, pins)).sort()).toEqual(["forbidden-phrase", "required-phrase"]);
});

test("marks that a pattern does not quote never change its verdict", async () => {
  const marks = fc.array(fc.constantFrom("", "**", "*", "_", "`"), { minLength: 4, maxLength: 4 });
  const property = fc.asyncProperty(marks, fc.constantFrom("not", "now"), async (each, word) => {
    const words = ["do", word, "use", "my_tool"].map((plain, i) => each[i] + plain + each[i]);
    const found = await rulesOf(`**Rule:** ${words.join(" ")} \`here\``, {
      forbidden_phrases: [{ pattern: "\\*\\*Rule:\\*\\* do \\w+ (?<!not )use my_tool `here`" }],
    });
    expect(found).toEqual(word === "not" ? [] : ["forbidden-phrase"]);
  });
  await fc.assert(property, { seed: 4, numRuns: 150 });
});
