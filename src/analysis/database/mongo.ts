import type { TSESTree } from "@typescript-eslint/utils";
import { parseScript } from "../../project/typescript/parse.ts";
import { getCalleeName, getString } from "../../project/typescript/syntax.ts";
import { findNodes } from "../team-rules/source.ts";
import type { Loss } from "./sql.ts";

/** The calls in a script of MongoDB's shell that drop a database or empty a collection. */
export function findMongoLosses(text: string): Loss[] {
  if (!/drop|deleteMany|remove/.test(text)) return [];
  // The shell's own words are no JavaScript.
  const code = text
    .replace(/(?<=^|;)[ \t]*use[ \t]+([\w-]+)/gm, 'use("$1")')
    .replace(/^\s*show .*/gm, "")
    .replaceAll("\uFFFF", "_");
  const calls = parseCalls(code).map((call) => ({
    method: getCalleeName(call.callee).split(".").at(-1) ?? "",
    first: call.arguments[0],
  }));
  const databases = calls.flatMap(({ method, first }) =>
    method === "use" || method === "getSiblingDB" ? (getString(first) ?? "") : [],
  );
  return calls.flatMap(({ method, first }) => {
    const takesAll = !first || (first.type === "ObjectExpression" && first.properties.length === 0);
    const isLoss = /^drop(?:Database)?$/.test(method) || (/^(?:deleteMany|remove)$/.test(method) && takesAll);
    const places = databases.length > 0 ? databases : [undefined];
    return isLoss ? places.map((database) => ({ statement: `${method}()`, database })) : [];
  });
}

function parseCalls(code: string): TSESTree.CallExpression[] {
  try {
    return findNodes(parseScript("/script.js", code).program, [
      "CallExpression",
    ]) as TSESTree.CallExpression[];
  } catch {
    // The shell would not run it either.
    return [];
  }
}
