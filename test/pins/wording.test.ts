import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Document } from "../../src/document/document.js";
import { passagesOf } from "../../src/passages/passages.js";
import { lintSkill } from "../helpers.js";

const SEEDED = { seed: 20, numRuns: 60 };
const holds = async (body: string, pins: object) => (await lintSkill(body, pins)).length === 0;
const keysOf = (text: string) => passagesOf(new Document("a.md", text)).map(({ key }) => key);

describe("layout in a sentence", () => {
  test.each<[string, string, boolean]>([
    ["Never push.", "NEVER push.", true],
    ["You must not push.", "You MUST NOT push.", true],
    ["Do not run `a`.", "DON’T run `a`.", true],
    ["Don't push.", "Do NOT push.", true],
    ["If it fails, stop.", "If it fails, STOP.", true],
    ["Step 2: Never push.", "**Step 12:** Never push.", true],
    ["Phase 1 — never push.", "Phase 2 - never push.", false],
    ["Lösche niemals ein Tag.", "Lösche NIEMALS ein Tag.", true],
    ["Nunca borres una etiqueta.", "NUNCA borres una etiqueta.", true],
    ["Никогда не удаляй тег.", "НИКОГДА не удаляй тег.", true],
    ["Nunca borres la rama main.", "Nunca borres la rama MAIN.", false],
    ["Never push to main.", "Never push to MAIN.", false],
    ["Set `never`.", "Set `NEVER`.", false],
    ["Say `do not`.", "Say `don't`.", false],
    ["Open NEVER.md now.", "Open never.md now.", false],
    ["`Step 2:` is the prefix.", "`Step 3:` is the prefix.", false],
    ["Never skip step 2.", "Never skip step 3.", false],
    ["Step 2 must pass.", "Step 3 must pass.", false],
    ["Step 1: Retry 3 times.", "Step 1: Retry 4 times.", false],
    ["2.5 GB is the limit.", "3.5 GB is the limit.", false],
    ["0: never retry.", "1: never retry.", false],
  ])("%j is %j, to a pin and to a comparison: %s", async (sentence, now, same) => {
    expect(await holds(now, { required_phrases: [{ sentence }] })).toBe(same);
    expect(String(keysOf(sentence)) === String(keysOf(now))).toBe(same);
  });

  test.each<[string, boolean]>([
    ["#", true],
    ["Step", true],
    ["No.", true],
    ["Retries", false],
    ["%", false],
  ])("a number under the header %j is layout: %s", (header, same) => {
    const keys = (row: string) => String(keysOf(`| ${header} | Step |\n|---|---|\n${row}`));
    expect(keys("| 1 | 5 |") === keys("| 2 | 5 |")).toBe(same);
    expect(keys("| 1 | 5 |")).not.toBe(keys("| 1 | 6 |"));
  });

  test("only the amount tells two wordings of a step apart", () => {
    const guard = fc.constantFrom("Do not", "DO NOT", "Do NOT", "Don't", "DON’T");
    const wording = fc.tuple(fc.nat(99), guard, fc.nat(2));
    const keys = ([step, word, amount]: [number, string, number]) =>
      String(keysOf(`**Step ${step}:** ${word} wait ${amount} days.`));
    fc.assert(
      fc.property(wording, wording, (a, b) => (keys(a) === keys(b)) === (a[2] === b[2])),
      SEEDED,
    );
  });
});

describe("numbers in a phrase", () => {
  test.each<[string, string, boolean]>([
    ["at most 3", "Try at most 3.", true],
    ["at most 3", "Try at most **3**, then stop.", true],
    ["at most 3", "Wait at most 3s.", true],
    ["at most 3", "Try at most 30, or at most 3.", true],
    ["at most 3", "Try at most **3**0.", false],
    ["at most 3", "Try at most 3.5.", false],
    ["at most 3.", "Try at most 3.5.", false],
    ["at most 3", "Try at most 3,000.", false],
    ["3 only", "Use v1.3 only.", false],
    ["5 s", "Wait .5 s.", false],
    ["sleep 3", "```sh\nsleep 30\n```", false],
  ])("%j is in %j: %s", async (phrase, body, found) => {
    expect(await holds(body, { required_phrases: [phrase] })).toBe(found);
  });

  test("a requirement needs the whole number, and a ban does not", async () => {
    const number = fc.constantFrom("3", "30", "13", "3.5", "1.3", "3,000");
    await fc.assert(
      fc.asyncProperty(number, number, async (phrase, now) => {
        const body = `Wait ${now} days.`;
        expect(await holds(body, { required_phrases: [phrase] })).toBe(phrase === now);
        expect(await holds(body, { forbidden_phrases: [phrase] })).toBe(!now.includes(phrase));
      }),
      SEEDED,
    );
  });

  test("the description has whole numbers too", async () => {
    const files = { "SKILL.md": "---\nname: a\ndescription: Sorts 30 seeds.\n---\nGo.\n" };
    const lint = (phrase: string) =>
      lintSkill("", { required_phrases: [{ phrase, in: "description" }] }, files);
    expect([(await lint("Sorts 3")).length, (await lint("Sorts 30")).length]).toEqual([1, 0]);
  });
});

describe("conditions and reads", () => {
  const THEN = { when: "stale", then: "reject" };
  const NEVER = { when: "locked", never: "delete" };

  test.each<[string, object]>([
    ["Reject a branch that may be stale.", THEN],
    ["Branches that may be stale are rejected.", THEN],
    ["If you can tell that it is stale, reject it.", THEN],
    ["A stale branch can break the build, so reject it.", THEN],
    ["Stale branches can do harm and must be rejected.", THEN],
    ["Consider the branch stale and reject it.", THEN],
    ["You may only reject a stale branch.", THEN],
    ["You may:\n\n- Wait. Reject a stale branch.", THEN],
    ["Reject a stale branch:\n\n```sh\nclose\n```", THEN],
    ["If it is not stale, reject it.", { ...THEN, when: "not stale" }],
    ["You may reject a stale branch.", { ...THEN, then: "may reject" }],
    ["## Deprecated\n\nReject a stale branch.", { ...THEN, section: "Deprecated" }],
    ["You may not delete a locked file.", NEVER],
    ["You can't delete a locked file.", NEVER],
    ["You can never delete a locked file.", NEVER],
    ["No one may delete a locked file.", NEVER],
    ["You can read a locked file, but do not delete it.", NEVER],
  ])("%j meets %j", async (body, pin) => {
    expect(await lintSkill(body, { required_conditions: [pin] })).toEqual([]);
  });

  test.each<[string, object, string]>([
    ["A stale branch can be rejected.", THEN, '"can" leaves'],
    ["If it is stale you may reject it.", THEN, '"may" leaves'],
    ["You may, if it is stale, reject it.", THEN, '"may" leaves'],
    ["You may log, close, or reject a stale branch.", THEN, '"may" leaves'],
    ["Consider not deleting a locked file.", NEVER, '"Consider not" leaves'],
    ["If it is **not** stale, reject it.", THEN, 'follows "not"'],
    ["If it isn’t stale:\n\n- Reject it.", THEN, `follows "isn't"`],
  ])("%j does not meet %j", async (body, pin, why) => {
    const [finding] = await lintSkill(body, { required_conditions: [pin] });
    expect(finding?.message).toContain(why);
  });

  test.each<[string, string]>([
    ["<example>\nVERB it.\n</example>", "example tag"],
    ["## Deprecated\n\nVERB it.", '"Deprecated"'],
    ["Should we VERB it?", "question"],
    ["- VERB it.\n  - Unless it is late.", "exception"],
    ["You can VERB it.", '"can"'],
    ["Optionally, VERB it.", '"Optionally"'],
    ["Consider VERBing it.", '"Consider"'],
    ["You may:\n\n- VERB it.", '"may"'],
  ])("%j meets neither, and the finding says why", async (form, why) => {
    const body = form.replace("VERB", "read").replace(/ it(?=[.?])/, " `x.md` when stale");
    const pins = {
      required_conditions: [{ when: "stale", then: "read" }],
      required_reads: ["x.md"],
    };
    const findings = await lintSkill(body, pins, { "x.md": "Hi.\n" });
    expect(findings.map(({ message }) => message.includes(why))).toEqual([true, true]);
  });
});
