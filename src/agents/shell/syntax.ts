// The only file that names the parser, whose major versions come often.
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
