import js from "@eslint/js";
import eslintPlugin from "eslint-plugin-eslint-plugin";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import tseslint from "typescript-eslint";
import guardlint from "./dist/plugin.js";

/** Imports run one way: each layer may use only those after it. */
const LAYERS = ["cli", "configs", "rules", "src"];

const importDirection = LAYERS.slice(1).map((layer, index) => {
  const above = LAYERS.slice(0, index + 1).join("|");
  const message = `Imports run one way: ${LAYERS.join(" → ")}.`;
  return {
    files: [`${layer}/**`],
    rules: {
      "no-restricted-imports": ["error", { patterns: [{ regex: `^(\\.\\./)+(${above})/`, message }] }],
      "no-restricted-syntax": [
        "error",
        { selector: `ImportExpression[source.value=/^(\\.\\.\\x2F)+(${above})\\x2F/]`, message },
      ],
    },
  };
});

export default defineConfig(
  globalIgnores(["dist", "docs/example", "test/cases"]),
  { languageOptions: { globals: globals.node }, extends: [js.configs.recommended] },
  {
    files: LAYERS.map((layer) => `${layer}/**/*.ts`),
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
  { files: ["rules/*.ts"], ignores: ["rules/index.ts"], extends: [eslintPlugin.configs.recommended] },
  importDirection,
  guardlint.configs.recommended,
);
