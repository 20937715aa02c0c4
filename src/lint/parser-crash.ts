import type { Linter } from "eslint";

/** A syntax error has a place. Espree gives one to its stack overflow too, and tells that apart only in words. */
export function isParserCrash({ fatal, line, message }: Linter.LintMessage): boolean {
  return fatal === true && (!line || message.includes("Not enough stack space"));
}

export function describeParserCrash(name: string): string {
  return `${name} was not checked: the parser gave up on it, as it does where code nests too deeply.`;
}
