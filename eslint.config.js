import js from "@eslint/js";
import eslintPlugin from "eslint-plugin-eslint-plugin";
import { createNodeResolver, importX } from "eslint-plugin-import-x";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import tseslint from "typescript-eslint";
import guardlint from "./dist/plugin.js";

/** Each folder imports only those before it. */
const LAYERS = [
  "src/platform",
  "src/project",
  "src/analysis",
  "rules",
  "src/lint",
  "src/agents",
  "src/workflow",
  "src/hook",
  "src/setup",
  "configs",
  "cli",
];
const SOURCE = LAYERS.map((layer) => `${layer}/**/*.ts`);

const message = "See the layers in docs/architecture.md.";
const zones = [
  ...LAYERS.slice(0, -1).map((target, index) => ({ target, from: LAYERS.slice(index + 1), message })),
  { target: "src", from: "rules", message },
];

export default defineConfig(
  globalIgnores(["dist", "docs/example", "test/cases"]),
  { languageOptions: { globals: globals.node }, extends: [js.configs.recommended] },
  {
    files: SOURCE,
    extends: [tseslint.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      // Node types are compared as strings, which keeps the enum's package off the load path.
      "@typescript-eslint/no-unsafe-enum-comparison": "off",
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
    },
  },
  {
    // ts-morph builds its node classes from mixins, which this rule does not recognise as subclasses.
    files: ["src/project/typescript/**"],
    rules: { "@typescript-eslint/no-unsafe-class-instance-assignment": "off" },
  },
  { files: ["test/**/*.ts"], extends: [tseslint.configs.recommended] },
  { files: ["rules/*.ts"], ignores: ["rules/{index,team}.ts"], extends: [eslintPlugin.configs.recommended] },
  {
    files: SOURCE,
    plugins: { "import-x": importX },
    settings: { "import-x/extensions": [".ts"], "import-x/resolver-next": [createNodeResolver()] },
    rules: {
      "import-x/no-cycle": ["error", { ignoreExternal: true }],
      "import-x/no-duplicates": "error",
      "import-x/no-restricted-paths": ["error", { basePath: import.meta.dirname, zones }],
    },
  },
  guardlint.configs.recommended,
);
