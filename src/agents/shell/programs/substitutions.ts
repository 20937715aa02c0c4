import { parseOptions } from "../../../platform/process/parse-options.ts";
import type { ExecAction } from "../../actions.ts";

/** `s/pattern/replacement/g`, with any delimiter. */
const SUBSTITUTION = /\s*s([/|#@:,~])((?:(?!\1)[^\\]|\\.)*)\1(?:(?!\1)[^\\]|\\.)*\1g?\s*(?:;|$)/gy;
/** Escapes, bracket expressions, counts, and a letter that may be absent. */
const NOT_LITERAL = /\w?\\?(?:[*?]|\{[^}]*\})|\\[xuodc]\w*|\\.|\[.*\]/g;

/** Whether `sed` or `perl -p` only replaces words that this text does not have. In doubt, the answer is no. */
export function replacesNothing({ program, args }: ExecAction, text: string): boolean {
  if (!/^(?:g?sed|perl)$/.test(program)) return false;
  const { has, getAll, operands } = parseOptions(args, "e|expression= f|file= i|in-place? n|silent|quiet");
  // BSD sed takes an empty backup suffix as an argument of its own.
  const scripts = has("expression") ? getAll("expression") : [operands.find(Boolean) ?? ""];
  return (
    !has("file", "quiet") &&
    scripts.every(
      (script) =>
        script.replace(SUBSTITUTION, "") === "" &&
        [...script.matchAll(SUBSTITUTION)].every(([, , pattern = ""]) => cannotMatch(pattern, text)),
    )
  );
}

function cannotMatch(pattern: string, text: string): boolean {
  if (/\||\(\?|\)\\?[*?{]|\$\w/.test(pattern)) return false;
  const words = pattern.replace(NOT_LITERAL, " ").match(/[\p{L}\d_]+/gu) ?? [];
  return words.some((word) => !text.includes(word));
}
