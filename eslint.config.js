import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import tseslint from "typescript-eslint";

/** Imports run one way. Each folder lists the folders that it must not import from. */
function layer(files, folders, paths = []) {
  const patterns = [
    {
      regex: `^(\\.\\./)+(src/)?(${folders.join("|")})/`,
      message: "Imports run one way: see the order in eslint.config.js.",
    },
    ...paths,
  ];
  return { files, rules: { "no-restricted-imports": ["error", { patterns }] } };
}
const NO_DISK = { regex: "^node:(fs|child_process)", message: "Go through the Files interface." };
const OUTER = ["commands", "lsp"];

export default defineConfig(
  { ignores: ["dist", "**/node_modules", "editors/vscode/dist"] },
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    languageOptions: {
      globals: {
        process: "readonly",
        console: "readonly",
        Buffer: "readonly",
        URL: "readonly",
        setTimeout: "readonly",
        performance: "readonly",
      },
    },
    rules: { "no-control-regex": "off" },
  },
  {
    files: ["src/**/*.ts", "rules/**/*.ts", "scripts/**/*.ts"],
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
    },
  },
  {
    files: ["**/*.cjs"],
    languageOptions: {
      sourceType: "commonjs",
      globals: { __dirname: "readonly", __filename: "readonly" },
    },
    rules: { "@typescript-eslint/no-require-imports": "off" },
  },
  layer(
    ["src/document/**"],
    [...OUTER, "report", "rules", "engine", "files", "invariants", "recipes"],
    [NO_DISK],
  ),
  layer(
    ["src/recipes/**"],
    [...OUTER, "report", "rules", "engine", "files", "invariants"],
    [NO_DISK],
  ),
  layer(["src/invariants/**"], [...OUTER, "report", "rules", "engine", "files"], [NO_DISK]),
  layer(
    ["src/files/**"],
    [...OUTER, "report", "rules", "engine", "invariants", "recipes", "document"],
  ),
  layer(
    ["src/engine/**", "src/frontmatter/**", "src/references/**", "src/review/**", "src/upkeep/**"],
    [...OUTER, "report", "rules"],
    [NO_DISK],
  ),
  layer(["src/report/**"], [...OUTER, "rules", "files", "invariants"], [NO_DISK]),
  {
    ...layer(
      ["rules/*.ts"],
      [...OUTER, "report"],
      [NO_DISK, { regex: "^\\./[^/]+$", message: "A rule never imports another." }],
    ),
    ignores: ["rules/index.ts"],
  },
);
