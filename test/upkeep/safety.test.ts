import { execFileSync } from "node:child_process";
import { chmodSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { stringify } from "yaml";
import { project } from "../command.js";
import { skill } from "../helpers.js";

const RULE = "Never retag a version that is already published.";
const SIGN = "Sign every tag with the team key.";
const READ = "Read x.md, y.md and z.md.";
const [MAIN, PINS] = ["a/SKILL.md", "a/invariants.yaml"];
const main = (text = "") => ({ [MAIN]: skill(`${READ}\n\n${text}`) });
const need = (...entries) => stringify({ required_phrases: entries });
const under = (title, text = RULE) => `## ${title}\n\n${text}\n\n`;

describe("a twin", () => {
  const twin = { ...main(RULE), "a/x.md": under("Hotfix") };
  const reworded = RULE.replace("version", "release");
  test.each([
    ["of a sentence", { sentence: RULE }, twin, main()],
    ["of a phrase", "retag a version", twin, main()],
    ["of an all_of", { all_of: ["Read x.md", RULE] }, twin, main()],
    [
      "that moved with its section",
      { sentence: RULE, section: "Rules" },
      main(under("Rules") + under("Staging")),
      { ...main(under("Rules", "Go.")), "a/x.md": under("Staging") },
    ],
    ["in a renamed file", RULE, twin, { ...main(), "a/x.md": null, "a/y.md": under("Hotfix") }],
    ["in a renamed section", RULE, twin, { ...main(), "a/x.md": under("Patches") }],
    [
      "that is reworded",
      { sentence: RULE },
      twin,
      { ...main(), "a/x.md": under("Hotfix", reworded) },
    ],
    ["of a rule whose loss is committed", RULE, { ...twin, ...main() }, {}],
    ["in other words, of such a rule", RULE, { ...main(), "a/x.md": reworded }, {}],
    [
      "in another section",
      { sentence: RULE, section: "Tags" },
      main(under("Tags") + under("Hotfix")),
      main(under("Tags", "Go.") + under("Hotfix")),
    ],
    [
      "under another lead-in",
      { sentence: RULE, lead_in: "For a tag:" },
      main(`For a tag:\n\n- ${RULE}\n\nFor a branch:\n\n- ${RULE}`),
      main(`For a branch:\n\n- ${RULE}`),
    ],
    [
      "whose section looks like the pinned one renamed",
      { sentence: RULE, section: "Tags" },
      main(under("Tags") + under("Hotfix")),
      main(under("Patches")),
    ],
    [
      "whose file looks like the pinned one renamed",
      { all_of: [RULE], file: "x.md" },
      { ...main(), "a/x.md": under("Tags"), "a/y.md": under("Hotfix") },
      { "a/x.md": null, "a/y.md": null, "a/z.md": under("Hotfix") },
    ],
  ])("%s is not followed", async (_, entry, before, after) => {
    const files = project({ ...before, [PINS]: need(entry) })
      .commit()
      .write(after);
    const { status, stdout } = await files.run(["update", "--accept", "2"]);
    expect([status, files.read(PINS)]).toEqual([1, need(entry)]);
    expect(stdout).toContain("was there already");
  });

  test("does not hide a real move, or a real rename", async () => {
    const moved = project({ ...twin, [PINS]: need(RULE) }).commit();
    await moved.write({ ...main(), "a/y.md": RULE }).run(["update"]);
    expect(moved.read(PINS)).toBe(need({ phrase: RULE, file: "y.md" }));

    const pins = (section) => need({ sentence: RULE, section });
    const renamed = project({ ...main(under("Tags") + under("Hotfix")), [PINS]: pins("Tags") });
    await renamed
      .commit()
      .write(main(under("Releases") + under("Hotfix")))
      .run(["update"]);
    expect(renamed.read(PINS)).toBe(pins("Releases"));
  });
});

describe("handles", () => {
  const offers = async (files, ...args) =>
    [...(await files.run(["update", ...args])).stdout.matchAll(/`--retire ([^`]+)`/g)].map(
      ([, each]) => each,
    );

  test("a line spares a pin that holds, and names the handle that does not", async () => {
    const files = project({ ...main(SIGN), [PINS]: need(RULE, SIGN) });
    await files.run(["update", "--retire", "2"]);
    const { status, stderr } = await files.run(["update", "--retire", "2"]);
    expect([status, files.read(PINS)]).toEqual([2, need(SIGN)]);
    await files.run(["update", "--retire", /pin-\w+/.exec(stderr)?.[0]]);
    expect(files.read(PINS)).not.toContain(SIGN);
  });

  test("an id is printed only where it names one pin", async () => {
    const pins = need({ id: "tag", phrase: RULE });
    const files = project({ ...main(), [PINS]: pins });
    expect(await offers(files)).toEqual(["tag"]);
    files.write({ "b/SKILL.md": skill(RULE), "b/invariants.yaml": pins });
    for (const handle of [...(await offers(files)), ...(await offers(files, "a"))])
      await files.run(["update", "--retire", handle]);
    expect(files.read(PINS)).not.toContain(RULE);
    expect(files.read("b/invariants.yaml")).toBe(pins);
  });

  test("in any order and however often, each removes its own pin alone", async () => {
    const words = ["alpha", "bravo", "charlie", "delta", "echo"];
    const pins = need(
      "alpha",
      { id: "2", phrase: "bravo" },
      { id: "it's", phrase: "charlie" },
      { id: "both", all_of: ["delta", "echo"] },
    );
    const path = "it's $a;b/invariants.yaml";
    await fc.assert(
      fc.asyncProperty(fc.array(fc.nat(4), { maxLength: 7 }), async (picks) => {
        const files = project({ "it's $a;b/SKILL.md": skill("Go."), [path]: pins });
        const handles = await offers(files);
        expect(handles.join(" ")).toMatch(/^[\w-]+( [\w-]+){4}$/);
        for (const pick of picks) await files.run(["update", "--retire", handles[pick]]);
        expect(words.filter((word) => files.read(path).includes(word))).toEqual(
          words.filter((_, index) => !picks.includes(index)),
        );
      }),
      { seed: 18, numRuns: 15 },
    );
  });
});

describe("a copy of a shared block", () => {
  const block = (text) => `<!-- b:start -->\n${text}\n<!-- b:end -->\n`;
  const [source, copy] = [(text) => ({ "b.md": block(text) }), (text) => main(block(text))];
  const start = () =>
    project({
      "skillpin.yaml": { shared_blocks: { b: "b.md" } },
      ...source("One."),
      ...copy("One."),
    });
  const staged = (files) => (files.git("add", "-A"), files);

  test.each([
    ["that is committed", () => start().write(copy("Mine.")).commit(), true],
    [
      "of the staged source",
      () => staged(start().commit().write(source("Two."))).write(copy("Two.")),
      true,
    ],
    [
      "of an older source",
      () =>
        start()
          .commit()
          .write({ ...source("Two."), ...main() })
          .commit()
          .write(copy("One.")),
      true,
    ],
    ["that is empty, without git", () => start().write(copy("")), true],
    ["that was edited", () => start().commit().write(copy("Mine.")), false],
    ["whose edit is only staged", () => staged(start().commit().write(copy("Mine."))), false],
    ["without git", start, false],
  ])("%s", async (_, make, isRefreshed) => {
    const files = make().write(source("New."));
    const { status } = await files.run(["update"]);
    expect([status, files.read(MAIN).includes("New.")]).toEqual([isRefreshed ? 0 : 1, isRefreshed]);
    await files.run(["update", "--force"]);
    expect(files.read(MAIN)).toContain("New.");
  });
});

test.skipIf(process.platform === "win32").each(["it's $HOME; x", "-n"])(
  "the rename of a skill.md in %j can be pasted into sh",
  async (folder) => {
    const files = project({
      [`${folder}/a/skill.md`]: "---\nname: a\ndescription: Use it to tag.\n---\nGo.\n",
    }).commit();
    const { findings } = await files.json();
    const { help } = findings.find(({ rule }) => rule === "skill-location");
    execFileSync("sh", ["-c", /`(.+)`/.exec(help)?.[1] ?? "false"], { cwd: files.root });
    expect(files.git("ls-files")).toBe(`${folder}/a/SKILL.md\n`);
  },
);

test("a rewording in a code block is taken only by name", async () => {
  const command = "deploy the build to staging with logs";
  const files = project({ ...main(`~~~\n${command}\n~~~`), [PINS]: need(command) }).commit();
  files.write(main(`~~~\n${command.replace("build", "bundle")}\n~~~`));
  expect((await files.run(["update"])).status).toBe(1);
  expect((await files.run(["update", "--accept", "2"])).status).toBe(0);
});

test("nothing is written when one of the files is read-only", async () => {
  const moved = (name) => ({
    [`${name}/SKILL.md`]: skill(READ),
    [`${name}/x.md`]: RULE,
    [`${name}/invariants.yaml`]: need(RULE),
  });
  const files = project({ ...moved("a"), ...moved("b") });
  chmodSync(files.path("b/invariants.yaml"), 0o444);
  expect([(await files.run(["update"])).status, files.read(PINS)]).toEqual([2, need(RULE)]);
});
