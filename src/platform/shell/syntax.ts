// The only file that names the parser, whose major versions come often.
import type { ParsedScript } from "unbash";

export { forEachChild, parse } from "unbash";
export type {
  AndOr,
  Assignment,
  Command,
  For,
  HereDoc,
  ParameterExpansionPart,
  Redirection,
  SyntaxNode,
  While,
  Word,
  WordPart,
} from "unbash";

/** Whether the parser skipped a part that nests too deeply. Its errors have no codes. */
export function isCutShort({ errors = [] }: ParsedScript): boolean {
  return errors.some(({ message }) => message.endsWith("nesting depth exceeded"));
}
