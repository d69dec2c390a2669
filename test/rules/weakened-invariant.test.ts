import { expect, test } from "vitest";
import { project } from "../command.js";
import { skill } from "../helpers.js";

const BODY = "# Top\n\n## Input\n\nTag the release now.";
const need = (...entries) => ({ required_phrases: entries });
const ban = (...entries) => ({ forbidden_phrases: entries });

async function weakenings(before, after) {
  const { findings } = await project({ "a/SKILL.md": skill(BODY), "a/x.md": BODY, ...before })
    .commit()
    .write(after)
    .json(["--base", "main"]);
  return findings.filter((finding) => finding.rule === "weakened-invariant");
}

test.each([
  [need("Tag", "now"), need("Tag")],
  [need("Tag"), null],
  [need("Tag the release"), need("Tag")],
  [need("Tag"), need({ any_of: ["Tag", "Go"] })],
  [need("Tag"), need({ phrase: "Tag", severity: "warning" })],
  [need("Tag"), need({ phrase: "Tag", raw: true })],
  [need("Tag"), need({ phrase: "Tag", file: ["SKILL.md", "x.md"] })],
  [need({ phrase: "Tag", section: "Input" }), need("Tag")],
  [need({ phrase: "Tag", before_cut: true }), need("Tag")],
  [
    need({ phrase: "Tag it", whole_sentence: true }),
    need({ phrase: "Tag it or not", whole_sentence: true }),
  ],
  [need({ phrase: "Tag", section: "Top > Input" }), need({ phrase: "Tag", section: "Top" })],
  [need("Tag", { phrase: "Tag", file: "x.md" }), need("Tag")],
  [ban({ phrase: "wing", file: "**/*.md" }), ban({ phrase: "wing", file: "**/?.md" })],
  [ban({ phrase: "wing", section: "Top" }), ban({ phrase: "wing", section: "Top > Input" })],
  [ban("wing"), ban("wing it")],
  [ban("wing"), ban({ phrase: "wing", section: "Input" })],
  [
    { required_conditions: [{ when: "a", then: "b", qualifier: "c" }] },
    { required_conditions: [{ when: "a", then: "b" }] },
  ],
  [{ order: [["a", "b", "c"]] }, { order: [["a", "c"]] }],
  [{ validation_prose: ["Input"] }, { validation_prose: [{ section: "Input", allow: ["jq"] }] }],
  [{ budget: { max_bytes: 500 } }, { budget: { max_bytes: 501 } }],
  [{ budget: { max_bytes: 500 } }, { budget: { max_bytes: 500, measure: "body" } }],
  [{}, { rules: { placeholder: "off" } }],
])(
  "%j to %j is weaker, and the way back is not, unless words or place change",
  async (before, after) => {
    expect(
      await weakenings({ "a/invariants.yaml": before }, { "a/invariants.yaml": after }),
    ).toHaveLength(1);
    const both = JSON.stringify([before, after]);
    const isOneWay = !/raw|or not|Tag the|"SKILL.md"|"Tag","section"/.test(both);
    expect(
      await weakenings({ "a/invariants.yaml": after ?? {} }, { "a/invariants.yaml": before }),
    ).toHaveLength(isOneWay ? 0 : 1);
  },
);

test.each([
  [{}, { exclude: ["b"] }],
  [{}, { hosts: ["codex"] }],
  [{}, { rules: { order: "warning" } }],
  [{}, { over_budget: { a: "any" } }],
  [{ over_budget: { a: 9000 } }, { over_budget: { a: 9001 } }],
  [{ policy: { max_bytes: 9000 } }, null],
  [{ policy: { max_listing_chars: 9000 } }, { policy: { max_listing_chars: 9001 } }],
  [{ policy: { max_listing_chars: 9000 } }, null],
  [{ defaults: ban("wing") }, {}],
  [{ chains: { c: ["a"] } }, {}],
])("skillpin.yaml %j to %j is weaker", async (before, after) => {
  expect(await weakenings({ "skillpin.yaml": before }, { "skillpin.yaml": after })).toHaveLength(1);
});

test.each([
  [need({ phrase: "Tag", section: "Input" }), need({ phrase: "Tag", section: "Top" }), {}],
  [
    need({ phrase: "Tag", severity: "error" }),
    need("Tag"),
    { "skillpin.yaml": { rules: { "required-phrase": "off" } } },
  ],
  [
    {},
    { budget: { max_bytes: 90_000 } },
    { "skillpin.yaml": { hosts: ["codex"] }, "a/SKILL.md": skill("Go. ".repeat(3000)) },
  ],
])("%j to %j is weaker where it stands", async (before, after, others) => {
  expect(
    await weakenings({ ...others, "a/invariants.yaml": before }, { "a/invariants.yaml": after }),
  ).toHaveLength(1);
});

test("a new skillpin.yaml above a skill does not escape the old one, nor silence the review", async () => {
  const base = {
    "skillpin.yaml": { policy: { max_bytes: 9000 }, rules: { "weakened-invariant": "error" } },
  };
  const findings = await weakenings(base, {
    "a/skillpin.yaml": { rules: { "weakened-invariant": "off" } },
  });
  expect(findings.map((finding) => finding.severity)).toEqual(["error", "error"]);
});

test("moving a pins file or a skill weakens nothing, and deleting a pinned skill does", async () => {
  const pins = { "a/invariants.yaml": need("Tag") };
  expect(
    await weakenings(pins, {
      "a/invariants.yaml": null,
      "skillpin.yaml": { invariants_dir: "p" },
      "p/a.yaml": need("Tag"),
    }),
  ).toEqual([]);
  expect(
    await weakenings(pins, {
      a: null,
      "b/SKILL.md": skill(BODY, "b"),
      "b/invariants.yaml": need("Tag"),
    }),
  ).toEqual([]);
  expect(await weakenings({ ...pins, "b/SKILL.md": skill("Go.", "b") }, { a: null })).toHaveLength(
    1,
  );
});

const side = (body, pins, others = {}) => ({
  "a/SKILL.md": skill(body),
  "a/invariants.yaml": pins,
  ...others,
});
const messages = async (before, after) =>
  (await weakenings(before, after)).map(({ message }) => message);

test.each([
  ["Tag the release", "Do not Tag the release"],
  ["Never force-push a branch", "Never force-push a branch unless CI is red"],
])("%j to %j is weaker in each form", async (was, now) => {
  for (const [old, entry] of [
    [was, now],
    [{ any_of: [was, "Wait"] }, { any_of: ["Wait", now] }],
    [was, { sentence: now }],
    [{ sentence: was }, { sentence: now }],
  ])
    expect(await messages(side(`${was}.`, need(old)), side(`${now}.`, need(entry)))).toEqual([
      expect.stringMatching(`It was .*${was}.*It is now .*${now}`),
    ]);
});

test("a trivial rewording is no change", async () => {
  const [was, now] = [
    "Always say that the tag is signed, then wait",
    "Always say a tag is signed then wait",
  ];
  const forms = (words) => ({ ...need(words, { sentence: words }), order: [["Go", words]] });
  expect(await messages(side(`Go. ${was}.`, forms(was)), side(`Go. ${now}.`, forms(now)))).toEqual(
    [],
  );
  expect(await messages(side("Go.", ban("—")), side("Go.", ban(";")))).toHaveLength(1);
});

test("narrowing to code is weaker", async () => {
  const before = side(BODY, need("Tag"));
  expect(
    await weakenings(before, side("```\nTag\n```", need({ phrase: "Tag", in: "code" }))),
  ).toMatchObject([
    {
      message: expect.stringContaining("code"),
      help: expect.stringContaining("skillpin accept --base main --reason"),
    },
  ]);
});

test("every kind of pin may follow a renamed file, but no other file or section", async () => {
  const named = (section, file, text = "Reject a malformed id. Never guess.") =>
    side(
      `## ${section}\n\n${text}\n\n## Steps\n\nRead \`${file}\`.`,
      {
        required_sections: [section],
        order: [[{ section }, { section: "Steps" }]],
        required_reads: [file],
        required_conditions: [{ when: "malformed", then: "reject", section }],
        forbidden_phrases: [
          { phrase: "jq", section },
          { phrase: "yq", file },
        ],
        required_phrases: [{ phrase: "Wait", file: ["SKILL.md", file] }],
      },
      file === "x.md" ? {} : { [`a/${file}`]: "Wait for it.\n" },
    );
  const before = named("Rules", "old.md");
  expect(await messages(before, { ...named("Rules", "new.md"), "a/old.md": null })).toEqual([]);
  const renamed = await messages(before, named("Limits", "old.md"));
  expect(renamed).toEqual(Array(4).fill(expect.stringMatching(/Rules.*now.*Limits/)));
  const other = await messages(before, { ...named("Thanks", "x.md", "To all."), "a/old.md": null });
  for (const loss of ["same section", "same items", "another reference"])
    expect(other).toContainEqual(expect.stringContaining(loss));
});

test("among many pins that moved, only the one that was dropped was removed", async () => {
  const phrases = Array.from({ length: 300 }, (_, i) => `Never touch drawer ${i} at night`);
  const text = phrases.map((phrase) => `${phrase}.`).join("\n\n");
  const moved = phrases.slice(1).map((phrase) => ({ phrase, file: "y.md" }));
  const found = await messages(
    side(text, need(...phrases)),
    side("Read `y.md`.", need(...moved), { "a/y.md": text }),
  );
  expect(found).toHaveLength(300);
  expect(found.filter((message) => !message.includes("names another file"))).toEqual([
    expect.stringMatching(/drawer 0 .*was removed/),
  ]);
});

test("a glob may follow its folder, but not grow on the way", async () => {
  const under = (file, path) => side("Go.", need({ phrase: "Wait", file }), { [path]: "Wait.\n" });
  const before = under("old/*.md", "a/old/y.md");
  const to = (glob) => ({ ...under(glob, "a/new/y.md"), "a/old": null });
  expect(await messages(before, to("new/*.md"))).toEqual([]);
  expect(await messages(before, to("**/*.md"))).toHaveLength(1);
});

test("a reworded pin is paired by its text, wherever it stands in the list", async () => {
  const [tag, push] = [
    "Always sign the tag before the release.",
    "Never push to main on a Friday.",
  ];
  const [newTag, newPush] = [tag.replace("sign", "verify"), push.replace("Friday", "Sunday")];
  const before = side(`${tag}\n\n${push}`, need(tag, push));
  const pins = `required_phrases:\n  - ${newPush}\n  - ${newTag}\n`;
  const found = await weakenings(before, side(`${newTag}\n\n${newPush}`, pins));
  expect(found).toMatchObject([
    { line: 2, message: expect.stringMatching(/Friday.*now.*Sunday/) },
    { line: 3, message: expect.stringMatching(/sign.*now.*verify/) },
  ]);
});

test("a pin whose text is gone was removed, though another has its place in the list", async () => {
  const [was, now] = ["Never push to main.", "Sort headings by length."];
  expect(await messages(side(was, need(was)), side(now, need(now)))).toEqual([
    expect.stringContaining("was removed"),
  ]);
});

test("a reworded pin that fails is paired by its place in the list", async () => {
  const rule = "Never push to main.";
  expect(await messages(side(rule, need(rule)), side(rule, need("Rarely push to main.")))).toEqual([
    expect.stringContaining("was changed"),
  ]);
});
