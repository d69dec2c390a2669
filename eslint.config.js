import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import tseslint from "typescript-eslint";

/** Imports run one way. Each folder of src/ lists the folders that it may import. */
const TEXT = ["text", "files", "config", "document", "prose", "passages"];
const PROJECT = [...TEXT, "compare", "pins", "project"];
const CORE = [...PROJECT, "follow", "budget", "approvals", "engine"];
const MAY_IMPORT = {
  text: [],
  files: ["text"],
  config: ["text"],
  document: ["text"],
  prose: ["text", "document"],
  passages: ["text", "document", "prose"],
  compare: ["text", "document", "prose", "passages"],
  recipes: ["text", "document", "prose", "passages"],
  pins: ["text", "config", "document", "prose", "passages", "compare", "recipes"],
  project: [...TEXT, "pins"],
  follow: PROJECT,
  budget: PROJECT,
  approvals: PROJECT,
  engine: [...PROJECT, "follow", "budget", "approvals"],
  change: CORE,
  upkeep: [...CORE, "change", "recipes"],
  node: ["text", "files", "document", "project", "engine"],
  // `evaluate` and `translate` are its own folders, which its languages share.
  import: [...CORE, "node", "upkeep", "rules", "evaluate", "translate"],
  report: ["text", "compare", "budget", "engine", "change", "import"],
  lsp: [...CORE, "node", "upkeep", "report", "rules"],
  // `update` is its own folder, whose edits `accept` shares.
  commands: [...CORE, "node", "change", "upkeep", "import", "report", "lsp", "rules", "update"],
};

/** What any rule may import from src/: the contract, helpers for text and paths, the hosts' limits, and plugins. */
const RULES_MAY_IMPORT = [
  "engine/rule",
  "text/",
  "passages/",
  "files/files",
  "project/hosts",
  "project/plugins",
  "project/manifests",
];
/** These use only what any rule is given, built in or not. */
const PLAIN_RULES = ["hidden-character", "load-time-command"];
/** A rule that reports on a feature of the core may import that feature. */
const RULE_MAY_ALSO_IMPORT = {
  "boundary-past-cut": ["pins/kinds/section"],
  "broken-reference": [
    "document/document",
    "prose/masked",
    "pins/kinds/read",
    "project/discovery",
    "recipes/paths",
  ],
  "broken-script": ["recipes/paths", "project/fixtures", "project/reading"],
  manifest: ["project/discovery", "project/reading"],
  "byte-budget": ["budget/size"],
  "duplicate-name": ["project/namesakes"],
  "enforced-by": ["pins/groups"],
  frontmatter: ["document/metadata"],
  "identical-files": ["project/config", "project/copies", "project/path-globs"],
  policy: ["engine/fingerprint", "pins/groups", "pins/schema"],
  "removed-guard": ["change/", "compare/", "follow/comparison", "prose/", "project/skill"],
  "shared-block": ["compare/word-diff", "pins/kinds/shared-block", "project/shared-blocks"],
  "skill-location": ["project/layout"],
  "stale-exception": [
    "budget/size",
    "engine/missing-documents",
    "pins/scope",
    "project/discovery",
    "project/overrides",
    "project/path-globs",
    "project/subject",
  ],
  "suspicious-pin": ["config/scalars", "pins/kinds/index"],
  "token-budget": ["budget/size", "project/discovery", "project/subject"],
  "tool-recipe": ["pins/kinds/validation-prose", "pins/scope", "recipes/index"],
  "unknown-call": ["change/change", "project/reading"],
  "unreachable-reference": ["project/plugin-mentions"],
  "unused-suppression": ["engine/suppression"],
  "weakened-invariant": ["change/"],
};

/** The rest of src/ is the core, which must run in a browser. */
const MAY_USE_NODE = ["node", "commands", "lsp", "import"];
const NO_NODE = { regex: "^node:", message: "The core uses no Node module: see src/node." };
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
  const patterns = [onlyFrom("(\\.\\./)+", [folder, ...allowed])];
  if (!MAY_USE_NODE.includes(folder)) patterns.push(NO_NODE);
  if (folder === "import") patterns.push(NO_DISK);
  return restrict([`src/${folder}/**`], patterns);
});

/** @param modules Paths from src/. One that ends in a slash stands for a whole folder. */
function ruleLayers(name, modules) {
  const allowed = modules.map((path) => (path.endsWith("/") ? path : `${path}\\.js`));
  const patterns = (sibling) => [
    {
      regex: `^(\\.\\./)+src/(?!${allowed.join("|")})`,
      message: "Ask the file, the skill or the context: see RULES_MAY_IMPORT in eslint.config.js.",
    },
    { regex: sibling, message: "A rule never imports another." },
    NO_NODE,
  ];
  return [
    { ...restrict([`rules/${name}.ts`], patterns("^\\./")), ignores: ["rules/index.ts"] },
    restrict([`rules/${name}/*.ts`], patterns("^\\.\\./(?!\\.\\./)")),
  ];
}

const TOP_LEVEL = ":matches(Program, Program > ExportNamedDeclaration) > VariableDeclaration";
const CACHE = "NewExpression[callee.name=/^(Weak)?(Map|Set)$/][arguments.length=0]";
const NO_STATE = "A cache belongs to the object that it is about: see src/text/memo.ts.";

const pureCore = {
  files: ["src/**/*.ts", "rules/**/*.ts"],
  ignores: [...MAY_USE_NODE.map((folder) => `src/${folder}/**`), "src/cli.ts", "src/index.ts"],
  rules: {
    "no-restricted-globals": ["error", "Buffer", "process", "require"],
    "no-restricted-syntax": [
      "error",
      { selector: `${TOP_LEVEL}[kind!="const"]`, message: NO_STATE },
      // One that is given its entries is a constant table.
      { selector: `${TOP_LEVEL} > VariableDeclarator > ${CACHE}`, message: NO_STATE },
    ],
  },
};

export default defineConfig(
  { ignores: ["dist", "coverage", "**/node_modules", "editors/vscode/dist", "playground/dist"] },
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
    files: ["src/**/*.ts", "rules/**/*.ts", "scripts/**/*.ts", "playground/*.ts"],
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
  ruleLayers("*", RULES_MAY_IMPORT),
  PLAIN_RULES.map((name) => ruleLayers(name, ["engine/contract"])),
  Object.entries(RULE_MAY_ALSO_IMPORT).map(([name, more]) =>
    ruleLayers(name, [...RULES_MAY_IMPORT, ...more]),
  ),
  pureCore,
);
