import { lazy, loadPackage } from "../../../platform/lazy.ts";
import { UNKNOWN } from "../../actions.ts";
import { LIMITS } from "../limits.ts";
import { QUOTES } from "./pattern.ts";

const getLibrary = lazy(() => loadPackage("brace-expansion") as typeof import("brace-expansion"));

/** `a{b,c}` and `a{1..3}` as the words that they stand for. Too many of them give one unknown word. */
export function expandBraces(pattern: string): string[] {
  // The library takes one level of these escapes off, and leaves a brace alone after any `$`.
  const escaped = pattern.replace(/\\[\\{},.]/g, "\\\\$&").replaceAll("${", () => `$${QUOTES}{`);
  const words = getLibrary().expand(escaped, {
    max: LIMITS.repeats + 1,
    maxLength: 2 * LIMITS.expandedLength,
  });
  return words.length > LIMITS.repeats ? [UNKNOWN] : words;
}
