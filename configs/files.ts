import type { FileKind } from "../rules/support/create-rule.ts";

export const TYPESCRIPT_FILES = ["**/*.{ts,tsx,mts,cts}"];
export const JAVASCRIPT_FILES = ["**/*.{js,jsx,mjs,cjs}"];

const LOCALE_FOLDERS =
  "{locale,locales,i18n,l10n,lang,langs,languages,translation,translations,messages,dictionaries}";

export const FILES: Record<FileKind, string[]> = {
  code: [...TYPESCRIPT_FILES, ...JAVASCRIPT_FILES],
  locale: [`**/${LOCALE_FOLDERS}/**/*.json`],
  // Drizzle's `out` folder can have any name, so the rule itself tells a migration from other SQL.
  migration: ["**/meta/_journal.json", "**/*.sql"],
  css: ["**/*.{css,scss,less}"],
};
