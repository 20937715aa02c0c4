import path from "node:path";
import type { TSESTree } from "@typescript-eslint/utils";
import { getProjectRoots } from "../../src/project/roots.ts";
import type { Script } from "../../src/project/typescript/parse.ts";
import { isRelative, resolveImport } from "../../src/project/typescript/resolve-import.ts";
import { getOrigin, type Origin } from "../../src/project/typescript/origin.ts";
import { getCalleeName, unwrap } from "../../src/project/typescript/syntax.ts";
import { findExports, readImportedModule } from "./exports.ts";

export interface Wrapper {
  name: string;
  from: string | undefined;
}

/** An export of the module that `specifier` names in `importer`. */
interface Source {
  importer: string;
  specifier: string;
  name: string;
}

/** What keeps a call from being one of the wrapper, if anything. */
export function judgeCall(
  module: Script,
  call: TSESTree.CallExpression,
  { name, from }: Wrapper,
): "notWrapped" | "otherWrapper" | undefined {
  const callee = skipSettings(call);
  const origin = getOrigin(module.scopes, callee);
  if (!origin || !hasName(origin, getCalleeName(callee), name)) return "notWrapped";
  if (from === undefined) return undefined;
  const specifier = origin.kind === "import" ? origin.specifier : `./${path.basename(module.file)}`;
  const source = { importer: module.file, specifier, name: origin.members[0] ?? "default" };
  return comesFrom(source, from) ? undefined : "otherWrapper";
}

/** `withAuth({ role })(handler)` takes its settings first. */
function skipSettings(call: TSESTree.CallExpression): TSESTree.Node {
  const callee = unwrap(call.callee);
  const isCurried =
    callee.type === "CallExpression" &&
    call.arguments.length > 0 &&
    callee.arguments.every(({ type }) => /^(?:Literal|ObjectExpression|ArrayExpression)$/.test(type));
  return isCurried ? callee.callee : callee;
}

/** An import counts by its exported name. A default or namespace import has only the name that it is given here. */
function hasName({ kind, members }: Origin, writtenName: string, wrapper: string): boolean {
  const name = members.filter((member) => member !== "default").join(".");
  if (kind !== "import") return name === wrapper;
  return name === "" ? writtenName === wrapper : `.${wrapper}`.endsWith(`.${name}`);
}

/** Whether an import is of `from`, or of one of the project's barrels that passes it on from there. */
function comesFrom(start: Source, from: string): boolean {
  const sources = [start];
  const seen = new Set<TSESTree.Node>();
  for (const { importer, specifier, name } of sources) {
    if (isSameModule(importer, specifier, from)) return true;
    const module = readImportedModule(importer, specifier);
    if (!module) continue;
    for (const site of findExports(module, name)) {
      if (seen.has(site.node)) continue;
      seen.add(site.node);
      const origin = site.kind === "value" ? getOrigin(module.scopes, site.value) : undefined;
      if (site.kind === "forwarded") sources.push({ ...site, importer: module.file });
      else if (origin?.kind === "import")
        sources.push({ ...origin, importer: module.file, name: origin.members[0] ?? "default" });
    }
  }
  return false;
}

/** `from` may be spelled as the import is, or name the same file by an alias or from the project's root. */
function isSameModule(importer: string, specifier: string, from: string): boolean {
  if (getStem(specifier) === getStem(from)) return true;
  const locate = (name: string) =>
    resolveImport(importer, name) ??
    (isRelative(name) ? path.resolve(path.dirname(importer), name) : undefined);
  const imported = locate(specifier);
  const named = [locate(from), ...getProjectRoots(importer).map((root) => path.resolve(root, from))];
  return (
    imported !== undefined && named.some((file) => file !== undefined && getStem(file) === getStem(imported))
  );
}

function getStem(file: string): string {
  return file.replace(/\.[cm]?[jt]sx?$/, "").replace(/[\\/]index$/, "");
}
