import path from "node:path";
import type { TSESLint, TSESTree } from "@typescript-eslint/utils";
import { toRelative } from "../../src/platform/files/paths.ts";
import { getProjectRoots } from "../../src/project/roots.ts";
import { lazy, memoize } from "../../src/platform/lazy.ts";
import type { ScriptAccess } from "../../src/analysis/tokens/token.ts";
import { mayDependOn } from "../../src/project/typescript/dependencies.ts";
import { createModuleReader } from "../../src/project/typescript/modules.ts";
import { resolveImport } from "../../src/project/typescript/resolve-import.ts";
import { getSpecifier } from "../../src/project/typescript/specifier.ts";
import { createEvaluator } from "../../src/project/typescript/evaluate.ts";
import { findVariable } from "../../src/project/typescript/syntax.ts";

/** How a file gets at a token file's export. */
interface TokenImport {
  /** The expression for the export. */
  name: string;
  /** Absent when the file has the import already. */
  edit?: TSESLint.RuleFix;
  /** Whether it can be made without a person looking at it. */
  isSafe: boolean;
}

export type TokenImporter = (
  file: string,
  access: ScriptAccess,
  at: TSESTree.Node,
) => TokenImport | undefined;

/** Finds or writes imports for one linted file. */
export function createTokenImporter(
  sourceCode: Readonly<TSESLint.SourceCode>,
  filename: string,
): TokenImporter {
  const importer = path.resolve(filename);
  const { ast } = sourceCode;
  const imports = ast.body.filter(isImport);
  const valueImports = imports.filter(({ importKind }) => importKind !== "type");
  const isCommonJs = isCommonJsFile(sourceCode, importer);
  const addStatement = createImportInserter(sourceCode);
  const evaluator = createEvaluator(sourceCode);
  const getReader = lazy(createModuleReader);
  const resolve = memoize((specifier) => resolveImport(importer, specifier));
  const topLevel = sourceCode.scopeManager?.acquire(ast, true) ?? sourceCode.getScope(ast);
  const globalNames = new Set(topLevel.through.map(({ identifier }) => identifier.name));

  const inspect = memoize((file) => ({
    declarations: valueImports.filter(
      ({ source }) => mayName(source.value, file) && resolve(source.value) === file,
    ),
    specifier: getSpecifier(
      importer,
      file,
      imports.map(({ source }) => source.value),
    ),
    isImportable: lazy(() => isImportable(file, importer, sourceCode)),
  }));

  function findExisting(
    file: string,
    { exportName, localName }: ScriptAccess,
    at: TSESTree.Node,
  ): string | undefined {
    const imported = inspect(file).declarations.flatMap(({ specifiers }) =>
      specifiers.map(({ local }) => local.name),
    );
    // A variable with the export's own name may be the same object, required or taken from a barrel.
    for (const name of [...imported, localName]) {
      const variable = findVariable(sourceCode, at, name);
      if (!variable || isDeclaredAfter(variable, at)) continue;
      const value = evaluator.readVariable(variable);
      if (value.kind !== "import") continue;
      const steps = value.steps.join(".");
      if (resolve(value.specifier) === file) {
        if (steps === exportName || (steps === "" && exportName === "default" && isCommonJs)) return name;
        if (steps === "") return `${name}.${exportName}`;
      }
      if (
        name === localName &&
        getReader().follow(value, importer) === getReader().read(file)?.exports.get(exportName)
      )
        return name;
    }
    return undefined;
  }

  function extendImport(file: string, binding: string): TSESLint.RuleFix | undefined {
    const specifiers = inspect(file).declarations.flatMap((declaration) => declaration.specifiers);
    const named = specifiers.findLast(({ type }) => type === "ImportSpecifier");
    if (named) return insertAt(named.range[1], `, ${binding}`);
    const alone = specifiers.find(
      ({ type, parent }) => type === "ImportDefaultSpecifier" && parent.specifiers.length === 1,
    );
    return alone && insertAt(alone.range[1], `, { ${binding} }`);
  }

  return (file, access, at) => {
    const existing = findExisting(file, access, at);
    if (existing !== undefined) return { name: existing, isSafe: true };
    if (isCommonJs && access.format === "esm") return undefined;

    const { exportName, localName } = access;
    const isTaken = (name: string) =>
      globalNames.has(name) || findVariable(sourceCode, at, name) !== undefined;
    const name = [localName, `${localName}Tokens`].find((candidate) => !isTaken(candidate));
    if (name === undefined) return undefined;

    const { specifier } = inspect(file);
    const quote = getQuote(sourceCode, at);
    const source = /["'\\]/.test(specifier) ? JSON.stringify(specifier) : quote + specifier + quote;
    const binding = name === exportName ? name : `${exportName}${isCommonJs ? ":" : " as"} ${name}`;
    const clause = exportName === "default" ? name : `{ ${binding} }`;
    const edit =
      (exportName === "default" ? undefined : extendImport(file, binding)) ??
      addStatement(isCommonJs ? `const ${clause} = require(${source})` : `import ${clause} from ${source}`);
    // Where the name is taken, as by `const { colors } = useTheme()`, that variable is often the better choice.
    return { name, edit, isSafe: name === localName && inspect(file).isImportable() };
  };
}

/** Spares resolving every import of a file to find one. */
function mayName(specifier: string, file: string): boolean {
  const { name, dir } = path.parse(file);
  return specifier.includes(name === "index" ? path.basename(dir) : name) || !/\w\/\w/.test(specifier);
}

/** An import is hoisted, and a `require` is not. */
function isDeclaredAfter({ defs: [definition] }: TSESLint.Scope.Variable, at: TSESTree.Node): boolean {
  return definition?.type === "Variable" && definition.node.range[1] > at.range[0];
}

/** Not across packages, into a cycle, or in a script that a page loads as it is. */
function isImportable(file: string, importer: string, { ast }: Readonly<TSESLint.SourceCode>): boolean {
  const [root] = getProjectRoots(importer);
  const isPageScript = !hasModuleSyntax(ast) && /^(?:public|static)\//.test(toRelative(root, importer));
  return !isPageScript && getProjectRoots(file)[0] === root && !mayDependOn(file, importer);
}

function hasModuleSyntax(ast: TSESTree.Program): boolean {
  return ast.body.some(({ type }) => /^(?:Import|Export)/.test(type));
}

function isCommonJsFile({ ast, text }: Readonly<TSESLint.SourceCode>, file: string): boolean {
  if (/\.(?:m[jt]s|c?tsx?)$/.test(file) || hasModuleSyntax(ast)) return false;
  return file.endsWith(".cjs") || /\brequire\(|\bmodule\.exports\b|\bexports\.\w/.test(text);
}

function isImport(node: TSESTree.Node) {
  return node.type === "ImportDeclaration";
}

/** Puts a statement after a file's directives and leading imports, with its semicolons and line ends. */
function createImportInserter(
  sourceCode: Readonly<TSESLint.SourceCode>,
): (statement: string) => TSESLint.RuleFix {
  const { ast, text } = sourceCode;
  const newline = /\r?\n/.exec(text)?.[0] ?? "\n";
  const sample =
    ast.body.find(isImport) ?? ast.body.find(({ type }) => /^(?:Variable|ExportNamed|Expression)/.test(type));
  const semicolon = sample && !/[;}]/.test(text.charAt(sample.range[1] - 1)) ? "" : ";";

  const firstCode = ast.body.findIndex((node) => !isImport(node) && !("directive" in node && node.directive));
  const last = ast.body.slice(0, firstCode).at(-1);
  if (!last) {
    const top = findTop(sourceCode);
    return (statement) => insertAt(top, statement + semicolon + newline);
  }
  const end =
    sourceCode.getCommentsAfter(last).findLast(({ loc }) => loc.start.line === last.loc.end.line) ?? last;
  const sharesLine = sourceCode.getTokenAfter(last)?.loc.start.line === end.loc.end.line;
  return (statement) => insertAt(end.range[1], newline + statement + (sharesLine ? ";" : semicolon));
}

/** The quote that the file's imports use, or else the string at hand. */
export function getQuote({ ast, text }: Readonly<TSESLint.SourceCode>, at: TSESTree.Node): string {
  const sample = ast.body.slice(0, 5).find(isImport)?.source ?? at;
  return text[sample.range[0]] === "'" ? "'" : '"';
}

/** Below a shebang and the file's header, but above the comments that belong to the first statement. */
function findTop(sourceCode: Readonly<TSESLint.SourceCode>): number {
  let top: TSESTree.Token | undefined = sourceCode.ast.tokens[0];
  for (const comment of top ? sourceCode.getCommentsBefore(top).toReversed() : []) {
    const isHeader =
      sourceCode.text.startsWith("#!", comment.range[0]) ||
      /^\/\s*<|@(?:ts-(?:no)?check|flow|jsx|license|file|format)|copyright|eslint(?:-disable)?\s/i.test(
        comment.value,
      );
    if (isHeader || (top && comment.loc.end.line < top.loc.start.line - 1)) break;
    top = comment;
  }
  return top?.range[0] ?? 0;
}

function insertAt(offset: number, text: string): TSESLint.RuleFix {
  return { range: [offset, offset], text };
}
