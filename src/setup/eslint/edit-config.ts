import type { TSESTree } from "@typescript-eslint/utils";
import { appendItem, getIndentUnit, getLineStart, removeItem, splice } from "../../project/edit/list.ts";
import {
  BLOCK_NAMES,
  DEFAULT_STYLE,
  PRESET,
  renderImport,
  renderItems,
  type Found,
  type Style,
} from "./render.ts";
import {
  findExport,
  getImports,
  getItems,
  getProperty,
  getSource,
  getString,
  parseConfig,
  toList,
  unwrap,
  type ConfigSyntax,
} from "./syntax.ts";

type ConfigList = TSESTree.ArrayExpression | TSESTree.CallExpression;

/** An array's, and that of the composer which `antfu()` and `withNuxt()` return. */
export const ADDING_METHODS = ["concat", "append"] as const;
export type AddingMethod = (typeof ADDING_METHODS)[number];

/** By package, the helper that takes any number of configs and arrays of them. */
const CONFIG_HELPERS: Record<string, RegExp> = {
  "eslint/config": /\bdefineConfig$/,
  "@eslint/config-helpers": /\bdefineConfig$/,
  "typescript-eslint": /\bconfig$/,
};

export function importsGuardlint(syntax: ConfigSyntax): boolean {
  return syntax.nodes.some((node) => {
    if (node.type === "ImportDeclaration" || node.type === "ImportExpression")
      return getString(node.source) === "guardlint";
    return node.type === "CallExpression" && getString(node.arguments[0]) === "guardlint";
  });
}

function isConfigHelper(syntax: ConfigSyntax, call: TSESTree.CallExpression): boolean {
  const callee = getSource(syntax, call.callee);
  const [local = ""] = callee.split(".");
  const source = getImports(syntax).find(({ names }) => names.includes(local))?.source ?? "";
  return CONFIG_HELPERS[source]?.test(callee) ?? false;
}

/** The list whose last item is last in the exported config. */
function findList(syntax: ConfigSyntax, exported: TSESTree.Node): ConfigList | undefined {
  const value = unwrap(exported);
  if (value.type === "ArrayExpression") return value;
  if (value.type === "CallExpression") {
    if (!isConfigHelper(syntax, value)) return undefined;
    const [only, ...others] = value.arguments.map(unwrap);
    return only?.type === "ArrayExpression" && others.length === 0 ? only : value;
  }
  if (value.type !== "Identifier") return undefined;
  // Any use beside its declaration and its export could add to it.
  const uses = syntax.nodes.filter((node) => node.type === "Identifier" && node.name === value.name);
  const members = syntax.nodes.filter(
    (node) => node.type === "MemberExpression" && uses.includes(node.property),
  );
  const declared = syntax.nodes.find((node) => node.type === "VariableDeclarator" && uses.includes(node.id));
  const initial = declared?.type === "VariableDeclarator" ? declared.init : null;
  return initial && uses.length - members.length === 2 ? findList(syntax, initial) : undefined;
}

function getStyle(syntax: ConfigSyntax): Style {
  const literal = syntax.nodes.find((node) => getString(node) !== undefined);
  const statements = syntax.program.body.map((statement) => getSource(syntax, statement));
  return {
    quote: literal ? getSource(syntax, literal).charAt(0) : DEFAULT_STYLE.quote,
    semicolon: statements.some((statement) => statement.endsWith(";")) ? ";" : "",
    indent: getIndentUnit(syntax.text),
  };
}

/** In alphabetical place among the packages, which keeps most import-order rules quiet. */
function addImport(syntax: ConfigSyntax, line: string, isCommonJs: boolean): string {
  const { text, program } = syntax;
  const firstCode = program.body.find((statement) => !("directive" in statement && statement.directive));
  const all = getImports(syntax);
  const endOfHead = program.body.find(
    (each) => each.range[0] >= (firstCode?.range[0] ?? 0) && !all.some(({ statement }) => statement === each),
  );
  // Unlike an import, a `require` must come before the code that uses it.
  const imports = all.filter(
    ({ statement }) => !isCommonJs || statement.range[0] < (endOfHead?.range[0] ?? Infinity),
  );
  const earlier = imports.findLast(
    ({ source }) => /^[@\w]/.test(source) && source.replace("@", "") < "guardlint",
  );
  const anchor = earlier ?? imports.findLast(({ source }) => /^(?:node:|@)/.test(source));
  const lineEnd = anchor ? text.indexOf("\n", anchor.statement.range[1]) : -1;
  if (lineEnd >= 0) return splice(text, lineEnd, lineEnd, `\n${line}`);

  // A type comment belongs to the statement below it.
  const start = (imports[0]?.statement ?? firstCode)?.range[0] ?? 0;
  const comment = program.comments?.findLast(({ range }) => range[1] <= start);
  const isAttached = comment?.type === "Block" && /^\*[^]*@type\b/.test(comment.value);
  const offset = getLineStart(text, isAttached ? comment.range[0] : start);
  return splice(text, offset, offset, imports.length === 0 ? `${line}\n\n` : `${line}\n`);
}

/**
 * Adds the preset, last, and then what was found. `undefined` means that the config is too unusual to edit.
 * `findAddingMethod` runs the config, and is asked only when the text does not show the value of its export.
 */
export function addPreset(
  file: string,
  text: string,
  found: Found,
  findAddingMethod: () => AddingMethod | undefined,
): string | undefined {
  let syntax = parseConfig(file, text);
  const exported = findExport(syntax);
  if (!exported || syntax.nodes.some((node) => node.type === "Identifier" && node.name === "guardlint"))
    return undefined;
  const style = getStyle(syntax);
  const items = renderItems(found, style);

  try {
    if (findList(syntax, exported.value)) {
      for (const item of items) {
        const list = findList(syntax, findExport(syntax)?.value ?? exported.value);
        if (!list) return undefined;
        syntax = parseConfig(file, appendItem(syntax.text, toList(syntax, list), item));
      }
    } else {
      const { type, range } = exported.value;
      const method = type === "Identifier" || type === "CallExpression" ? findAddingMethod() : undefined;
      if (!method) return undefined;
      syntax = parseConfig(file, splice(text, range[1], range[1], `.${method}(${items.join(", ")})`));
    }
    const edited = parseConfig(
      file,
      addImport(syntax, renderImport(exported.isCommonJs, style), exported.isCommonJs),
    );
    return findOurItem(edited) && getImports(edited).some(({ source }) => source === "guardlint")
      ? edited.text
      : undefined;
  } catch {
    // The edit broke the syntax, as it would after an item in parentheses.
    return undefined;
  }
}

function findOurItem(syntax: ConfigSyntax): { list: ConfigList; index: number } | undefined {
  for (const list of syntax.nodes) {
    if (list.type !== "ArrayExpression" && list.type !== "CallExpression") continue;
    const index = getItems(list).findLastIndex(
      (item) =>
        getSource(syntax, item) === `...${PRESET}` ||
        Object.values(BLOCK_NAMES).includes(getString(getProperty(item, "name")) ?? ""),
    );
    if (index >= 0) return { list, index };
  }
  return undefined;
}

function removeOurItems(file: string, syntax: ConfigSyntax): ConfigSyntax {
  const found = findOurItem(syntax);
  if (!found) return syntax;
  const { list: node, index } = found;
  const list = toList(syntax, node);
  const item = list.items[index];
  const callee = node.type === "CallExpression" ? node.callee : undefined;
  const isOurCall =
    callee?.type === "MemberExpression" &&
    ADDING_METHODS.some((method) => method === getSource(syntax, callee.property));
  const text =
    isOurCall && list.items.length === 1
      ? splice(syntax.text, callee.object.range[1], node.range[1])
      : item && removeItem(syntax.text, list, item);
  return text === undefined ? syntax : removeOurItems(file, parseConfig(file, text));
}

/** Undoes `addPreset`. `undefined` means that the project has come to use guardlint elsewhere in the config. */
export function removePreset(file: string, text: string): string | undefined {
  const syntax = removeOurItems(file, parseConfig(file, text));
  const imports = getImports(syntax);
  const statement = imports.find(({ source }) => source === "guardlint")?.statement;
  const isUse = (node: TSESTree.Node) =>
    (node.type === "Identifier" && node.name === "guardlint") || getString(node)?.startsWith("guardlint/");
  const [start, end] = statement?.range ?? [0, 0];
  if (syntax.nodes.some((node) => isUse(node) && (node.range[0] < start || node.range[0] >= end)))
    return undefined;
  const lineEnds = statement ? /^(?:\r?\n){0,2}/.exec(syntax.text.slice(end))?.[0] : "";
  const taken = imports.length === 1 ? lineEnds : /^\r?\n/.exec(lineEnds ?? "")?.[0];
  return splice(syntax.text, start, end + (taken?.length ?? 0));
}
