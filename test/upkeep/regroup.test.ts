import { expect, test } from "vitest";
import { parse } from "yaml";
import { project } from "../command.js";
import { skill } from "../helpers.js";

const PINS = "a/invariants.yaml";
const [TAG, SIGN, PUSH] = [
  "Never retag a version that is already published",
  "Sign each archive with the release key",
  "Push the branch before the announcement goes out",
] as const;
const text = (...phrases: string[]): string => phrases.map((each) => `${each}.\n\n`).join("");
const body = (...phrases: string[]): string => skill(`Read x.md and y.md.\n\n${text(...phrases)}`);
const BLOCK = `required_phrases:
  - id: release # keep
    why: It ships.
    all_of:
      - ${TAG}
      - ${SIGN}
      - ${PUSH}
  - Read
`;
const pinned = (pins = BLOCK) =>
  project({
    "a/SKILL.md": body(TAG, SIGN, PUSH),
    "a/x.md": "X.\n",
    "a/y.md": "Y.\n",
    [PINS]: pins,
  }).commit();

test("a phrase that moves alone gets an entry of its own", async () => {
  const moved = pinned().write({ "a/SKILL.md": body(TAG, PUSH), "a/x.md": text(SIGN) });
  expect((await moved.run(["update"])).status).toBe(0);
  expect(moved.read(PINS)).toBe(
    BLOCK.replace(`      - ${SIGN}\n`, "").replace(
      "  - Read",
      `  - id: release-2\n    phrase: ${SIGN}\n    why: It ships.\n    file: x.md\n  - Read`,
    ),
  );
});

test("the entry follows when all its phrases go to one place", async () => {
  const moved = pinned().write({ "a/SKILL.md": body(), "a/x.md": text(TAG, SIGN, PUSH) });
  await moved.run(["update"]);
  expect(moved.read(PINS)).toBe(BLOCK.replace("  - Read", "    file: x.md\n  - Read"));
});

test("a renamed file is written once", async () => {
  const pins = `required_phrases:\n  - { all_of: [${TAG}, ${SIGN}], file: old.md }\n`;
  const renamed = project({
    "a/SKILL.md": skill("Read old.md."),
    "a/old.md": text(TAG, SIGN),
    [PINS]: pins,
  })
    .commit()
    .write({ "a/SKILL.md": skill("Read new.md."), "a/old.md": null, "a/new.md": text(TAG, SIGN) });
  await renamed.run(["update"]);
  expect(renamed.read(PINS)).toBe(pins.replace("old.md", "new.md"));
});

test("a rewording changes only its phrase", async () => {
  const now = TAG.replace("version", "release");
  const reworded = pinned().write({ "a/SKILL.md": body(now, SIGN, PUSH) });
  expect((await reworded.run(["update"])).stdout).toMatch(/`--accept pin-\w+`/);
  await reworded.run(["update", "--accept", `${PINS}:5:9`]);
  expect(reworded.read(PINS)).toBe(BLOCK.replace(TAG, now));
});

test.each(["release", "2", "6", `${PINS}:6:9`])(
  "--retire %s takes only the lost phrase",
  async (name) => {
    const lost = pinned().write({ "a/SKILL.md": body(TAG, PUSH) });
    expect((await lost.run(["update", "--retire", name])).status).toBe(0);
    expect(lost.read(PINS)).toBe(BLOCK.replace(`      - ${SIGN}\n`, ""));
  },
);

test("--retire does not choose among several phrases", async () => {
  const lost = pinned().write({ "a/SKILL.md": body(TAG) });
  const { status, stderr } = await lost.run(["update", "--retire", "release"]);
  expect([status, lost.read(PINS)]).toEqual([2, BLOCK]);
  expect(stderr).toMatch(
    /pin-\w+ for a\/invariants.yaml:6:9 or pin-\w+ for a\/invariants.yaml:7:9/,
  );
});

const LAYOUTS = [
  BLOCK,
  BLOCK.replaceAll("\n", "\r\n"),
  `required_phrases:\n- { all_of: [${TAG}, "${SIGN}", ${PUSH}], ignore_case: true }`,
  JSON.stringify({ required_phrases: [{ all_of: [TAG, SIGN, PUSH], count: 1 }] }, null, 2),
];

test.each(LAYOUTS)("wherever each phrase goes, no other is lost: %j", async (pins) => {
  const phrases = [TAG, SIGN, PUSH];
  // Each digit is one phrase's fate: it stays, goes to x.md, goes to y.md, or is deleted.
  for (const fates of ["100", "011", "121", "310", "113", "123"]) {
    const going = (fate: string): string[] => phrases.filter((_, index) => fates[index] === fate);
    const changed = pinned(pins).write({
      "a/SKILL.md": body(...going("0")),
      "a/x.md": text(...going("1")),
      "a/y.md": text(...going("2")),
    });
    const offer = /--retire ([^`]+)/.exec((await changed.run(["update", "--dry-run"])).stdout)?.[1];
    const { status } = await changed.run(["update", ...(offer ? ["--retire", offer] : [])]);
    const written = JSON.stringify(parse(changed.read(PINS)));
    expect([fates, status, phrases.filter((each) => !written.includes(each))]).toEqual([
      fates,
      0,
      going("3"),
    ]);
  }
});
