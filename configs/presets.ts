import type { ESLint, Linter } from "eslint";
import manifest from "../package.json" with { type: "json" };
import { rules } from "../rules/index.ts";
import type { FileKind } from "../rules/support/create-rule.ts";
import { RULES_FOLDER } from "../src/analysis/team-rules/rule.ts";
import { createDataProcessor, dataParser } from "../src/project/data-file.ts";
import { OPENCODE_PLUGIN } from "../src/project/paths/opencode.ts";
import { getParser } from "../src/project/typescript/load.ts";
import { cacheKey } from "./cache-key.ts";
import { FILES, JAVASCRIPT_FILES, TYPESCRIPT_FILES } from "./files.ts";

/** typescript-eslint's parser, loaded with the first TypeScript file. Its rules know it by this name. */
const typescriptParser = {
  meta: { name: "typescript-eslint/parser", version: manifest.version },
  parseForESLint: (text: string, options: Record<string, unknown>) =>
    getParser().parseForESLint(text, options),
} as unknown as Linter.Parser;

const dataProcessor = createDataProcessor(Object.keys(rules));

/** Builds a preset from what each rule says of itself. */
export function createPreset(plugin: ESLint.Plugin, preset: "recommended" | "strict"): Linter.Config[] {
  const dataKinds: FileKind[] =
    preset === "strict" ? ["locale", "migration", "css"] : ["locale", "migration"];

  const getRules = (kind: FileKind): Linter.RulesRecord =>
    Object.fromEntries(
      Object.entries(rules)
        .filter(([, { meta }]) => meta.docs.recommended && meta.docs.files.includes(kind))
        .map(([name, { meta }]) => {
          const options = preset === "strict" ? meta.docs.strictOptions : undefined;
          return [`guardlint/${name}`, options ? ["error", options] : "error"];
        }),
    );

  return [
    {
      name: `guardlint/${preset}/plugin`,
      plugins: { guardlint: plugin },
      settings: { guardlint: { cacheKey } },
    },
    {
      name: `guardlint/${preset}/typescript`,
      files: TYPESCRIPT_FILES,
      languageOptions: { parser: typescriptParser },
    },
    {
      name: `guardlint/${preset}/javascript`,
      files: JAVASCRIPT_FILES,
      languageOptions: { parserOptions: { ecmaFeatures: { jsx: true } } },
    },
    { name: `guardlint/${preset}/code`, files: FILES.code, rules: getRules("code") },
    ...dataKinds.map((kind) => ({
      name: `guardlint/${preset}/${kind}`,
      files: FILES[kind],
      languageOptions: { parser: dataParser },
      processor: dataProcessor,
      rules: getRules(kind),
    })),
    // No project's rules or tsconfig.json were written with the first in mind, and the examples in rules break rules.
    { name: `guardlint/${preset}/own-files`, ignores: [OPENCODE_PLUGIN, `**/${RULES_FOLDER}/`] },
  ];
}
