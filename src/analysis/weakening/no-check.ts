import { findGeneratedAttribute } from "../generated/attributes.ts";
import { listOpeningComments } from "../generated/opening-comments.ts";
import type { Edit, Weakening } from "./weakening.ts";

const DIRECTIVE = "@ts-nocheck";
const GENERATED_PATH = /(?:^|[/._-])(?:gen|generated)[/._]/;

/** TypeScript honours the directive only in a line comment, before any code. */
export function findNoCheck({ file, before, after, read }: Edit): Weakening[] {
  const hasDirective = (text: string) =>
    listOpeningComments(file, text).some((comment) => /^\/\/\/?\s*@ts-nocheck(?![\w-])/.test(comment));
  if (!hasDirective(after) || hasDirective(before)) return [];
  // Many generators write it.
  const isGenerated =
    GENERATED_PATH.test(file) ||
    listOpeningComments(file, after).some((comment) => /generated|자동 ?생성/i.test(comment)) ||
    findGeneratedAttribute(file, read) !== undefined;
  if (isGenerated) return [];
  const line = after.slice(0, after.indexOf(DIRECTIVE)).split("\n").length;
  const what = `turns type checking off with \`${DIRECTIVE}\``;
  return [{ kind: "nocheck", subject: DIRECTIVE, what, line, ...(before === "" && { trace: DIRECTIVE }) }];
}
