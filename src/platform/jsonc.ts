import type { ParseError } from "jsonc-parser";
import { lazy, loadPackage } from "./lazy.ts";

const getParser = lazy(() => loadPackage("jsonc-parser") as typeof import("jsonc-parser"));

/** Reads JSON with comments and trailing commas as far as it makes sense. `problem` names the first fault. */
export function parseJsonc(text: string): { value: unknown; problem?: string } {
  const { parse, printParseErrorCode } = getParser();
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (!errors[0]) return { value };
  const line = text.slice(0, errors[0].offset).split("\n").length;
  return { value, problem: `${printParseErrorCode(errors[0].error)} on line ${line}` };
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
