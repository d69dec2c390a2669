import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { project } from "../command.js";
import { skill } from "../helpers.js";

const RULE = "Never retag a version that is already published.";
const SIGN = "You must sign every tag with the team key.";
const READ = "Read `references/x.md`.";
const [MAIN, PINS, X] = ["a/SKILL.md", "a/invariants.yaml", "a/references/x.md"];
const pinned = (body, pins, others = {}) =>
  project({
    [MAIN]: skill(body),
    [PINS]: typeof pins === "string" ? pins : stringify(pins),
    ...others,
  });
const need = (...entries) => ({ required_phrases: entries });

describe("moves", () => {
  test.each([
    ["Read CHANGELOG.md.", { "a/CHANGELOG.md": RULE }, "a changelog"],
    ["Read examples/x.md.", { "a/examples/x.md": RULE }, "a sample"],
    [READ, { [X]: `## Sample report\n\n${RULE}` }, "a sample"],
    [READ, { [X]: `## Deprecated\n\n${RULE}` }, "not in force"],
    [READ, { [X]: `~~~\n${RULE}\n~~~` }, "a code block"],
    ["Go.", { [X]: RULE }, "name that file in SKILL.md first"],
  ])("refuses %j with %j", async (body, others, reason) => {
    const files = pinned(RULE, need(RULE))
      .commit()
      .write({ [MAIN]: skill(body), ...others });
    const { status, stdout } = await files.run(["update", "--accept", "2"]);
    expect([status, parse(files.read(PINS))]).toEqual([1, need(RULE)]);
    expect(stdout).toContain(reason);
  });

  test("a different sentence of HEAD is no move, and the new place is", async () => {
    const reads = `${READ} Read \`references/z.md\`.`;
    const files = pinned(`${reads} Log each loose end.`, need("loose end"), {
      [X]: "A row may hold a loose end or two.",
    }).commit();
    expect((await files.write({ [MAIN]: skill(reads) }).run(["update"])).status).toBe(1);
    await files.write({ "a/references/z.md": "Log each loose end." }).run(["update"]);
    expect(parse(files.read(PINS))).toEqual(need({ phrase: "loose end", file: "references/z.md" }));
  });

  test("an old copy elsewhere does not hide an inversion", async () => {
    const files = pinned(`${READ} ${RULE}`, need(RULE), { [X]: RULE }).commit();
    files.write({ [MAIN]: skill(`${READ} ${RULE.replace("Never", "Always")}`) });
    expect((await files.run(["update"])).stdout).toContain("`negation`");
  });

  test("a neighbour is no rewording of a deleted rule", async () => {
    const neighbour = RULE.replace("retag", "rebuild");
    const files = pinned(`${RULE} ${neighbour}`, need({ sentence: RULE })).commit();
    files.write({ [MAIN]: skill(neighbour) });
    expect((await files.run(["update", "--accept", "2"])).status).toBe(1);
  });

  test("the signals come from the whole sentence around a phrase", async () => {
    const files = pinned(SIGN, need("sign every tag with the team key")).commit();
    const reworded = SIGN.replace("team", "project");
    files.write({ [MAIN]: skill(reworded.replace("must", "may")) });
    expect((await files.run(["update"])).stdout).toContain("`force`");
    files.write({ [MAIN]: skill(reworded) });
    expect((await files.run(["update", "--accept", "2"])).status).toBe(0);
  });

  test("conditions, sections and orders follow their text", async () => {
    const text = "## Ids\n\nReject a malformed id. Then log it.";
    const files = pinned(`${READ}\n\n${text}`, {
      required_conditions: [{ when: "malformed", then: "reject" }],
      required_sections: ["Ids"],
      order: [["Reject", "log it"]],
    }).commit();
    const { stdout } = await files.write({ [MAIN]: skill(READ), [X]: text }).run(["update"]);
    expect(stdout).toContain("Made 3 changes. Every pin holds.");
  });
});

describe("renames", () => {
  const text = `## Tags\n\nGo on.\n\n### Step 1\n\n${RULE}\n\n### Step 2\n\n${SIGN}`;
  const pins = (top, step) => ({
    required_sections: [`## ${top}`, `${top} > ${step} 1`],
    required_phrases: [{ pattern: "tag", section: `${step} *`, each: true }],
    forbidden_phrases: [{ phrase: "jq", section: top }],
    order: [[{ section: `${step} 1` }, { section: `${step} 2` }]],
  });

  test("every kind follows a section", async () => {
    const files = pinned(text, pins("Tags", "Step")).commit();
    files.write({ [MAIN]: skill(text.replace("Tags", "Releases").replaceAll("Step", "Phase")) });
    expect((await files.run(["update"])).status).toBe(0);
    expect(parse(files.read(PINS))).toEqual(pins("Releases", "Phase"));
  });

  test.each([
    [`## Deprecated\n\n${RULE}`],
    [`## After you push\n\n${RULE}`],
    ["## Plants\n\nWater them at dawn."],
  ])("a ban does not follow to %j", async (body) => {
    const ban = { forbidden_phrases: [{ phrase: "jq", section: "Before you push" }] };
    const files = pinned(`## Before you push\n\n${RULE}`, ban).commit();
    await files.write({ [MAIN]: skill(body) }).run(["update"]);
    expect(parse(files.read(PINS))).toEqual(ban);
  });

  test("every kind follows a file, once it is named", async () => {
    const entries = (folder) => ({
      required_reads: [`${folder}/x.md`],
      required_phrases: [{ phrase: "tag", file: ["SKILL.md", `${folder}/x.md`] }],
      forbidden_phrases: [{ phrase: "jq", file: `${folder}/*.md` }],
    });
    const files = pinned(READ, entries("references"), { [X]: RULE }).commit();
    files.write({ [MAIN]: skill("Go."), [X]: null, "a/guides/x.md": RULE });
    expect((await files.run(["update"])).stdout).toContain("name that file");
    await files.write({ [MAIN]: skill("Read `guides/x.md`.") }).run(["update"]);
    expect(parse(files.read(PINS))).toEqual(entries("guides"));
  });
});

describe("--retire", () => {
  test("takes the place as the finding shows it", async () => {
    const files = pinned(SIGN, need({ sentence: RULE }, SIGN));
    const [, place] = /pinned here: (\S+:\d+:\d+)/.exec((await files.run(["check"])).stdout) ?? [];
    const { status } = await files.run(["update", "--retire", place]);
    expect([status, parse(files.read(PINS))]).toEqual([0, need(SIGN)]);
  });

  test.each([
    ["\n  # one\n  - id: x # own\n    phrase: A\n  # two\n  - Go\n", "\n  # two\n  - Go\n"],
    [" # one\n-\n  id: x\n  phrase: A", " [] # one"],
    [" [Go, { id: x, phrase: A }] # one\n", " [Go] # one\n"],
    [" [{ id: x, phrase: A }, Go]\n", " [Go]\n"],
    [" [\n  Go, # one\n  { id: x, phrase: A }\n ]\n", " [\n  Go # one\n ]\n"],
  ])("takes an entry out of %j", async (before, after) => {
    const files = pinned("Go.", `required_phrases:${before}`);
    const { status } = await files.run(["update", "--retire", "x"]);
    expect([status, files.read(PINS)]).toEqual([0, `required_phrases:${after}`]);
  });

  test("refuses a name that fits several entries", async () => {
    const files = pinned("Go.", "required_phrases: [A, B]\n");
    expect((await files.run(["update", "--retire", "1"])).status).toBe(2);
  });

  test("removes just the named entries, keeps the others' comments, and writes what a dry run shows", async () => {
    const layouts = [
      (ids) =>
        `required_phrases:\n${ids.map((id) => `  # on ${id}\n  - id: ${id}\n    phrase: Go\n`).join("")}`,
      (ids) => `required_phrases: [${ids.map((id) => `{ id: ${id}, phrase: Go }`).join(", ")}]`,
      (ids) =>
        `required_phrases: [\n${ids.map((id) => `  { id: ${id}, phrase: Go }, # on ${id}\n`).join("")} ]`,
      (ids) => JSON.stringify(need(...ids.map((id) => ({ id, phrase: "Go" }))), null, 2),
    ];
    const ids = ["p", "q", "r", "s"];
    const cases = [
      fc.constantFrom(...layouts),
      fc.subarray(ids, { minLength: 1 }),
      fc.constantFrom("\n", "\r\n"),
    ] as const;
    await fc.assert(
      fc.asyncProperty(...cases, async (layout, gone, ending) => {
        const before = layout(ids).replaceAll("\n", ending);
        const files = pinned("Go.", before);
        const args = ["update", ...gone.flatMap((id) => ["--retire", id])];
        const { stdout } = await files.run([...args, "--dry-run"]);
        expect(files.read(PINS)).toBe(before);
        await files.run(args);
        const after = files.read(PINS);
        const kept = ids.filter((id) => !gone.includes(id));
        const read = before.startsWith("{") ? JSON.parse : parse;
        expect((read(after).required_phrases ?? []).map(({ id }) => id)).toEqual(kept);
        for (const id of kept)
          expect(after.includes(`# on ${id}`)).toBe(before.includes(`# on ${id}`));
        for (const line of after.split(ending)) expect(before + stdout).toContain(line);
      }),
      { seed: 13, numRuns: 40 },
    );
  });
});

describe("--interactive", () => {
  const edited = () => pinned(RULE.replace("version", "release"), need(RULE, SIGN, "Wait"));
  const answering = (...answers) => ({ ask: async () => answers.shift() });

  test("takes, retires and skips", async () => {
    const files = edited();
    await files.run(["update", "--interactive"], answering("take", "retire", "skip"));
    expect(parse(files.read(PINS))).toEqual(need(RULE.replace("version", "release"), "Wait"));
  });

  test("writes nothing when cancelled, and needs a terminal", async () => {
    const files = edited();
    await files.run(["update", "--interactive"], answering("take", "retire"));
    expect((await files.run(["update", "--interactive"])).status).toBe(2);
    expect(parse(files.read(PINS))).toEqual(need(RULE, SIGN, "Wait"));
  });
});

test("init --dry-run prints the file and does not write it", async () => {
  const files = project({ [MAIN]: skill(RULE) });
  expect((await files.run(["init", "--dry-run"])).stdout).toContain(`+  - sentence: ${RULE}`);
  expect(() => files.read(PINS)).toThrow();
});

test("a copy that was edited alone is left, and a refresh prints what it removes", async () => {
  const block = (text) => `<!-- b:start -->\n${text}\n<!-- b:end -->`;
  const others = { "skillpin.yaml": { shared_blocks: { b: "b.md" } }, "b.md": block("Sign.") };
  const files = pinned(block("Sign."), {}, others).commit();
  files.write({ [MAIN]: skill(block("Sign.\nWait.")) });
  expect([(await files.run(["update"])).status, files.read(MAIN)]).toEqual([
    1,
    expect.stringContaining("Wait."),
  ]);
  files.write({ "b.md": block("Sign.\nTag.") });
  expect((await files.run(["update"])).status).toBe(1);
  expect((await files.run(["update", "--force"])).stdout).toContain("\n  - Wait.\nMade 1 change.");
});
