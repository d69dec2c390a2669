import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import tseslint from "typescript-eslint";

/** Imports run one way. Each folder of src/ lists the folders that it may import. */
const TEXT = ["text", "files", "config", "document", "prose"];
const CORE = [...TEXT, "pins", "project", "budget", "engine"];
const MAY_IMPORT = {
  text: [],
  files: [],
  config: ["text"],
  document: ["text"],
  prose: ["text", "document"],
  recipes: ["text", "document", "prose"],
  pins: ["text", "config", "document", "prose", "recipes"],
  project: [...TEXT, "pins"],
  budget: [...TEXT, "pins", "project"],
  engine: [...TEXT, "pins", "project", "budget"],
  change: CORE,
  upkeep: [...CORE, "change"],
  // `evaluate` and `translate` are its own folders, which its languages share.
  import: [...CORE, "upkeep", "rules", "evaluate", "translate"],
  report: ["text", "budget", "engine", "change", "import"],
  lsp: [...CORE, "upkeep", "report", "rules"],
  commands: [...CORE, "change", "upkeep", "import", "report", "lsp", "rules"],
};
const RULES_MAY_IMPORT = [...CORE, "recipes", "change"];
const MAY_USE_DISK = ["files", "commands", "lsp"];
const NO_DISK = { regex: "^node:(fs|child_process)", message: "Go through the Files interface." };

const restrict = (files, patterns) => ({
  files,
  rules: { "no-restricted-imports": ["error", { patterns }] },
});

/** Refuses an import from under `prefix` unless it goes on with one of `folders`. */
const onlyFrom = (prefix, folders) => ({
  regex: `^${prefix}(?!\\.\\./|(${folders.join("|")})/)[^/]+/`,
  message: "Imports run one way: see MAY_IMPORT in eslint.config.js.",
});

const layers = Object.entries(MAY_IMPORT).map(([folder, allowed]) => {
  const disk = MAY_USE_DISK.includes(folder) ? [] : [NO_DISK];
  const patterns = [onlyFrom("(\\.\\./)+", [folder, ...allowed]), ...disk];
  return restrict([`src/${folder}/**`], patterns);
});

/** @param sibling How an import of another rule starts. */
const ruleLayer = (files, sibling) => ({
  ...restrict(files, [
    onlyFrom("(\\.\\./)+src/", RULES_MAY_IMPORT),
    NO_DISK,
    { regex: sibling, message: "A rule never imports another." },
  ]),
  ignores: ["rules/index.ts"],
});

export default defineConfig(
  { ignores: ["dist", "coverage", "**/node_modules", "editors/vscode/dist"] },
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
  ...layers,
  ruleLayer(["rules/*.ts"], "^\\./"),
  ruleLayer(["rules/*/*.ts"], "^\\.\\./(?!\\.\\./)"),
);
