import { getOrigin } from "../../../project/typescript/origin.ts";
import { getExportName, getKeyName, getString } from "../../../project/typescript/syntax.ts";
import { createGlobMatcher } from "../../../platform/globs.ts";
import { createMemo } from "../../../platform/memo.ts";
import { renderMessage } from "../expressions.ts";
import { matchesModule } from "../modules.ts";
import type { TeamRule } from "../rule.ts";
import { findNodes, type Finding, type Node, type ScriptSource } from "../source.ts";

interface Import {
  node: Node;
  specifier: string;
  /** The string that names the module. */
  written: Node;
}

/** One binding that an import takes. `*` is all of them. */
interface Use {
  node: Node;
  name: string;
}

const IMPORTING = [
  "ImportDeclaration",
  "ExportNamedDeclaration",
  "ExportAllDeclaration",
  "ImportExpression",
  "CallExpression",
  "TSExternalModuleReference",
  "TSImportType",
];

const importsByProgram = createMemo<Import[]>();

export function findImports(rule: TeamRule, source: ScriptSource): Finding[] {
  const { program } = source.script;
  const imports = importsByProgram(program, "", () =>
    findNodes(program, IMPORTING).flatMap(readImport),
  ).filter(
    ({ node, specifier }) =>
      !(rule.allowTypes && isTypeOnly(node)) && matchesModule(rule.patterns, source, specifier),
  );
  const toFinding = ({ range }: Node): Finding => ({ range, message: renderMessage(rule) });
  if (rule.names.length === 0 || imports.length === 0)
    return imports.map(({ written }) => toFinding(written));

  const isNamed = createGlobMatcher(rule.names);
  return [...imports.flatMap(({ node }) => getListedUses(node)), ...getLaterUses(source, imports)]
    .filter(({ node, name }) => (name === "*" || isNamed(name)) && !(rule.allowTypes && isTypeOnly(node)))
    .map(({ node }) => toFinding(node));
}

function readImport(node: Node): Import[] {
  const written = getWrittenModule(node);
  const specifier = getString(written ?? undefined);
  return written && specifier !== undefined ? [{ node, specifier, written }] : [];
}

function getWrittenModule(node: Node): Node | null | undefined {
  if (node.type === "TSExternalModuleReference") return node.expression;
  if (node.type !== "CallExpression") return Reflect.get(node, "source") as Node | null;
  return node.callee.type === "Identifier" && node.callee.name === "require" ? node.arguments[0] : undefined;
}

function isTypeOnly(node: Node): boolean {
  const kinds = ["importKind", "exportKind"].map((key): unknown => Reflect.get(node, key));
  if (node.type === "TSImportType" || kinds.includes("type")) return true;
  const specifiers: Node[] = "specifiers" in node ? node.specifiers : [];
  return specifiers.length > 0 && specifiers.every(isTypeOnly);
}

/** The bindings that the statement itself lists. */
function getListedUses(node: Node): Use[] {
  if (node.type === "ExportAllDeclaration") return [{ node, name: "*" }];
  if (node.type === "TSImportType")
    return node.qualifier?.type === "Identifier" ? [{ node, name: node.qualifier.name }] : [];
  const specifiers: Node[] = "specifiers" in node ? node.specifiers : [];
  return specifiers.flatMap((each) => {
    if (each.type === "ImportSpecifier") return { node: each, name: getExportName(each.imported) };
    if (each.type === "ExportSpecifier") return { node: each, name: getExportName(each.local) };
    return each.type === "ImportDefaultSpecifier" ? { node: each, name: "default" } : [];
  });
}

/** The bindings that are taken from the whole module afterwards: `React.useMemo`, `const { a } = require("m")`. */
function getLaterUses({ script: { program, scopes } }: ScriptSource, imports: Import[]): Use[] {
  const isWholeModule = (node: Node | null) => {
    const origin = node && getOrigin(scopes, node);
    if (origin?.kind !== "import" || !["", "default"].includes(origin.members.join())) return false;
    return imports.some(({ specifier }) => specifier === origin.specifier);
  };
  const types = ["MemberExpression", "JSXMemberExpression", "TSQualifiedName", "VariableDeclarator"];
  return findNodes(program, types).flatMap((node): Use[] => {
    if (node.type === "MemberExpression")
      return isWholeModule(node.object) ? [{ node, name: getKeyName(node) ?? "" }] : [];
    if (node.type === "TSQualifiedName")
      return isWholeModule(node.left) ? [{ node, name: node.right.name }] : [];
    if (node.type === "JSXMemberExpression")
      return node.parent.type !== "JSXClosingElement" && isWholeModule(node.object)
        ? [{ node, name: node.property.name }]
        : [];
    if (node.type !== "VariableDeclarator" || node.id.type !== "ObjectPattern" || !isWholeModule(node.init))
      return [];
    return node.id.properties.flatMap((each) =>
      each.type === "Property" ? { node: each, name: getKeyName(each) ?? "" } : [],
    );
  });
}
