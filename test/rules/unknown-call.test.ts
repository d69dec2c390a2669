import fc from "fast-check";
import { expect, test } from "vitest";
import { qualifiedCalls } from "../../rules/unknown-call/calls.js";
import { Document } from "../../src/document/document.js";
import { project } from "../command.js";
import { skill } from "../helpers.js";

const GARDEN = {
  ".claude-plugin/plugin.json": { name: "garden" },
  "skills/sow-seeds/SKILL.md": skill("Sow in rows.", "sow-seeds"),
  "skills/water/SKILL.md": skill("Water at dusk.", "soak-beds"),
  "agents/weeder.md": "Weed.\n",
  "commands/beds/dig.md": "Dig.\n",
  "workflows/all.js": "export const meta = {\n  name: 'harvest',\n};\n",
};
const garden = (body, more = {}) =>
  project({ ...GARDEN, "skills/a/SKILL.md": skill(body), ...more });
async function helps(folder, ...args) {
  const { findings } = await folder.json(args);
  return findings.filter(({ rule }) => rule === "unknown-call").map(({ help }) => help);
}

test.each([
  "Run /garden:sow.",
  "Run **/garden:sow** now.",
  "```\n/garden:sow beans\n```",
  'Call `Skill(skill="garden:sow")`.',
  '```yaml\nsubagent_type: "garden:sow"\n```',
  "Use the `garden:sow`\nskill.",
  "Invoke `garden:sow-seed`.",
])("reports %j, and names the mend", async (body) => {
  expect(await helps(garden(body))).toEqual(["Did you mean `garden:sow-seeds`?"]);
});

test.each([
  "Run /garden:water, /garden:soak-beds, /garden:weeder, /garden:beds:dig and /garden:harvest.",
  "Run `/kitchen:chop`.",
  "Run `/garden:<name>`, `/garden:*`, `/garden:sow-*`, `/garden:sow-{a,b}` or `/garden:skill-name`.",
  "Add the label `garden:done`, and run `npm run garden:build`.",
  "Write `<!-- garden:start -->` and `<!-- /garden:start -->`.",
  "Pull `town/garden:latest`, and see https://example.com/garden:gate.",
  "<!-- Run /garden:sow. -->",
])("leaves %j alone", async (body) => {
  expect(await helps(garden(body))).toEqual([]);
});

const MARKET = {
  ".claude-plugin/marketplace.json": {
    name: "town",
    plugins: [{ name: "shed", source: "./shed" }],
  },
  "shed/skills/oil/SKILL.md": skill("Oil the shears.", "oil"),
};

test("knows a plugin that only a marketplace declares", async () => {
  expect(await helps(garden("Run /shed:oil, /shed:sow-seeds and /shed:paint.", MARKET))).toEqual([
    "Did you mean `garden:sow-seeds`?",
    "Add it, remove the call, or call `oil`.",
  ]);
});

test("a command inside a skill's folder is not loaded", async () => {
  const folder = garden("Run /garden:prune.", { "skills/a/commands/prune.md": "Prune.\n" });
  expect(await helps(folder)).toEqual([expect.stringContaining("Move commands/prune.md")]);
});

test.each(["shed@city", "shed"])("a plugin may build on its namesake, %s", async (other) => {
  const oil = { "shed/skills/oil/SKILL.md": skill(`Run /plugin install ${other}.`, "oil") };
  expect(await helps(garden("Run /shed:paint.", { ...MARKET, ...oil }))).toEqual([]);
});

const REMOVED = { "skills/sow-seeds": null };
const RENAMED = { ...REMOVED, "skills/plant/SKILL.md": skill("Sow in rows.", "plant") };
const GONE = "Name the skill that takes its place, or remove the mention.";

test.each([
  ["Run /sow-seeds, and /sow-seeds again.", RENAMED, ["Write `plant`."]],
  ["Read `sow-seeds`.", RENAMED, ["Write `plant`."]],
  ["Run `/garden:sow-seeds`.", RENAMED, ["Write `garden:plant`."]],
  ["Run `/sow-seeds`.", REMOVED, [GONE]],
  ["Run `/sow-seeds`.", { ...REMOVED, "commands/sow-seeds.md": "Sow.\n" }, []],
  ["Run `/soak-beds`.", { "skills/water/SKILL.md": skill("Go.", "drench") }, ["Write `drench`."]],
  ["Use the `water` skill.", { "skills/water": null }, [GONE]],
  ["Set `water`, and send `GET /water`.", { "skills/water": null }, []],
  ["See `/farm:sow-seeds`, `sow-seeds.sh`, `/sow-seeds-late` and sow-seeds.", RENAMED, []],
  ["Run `/plant`, which was `/sow-seeds`.", RENAMED, []],
  ["<!-- skillpin-disable-next unknown-call -->\nRun `/sow-seeds`.", RENAMED, []],
])("%j in a skill that the change did not touch", async (body, change, expected) => {
  const folder = garden(body).commit().write(change);
  folder.git("add", "-A");
  expect(await helps(folder, "--base", "main")).toEqual(expected);
  expect(await helps(folder, "--staged")).toEqual(expected);
});

test("a plain word outside the removed skill's plugin is no mention of it", async () => {
  const folder = garden("Send `/oil` to the bot.", MARKET).commit();
  expect(await helps(folder.write({ "shed/skills/oil": null }), "--base", "main")).toEqual([]);
});

test("a commit does not answer for an older fault in a skill that it did not touch", async () => {
  const folder = garden("Run /garden:prune and /sow-seeds.").commit().write(RENAMED);
  folder.git("add", "-A");
  expect(await helps(folder, "--staged")).toEqual(["Write `plant`."]);
});

test("a call is found at its place, whatever stands before it", () => {
  const name = fc.stringMatching(/^[a-z]{1,6}-[a-m]{1,6}$/);
  const filler = fc.array(fc.constantFrom("é", "🌱", " ", "\n", "\r\n", "word", "a:b"));
  const property = fc.property(filler, name, (before, called) => {
    const document = new Document("/a.md", `${before.join("")} /garden:${called}.`);
    const found = qualifiedCalls(document).map(({ at }) => document.slice(at));
    expect(found).toEqual([`garden:${called}`]);
  });
  fc.assert(property, { seed: 1 });
});

test("a command that the manifest gives in a map can be called", async () => {
  const manifest = { name: "garden", commands: { about: { content: "Tell of the garden." } } };
  const folder = garden("Run /garden:about, then /garden:sow.", {
    ".claude-plugin/plugin.json": manifest,
  });
  expect(await helps(folder)).toEqual(["Did you mean `garden:sow-seeds`?"]);
});

test("a plugin whose manifest does not parse may offer anything", async () => {
  const folder = garden("Run /shed:oil.", {
    ...MARKET,
    "shed/.claude-plugin/plugin.json": '{ "name": "shed", "skills": ["./tools/oil"], }',
    "shed/commands/sweep.md": "Sweep.\n",
    "shed/tools/oil/SKILL.md": skill("Oil the shears.", "oil"),
  });
  expect(await helps(folder)).toEqual([]);
});
