import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it, onTestFinished } from "vitest";
import { Document } from "../../src/document/document.js";
import { lintPaths } from "../../src/index.js";
import { lintSkill, skill } from "../helpers.js";

const RULE = "Never push to main";
const conflict = (ours, theirs = "Other.") =>
  `<<<<<<< HEAD\n${ours}\n=======\n${theirs}\n>>>>>>> topic`;
const fenced = (text) => `\`\`\`\n${text}\n\`\`\``;
const failed = async (body, pins, files = {}) =>
  (await lintSkill(body, pins, files))
    .map(({ rule }) => rule)
    .filter((rule) => !/^(?:conflict-marker|unclosed-fence)$/.test(rule));
const slices = (list, text, path = "a.md") => {
  const document = new Document(path, text);
  return document[list].map((span) => document.slice(span));
};

describe("conflicts", () => {
  const diff3 = "<<<<<<< a\nx\n||||||| base\ny\n=======\nz\n>>>>>>> b";
  const across = conflict("a\n```\n\n```", "b");
  it.each([
    ["diff3", diff3, [diff3]],
    ["CRLF", diff3.replaceAll("\n", "\r\n"), [diff3]],
    ["in frontmatter", `---\n${diff3}\n---\n`, [diff3]],
    ["across a fence", fenced(across), [across]],
    ["after a lone marker", `${fenced("<<<<<<< x")}\n\n${diff3}`, [diff3]],
    ["a setext heading", "Heading\n=======\n", []],
    ["shown in a fence", fenced(diff3), []],
  ])("%s", (_, text, found) => expect(slices("conflicts", text)).toEqual(found));

  it("knows no fence in plain text", () => {
    expect(slices("conflicts", fenced(diff3), "a.txt")).toEqual([diff3]);
  });
});

it("finds closed example tags outside code and comments", () => {
  const example = "<Bad_Example id='1'>\n<example>a</example>\n</bad_example>";
  const text = `\`<example>\` <!-- <example> --> <example/>\n\n${example}\n\n</example> <examples>`;
  expect(slices("examples", text)).toEqual([example]);
});

describe.each([
  ["link-comment", `[//]: # (${RULE})`],
  ["link-comment", `[comment]: <> (${RULE})`],
  ["link-comment", `[_]: # "${RULE}"`],
  ["link-comment", `[${RULE}]: #`],
  ["link-comment", `Text.\n[//]: # (${RULE} (ever))`],
  ["link-title", `[a](https://example.com "${RULE}")`],
  ["link-title", `![a](https://example.com\n'${RULE}' )`],
  ["link-title", `[a]: https://example.com (${RULE})`],
  ["conflict", conflict(RULE)],
  ["conflict", conflict("Other.", RULE)],
])("%s: %j", (cause, body) => {
  it("meets no requirement, but is seen by a ban", async () => {
    expect(new Document("a.md", body).whyHidden(body.indexOf(RULE))).toBe(cause);
    const rules = await failed(`Start.\n\n${body}\n`, {
      required_phrases: [RULE, { pattern: "Never pu.h" }],
      required_conditions: [{ when: "main", never: "push" }],
      order: [["Start", RULE]],
      forbidden_phrases: [RULE],
    });
    expect(rules.toSorted()).toEqual([
      "forbidden-phrase",
      "order",
      "required-condition",
      "required-phrase",
      "required-phrase",
    ]);
  });
});

it("hides exactly a link's title", () => {
  const words = fc.stringMatching(/^[a-z][a-z ()']{0,12}$/);
  fc.assert(
    fc.property(words, words, (before, title) => {
      const text = `${before} [a "b"](c(d)) [e](f "${title}") (g)`;
      expect(slices("hidden", text)).toEqual([` "${title}"`]);
    }),
    { seed: 1 },
  );
});

it("counts a conflict neither for `raw` nor for a phrase that quotes a comment", async () => {
  const body = `Start.\n\n${conflict(`<!-- keep -->\n${RULE}`)}\n`;
  const raw = { phrase: RULE, raw: true };
  const pins = {
    required_phrases: ["<!-- keep -->", raw],
    order: [["Start", raw]],
    forbidden_phrases: [raw],
  };
  expect((await failed(body, pins)).toSorted()).toEqual([
    "forbidden-phrase",
    "order",
    "required-phrase",
    "required-phrase",
  ]);
});

it("does not count a conflict in the description", async () => {
  const main = `---\nname: a\n${conflict(`description: ${RULE}`, "description: Other")}\n---\nText.\n`;
  const pins = { required_phrases: [{ phrase: RULE, in: "description" }] };
  expect(await failed("", pins, { "SKILL.md": main })).toContain("required-phrase");
});

describe("the pins file", () => {
  it.each([false, true])("meets no pin, with raw: %s", async (raw) => {
    const pins = { required_phrases: [{ phrase: RULE, file: "invariants.yaml", raw }] };
    expect(await failed("Text.", pins)).toEqual(["required-phrase"]);
  });

  it.each(["a/invariants.yaml", "pins/a.yaml"])("meets none through a link to %s", async (path) => {
    const root = mkdtempSync(join(tmpdir(), "skillpin-"));
    onTestFinished(() => rmSync(root, { recursive: true }));
    for (const folder of ["a", "pins"]) mkdirSync(join(root, folder));
    writeFileSync(
      join(root, "skillpin.yaml"),
      path.startsWith("pins") ? "invariants_dir: pins\n" : "{}\n",
    );
    writeFileSync(join(root, "a/SKILL.md"), skill("Text."));
    writeFileSync(join(root, path), `required_phrases:\n  - { phrase: ${RULE}, file: "*.txt" }\n`);
    symlinkSync(join(root, path), join(root, "a/notes.txt"));
    const { findings } = await lintPaths([root]);
    expect(findings.map(({ rule }) => rule)).toEqual(["required-phrase"]);
  });
});

describe.each(["> # Sample", "<example>\n\n# Sample\n\n</example>"])(
  "the heading in %j",
  (sample) => {
    const body = `## Input\n\n${sample}\n\nUse jq, as in [this](#sample).\n`;
    it("ends no section, but has an anchor", async () => {
      expect(
        await failed(body, { forbidden_phrases: [{ phrase: "jq", section: "Input" }] }),
      ).toEqual(["forbidden-phrase"]);
    });
    it("opens no section", async () => {
      const [finding] = await lintSkill(body, { required_sections: ["Sample"] });
      expect(finding?.message).toContain("does not count");
    });
  },
);

describe("order", () => {
  const pins = { order: [["Back up", "Migrate"]] };
  it.each(["#", "SKILL.md#"])("skips links to %s", async (to) => {
    const contents = `- [Back up](${to}back-up)\n- [Migrate](${to}migrate)\n\n`;
    expect(await failed(`${contents}## Migrate\n\n## Back up\n`, pins)).toEqual(["order"]);
    expect(await failed(`[Migrate](${to}migrate)\n\n## Back up\n\n## Migrate\n`, pins)).toEqual([]);
  });
  it("counts a link to another page", async () => {
    expect(await failed("[Back up](https://example.com/#a). Migrate.", pins)).toEqual([]);
  });
});

describe("a shared block", () => {
  const block = (text) => `<!-- sig:start -->\n${text}\n<!-- sig:end -->`;
  const files = (source) => ({
    "../skillpin.yaml": "shared_blocks: { sig: sig.md }\n",
    "../sig.md": source,
  });
  const pins = { shared_blocks: ["sig"] };
  it.each([fenced, conflict])("is no copy when shown or in conflict", async (wrap) => {
    const findings = await lintSkill(wrap(block("Sign.")), pins, files(block("Sign.")));
    expect(findings.find(({ rule }) => rule === "shared-block")?.message).toContain(
      "does not count",
    );
  });
  it("does not drift in a fence", async () => {
    expect(await failed(fenced(block("Other.")), undefined, files(block("Sign.")))).toEqual([]);
  });
  it("may hold a fence, even one that shows its markers", async () => {
    const copy = block(fenced(block("Sign.")));
    expect(await failed(copy, pins, files(copy))).toEqual([]);
  });
  it("may have its source in a fence", async () => {
    expect(await failed(block("Sign."), pins, files(fenced(block("Sign."))))).toEqual([]);
  });
});
