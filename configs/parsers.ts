import type { Linter } from "eslint";
import manifest from "../package.json" with { type: "json" };
import { noteSyntaxTree } from "../src/project/data-file.ts";
import { lazy, loadPackage } from "../src/platform/lazy.ts";
import { i18nJsonScripts } from "./i18n-json.ts";

type TypeScriptParser = typeof import("@typescript-eslint/parser");

const getTypeScriptParser = lazy(() => loadPackage("@typescript-eslint/parser") as TypeScriptParser);

const getEmptyProgram = lazy(() =>
  (loadPackage("typescript") as typeof import("typescript")).createProgram([], {
    strict: true,
    noLib: true,
    types: [],
  }),
);

/** typescript-eslint's parser, loaded with the first TypeScript file. Its rules know it by this name. */
export const typescriptParser = {
  meta: { name: "typescript-eslint/parser", version: manifest.version },
  parseForESLint: (...args: Parameters<TypeScriptParser["parseForESLint"]>) =>
    getTypeScriptParser().parseForESLint(...args),
} as unknown as Linter.Parser;

/**
 * Presents JSON, SQL or CSS as an empty script. Most configs apply JavaScript rules, often typed ones, to every
 * file: those crash on another language's tree or without type services, and find nothing to do here.
 */
export const dataParser = {
  meta: { name: "guardlint/data", version: manifest.version },
  parseForESLint(text: string, { filePath }: { filePath: string }) {
    noteSyntaxTree(filePath, "Program");
    const script = i18nJsonScripts.get(filePath) === text ? text : "";
    const { services, ...empty } = getTypeScriptParser().parseForESLint(script, { filePath: "data.ts" });
    Object.defineProperty(services, "program", { get: getEmptyProgram });
    return { ...empty, services };
  },
} as unknown as Linter.Parser;
