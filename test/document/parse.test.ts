import { readdirSync, readFileSync } from "node:fs";
import { tests } from "commonmark-spec";
import fc from "fast-check";
import { afterEach, describe, expect, test, vi } from "vitest";
import { Document } from "../../src/document/document.js";
import { NODE } from "../../src/node/runtime.js";
import { project } from "../command.js";
import { skill } from "../helpers.js";

function model(text, parser) {
  vi.stubEnv("SKILLPIN_PARSER", parser);
  const { outline, sections, sentences, hidden } = new Document("a.md", text, { runtime: NODE });
  return { text, outline, sections, sentences, hidden };
}
const expectSame = (text) => expect(model(text, "native")).toEqual(model(text, "remark"));

afterEach(() => vi.unstubAllEnvs());

describe.skipIf(!NODE.parseNatively("Go. ".repeat(1000)))(
  "both parsers give one document model",
  () => {
    test("on the CommonMark examples, nearly all of which the native one parses itself", () => {
      const examples = tests.map(({ markdown }) => markdown.replaceAll("→", "\t"));
      examples.forEach(expectSame);
      vi.stubEnv("SKILLPIN_PARSER", "native");
      expect(examples.filter((text) => NODE.parseNatively(text)).length).toBeGreaterThan(600);
    });

    test.each([
      "| a | **b** |\n|:-|-:|\n| `c \\| d` | [e](f.md) |\n| only |\n",
      "|a|https://x.example|\n|-|-|\n|b|www.x.example.|\n",
      "- [ ] one\n- [x] *two*\n  - [ ] three\n",
      "~~gone~~ ~one~ ~~a **b**~~ and ~5 to ~10",
      "See https://x.example/_a_, <b@x.example> and **www.x.example**.",
      "Note[^1].\n\n[^1]: text\n",
      "**🌱 go** a**🌱**b _種_ 🌱 `🌱` [🌱](🌱.md)\n\n## 🌱 Head\n",
      "<rules>\n    Never **go**.\n</rules>\n\n> - a\n> b\n",
      "    code\n2. item\n",
      "## Head\n    code\n    more\n \n2. item\n",
      "    code\n1. - \n",
      "1. Test:\n```sh\nnpm test\n```\n    All must pass.\n2. Never push.\n",
      "Text\n\n---\n    code\n2. item\n",
      "<!-- a\nb -->\n    code\n2. item\n",
      "- [r]: x\n    text\n",
    ])("on %j, with LF and CRLF", (text) =>
      [text, text.replaceAll("\n", "\r\n")].forEach(expectSame),
    );

    test("since remark gets the nesting that would overrun the native parser's stack", () => {
      expect(NODE.parseNatively(`${"*".repeat(400_000)}a${"*".repeat(400_000)}`)).toBeUndefined();
    });

    test("on this project's own markdown", () => {
      const pages = ["docs", "skills-fixtures"].flatMap((folder) =>
        readdirSync(folder, { recursive: true }).map((name) => `${folder}/${name}`),
      );
      for (const page of pages.filter((name) => name.endsWith(".md")))
        expectSame(readFileSync(page, "utf8"));
    });

    test("on generated runs of whole lines", () => {
      const prose = [
        "",
        "",
        "Text.",
        "## Head",
        "---",
        "| a | b |\n|-|-|",
        "<!-- c -->",
        "</x>",
        "[r]: x",
        "```\nx\n```",
      ];
      const nested = [
        "- item",
        "1. one",
        "2. two",
        "> quote",
        "> 2. two",
        ">     code",
        "    code",
        "\tcode",
        "      code",
      ];
      const lines = fc.array(fc.constantFrom(...prose, ...nested), { minLength: 2, maxLength: 7 });
      fc.assert(
        fc.property(lines, (each) => void expectSame(`${each.join("\n")}\n`)),
        { seed: 5, numRuns: 1500 },
      );
    });

    test("on generated input", () => {
      const blocks = [
        "\n",
        "\r\n",
        "\n\n",
        "\n- ",
        "\n1. ",
        "\n> ",
        "\n## ",
        "\n    ",
        "\n```\n",
        "\n\n| a | b |\n|-|-|\n",
        "\n- [ ] ",
        "\n---\n",
        "\n\n[r]: x\n",
      ];
      const inline = [
        " ",
        "a",
        "word. ",
        "🌱",
        "é",
        "*",
        "**",
        " _",
        "_ ",
        "`",
        "~~",
        "[",
        "](a.md)",
        "[r]",
        "|",
        "\\",
        "<x>",
        "</x>",
        "<!--",
        "-->",
        " https://a.example/b ",
      ];
      const text = fc
        .array(fc.constantFrom(...blocks, ...inline), { maxLength: 16, size: "max" })
        .map((parts) => parts.join(""));
      fc.assert(
        fc.property(text, (each) => void expectSame(each)),
        { seed: 9, numRuns: 1500 },
      );
    });
  },
);

test("a parser that does not exist stops the run", async () => {
  vi.stubEnv("SKILLPIN_PARSER", "quick");
  expect(await project({ "a/SKILL.md": skill("Go.") }).run()).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("remark or native"),
  });
});
