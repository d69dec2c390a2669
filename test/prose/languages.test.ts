import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { hasGuardWord, isBanTitle, isForeignGuard } from "../../src/prose/guards.js";
import english from "../../src/prose/languages/en.json" with { type: "json" };
import { hasForeignGuardWord } from "../../src/prose/languages/patterns.js";
import { splitSentences } from "../../src/prose/splitting.js";

const LANGUAGES = {
  zh: {
    guards: ["禁止强制推送。", "請勿刪除標籤。", "不要 force push。", "提交前必须运行测试。"],
    others: ["我们不得不重写它。", "优先使用不可变数据。", "问用户要不要继续。"],
    bans: ["禁止事项", "不應該做："],
  },
  ja: {
    guards: ["タグを削除しないでください。", "必ずテストを実行します。", "秘密をコミットしない"],
    others: ["設定は不要です。", "非常に速いです。", "ファイルが存在しない", "必ずしも速くない。"],
    bans: ["してはいけないこと", "禁止事項"],
  },
  ko: {
    guards: ["태그를 삭제하지 마세요.", "테스트를 실행해야 합니다.", "강제 푸시 금지"],
    others: ["절대 경로를 출력합니다.", "파일이 존재하지 않습니다."],
    bans: ["하지 말아야 할 것"],
  },
  de: {
    guards: ["Lösche niemals ein Tag.", "Verwende keine Tabs.", "Der Test muss laufen."],
    others: ["Die Datei ist nicht da.", "Das ist nicht immer so.", "Du musst nicht warten."],
    bans: ["Was du nicht tun darfst", "Verbotene Aktionen"],
  },
  es: {
    guards: ["No borres etiquetas.", "El nombre debe ser corto.", "No tocar la rama."],
    others: ["El archivo no existe.", "Funciona siempre que haya red."],
    bans: ["Qué no hacer"],
  },
  fr: {
    guards: ["Ne supprimez pas les tags.", "N’utilise pas sudo.", "Le test doit passer."],
    others: ["Le fichier n'existe pas.", "Ce n'est pas toujours vrai."],
    bans: ["À ne pas faire"],
  },
  pt: {
    guards: ["Não apague tags.", "SEMPRE valide a entrada.", "Nunca rode isso."],
    others: ["O arquivo não existe.", "Não requer rede."],
    bans: ["O que não fazer"],
  },
  ru: {
    guards: ["Не удаляйте теги.", "Тесты должны проходить.", "НИКОГДА не пушь в main."],
    others: ["Файл не найден.", "Это не всегда так."],
    bans: ["Чего не делать"],
  },
};

describe.each(Object.entries(LANGUAGES))("%s", (_code, { guards, others, bans }) => {
  it.each(guards)("finds a guard in %s", (text) => expect(hasGuardWord(text)).toBe(true));
  it.each(others)("finds none in %s", (text) => expect(hasGuardWord(text)).toBe(false));
  it.each(bans)("takes %s for a ban", (title) => expect(isBanTitle(title)).toBe(true));
});

describe("English text", () => {
  it.each([
    "Enter NIE number",
    "Immer (MIT)",
    "No user input",
    "No uses found",
    "No silver bullet: see Smith et al. for DOIs",
    "Run doit first.",
    "SEMPRE parser",
    "Tabs are verboten in this café.",
    'Triggers: "不要问我"',
    "Use the 禁止 label.",
  ])("has no guard in %s", (text) => expect(hasGuardWord(text)).toBe(false));

  it("is no guard by a word that it borrows", () => {
    const borrowed = fc.constantFrom("nie", "muss", "debe", "no", "sempre", "doit", "nunca");
    const words = fc.array(fc.oneof(borrowed, fc.constantFrom("run", "file", "tests")));
    fc.assert(
      fc.property(words, fc.constantFrom(...english.commonWords), words, (start, common, end) => {
        expect(hasForeignGuardWord([...start, common, ...end].join(" "))).toBe(false);
      }),
      { seed: 1 },
    );
  });
});

it("tells a title that is a ban", () => {
  const bans = ["What NOT to do", "3. Forbidden actions (all modes)", "❌ Don’t", "Don'ts:"];
  const others = [
    "Do",
    "Do's and Don'ts",
    "What the SDK does not do",
    "Avoid retries with a cache",
  ];
  expect([...bans, ...others].filter(isBanTitle)).toEqual(bans);
});

it("takes an item under a lead-in that is a guard for one", () => {
  const sentence = (text: string) => ({ text, prose: text, first: true, block: {} });
  expect(isForeignGuard({ ...sentence("删除标签"), leadIn: sentence("切勿：") })).toBe(true);
  expect(isForeignGuard({ ...sentence("删除标签"), leadIn: sentence("步骤：") })).toBe(false);
  expect(isForeignGuard(sentence("NEVER 删除标签，切勿推送"))).toBe(false);
});

it.each([
  [["先阅读说明。", "他说“好。”", "禁止推送。"]],
  [["Nutze nie ein Alias, z. B. ll oder ggf. la.", "Lies die Hilfe."]],
  [["Не трогай теги, т. е. релизы.", "Читай дальше."]],
  [["Dites « Stop. »", "Ne continuez pas."]],
  [["Go to plan d.", "Then wait."]],
])("splits %j", (sentences) => {
  const text = sentences.join(" ");
  expect(splitSentences(text).map(({ start, end }) => text.slice(start, end))).toEqual(sentences);
});
