import path from "node:path";
import type { TSESLint, TSESTree } from "@typescript-eslint/utils";
import { getProjectRoots } from "../../src/project/roots.ts";
import { lazy } from "../../src/support/lazy.ts";
import type { ScriptAccess } from "../../src/tokens/token.ts";
import { mayDependOn } from "../../src/typescript/dependencies.ts";
import { createModuleReader } from "../../src/typescript/modules.ts";
import { resolveImport } from "../../src/typescript/resolve-import.ts";
import { getSpecifier } from "../../src/typescript/specifier.ts";
import { getImportedValue } from "../support/static-value.ts";
import { findVariable } from "../support/syntax.ts";

/** How a file gets at a token file's export. */
export interface TokenImport {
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

const isImport = (node: TSESTree.Node) => node.type === "ImportDeclaration";

/** Finds or writes imports for one linted file, with its own quotes, semicolons and line ends. */
export function createTokenImporter(
  sourceCode: Readonly<TSESLint.SourceCode>,
  filename: string,
): TokenImporter {
  const importer = path.resolve(filename);
  const { ast, text } = sourceCode;
  const imports = ast.body.filter(isImport);
  const valueImports = imports.filter(({ importKind }) => importKind !== "type");
  const isCommonJs = isCommonJsFile(sourceCode, importer);
  const getReader = lazy(createModuleReader);
  const topLevel = sourceCode.scopeManager?.acquire(ast, true) ?? sourceCode.getScope(ast);
  const globalNames = new Set(topLevel.through.map(({ identifier }) => identifier.name));

  const inspect = memoize((file) => ({
    declarations: valueImports.filter(({ source }) => resolveImport(importer, source.value) === file),
    specifier: getSpecifier(
      importer,
      file,
      imports.map(({ source }) => source.value),
    ),
    isImportable: getProjectRoots(file)[0] === getProjectRoots(importer)[0] && !mayDependOn(file, importer),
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
      const value = variable && getImportedValue(variable, sourceCode);
      if (!value) continue;
      const [held, exports] = [getReader().follow(value, importer), getReader().read(file)?.exports];
      if (held === exports?.get(exportName)) return name;
      if (held === exports) return exportName === "default" && isCommonJs ? name : `${name}.${exportName}`;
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

  const getLayout = lazy(() => {
    const firstCode = ast.body.findIndex(
      (node) => !isImport(node) && !("directive" in node && node.directive),
    );
    const last = ast.body.slice(0, firstCode).at(-1);
    const sample =
      imports[0] ?? ast.body.find(({ type }) => /^(?:Variable|ExportNamed|Expression)/.test(type));
    const semicolon = sample && /[^;}]$/.test(sourceCode.getText(sample)) ? "" : ";";
    return { last, semicolon, newline: /\r?\n/.exec(text)?.[0] ?? "\n" };
  });

  function addStatement(statement: string): TSESLint.RuleFix {
    const { last, semicolon, newline } = getLayout();
    if (!last) return insertAt(findTop(sourceCode), statement + semicolon + newline);
    const trailing = sourceCode
      .getCommentsAfter(last)
      .findLast(({ loc }) => loc.start.line === last.loc.end.line);
    const sharesLine = sourceCode.getTokenAfter(last)?.loc.start.line === (trailing ?? last).loc.end.line;
    return insertAt((trailing ?? last).range[1], newline + statement + (sharesLine ? ";" : semicolon));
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

    const { specifier, isImportable } = inspect(file);
    const quote = getQuote(sourceCode, at);
    const source = /["'\\]/.test(specifier) ? JSON.stringify(specifier) : quote + specifier + quote;
    const binding = name === exportName ? name : `${exportName}${isCommonJs ? ":" : " as"} ${name}`;
    const clause = exportName === "default" ? name : `{ ${binding} }`;
    const edit =
      (exportName === "default" ? undefined : extendImport(file, binding)) ??
      addStatement(isCommonJs ? `const ${clause} = require(${source})` : `import ${clause} from ${source}`);
    // Where the name is taken, as by `const { colors } = useTheme()`, that variable is often the better choice.
    return { name, edit, isSafe: isImportable && name === localName };
  };
}

/** The quote that the file's imports use, or else the string at hand. */
export function getQuote({ ast, text }: Readonly<TSESLint.SourceCode>, at: TSESTree.Node): string {
  const sample = ast.body.slice(0, 5).find(isImport)?.source ?? at;
  return text[sample.range[0]] === "'" ? "'" : '"';
}

function isCommonJsFile({ ast, text }: Readonly<TSESLint.SourceCode>, file: string): boolean {
  if (/\.(?:m[jt]s|c?tsx?)$/.test(file) || ast.body.some(({ type }) => /^(?:Import|Export)/.test(type)))
    return false;
  return file.endsWith(".cjs") || /\brequire\(|\bmodule\.exports\b|\bexports\.\w/.test(text);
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

function memoize<T>(compute: (key: string) => T): (key: string) => T {
  const values = new Map<string, T>();
  return (key) => {
    const value = values.get(key) ?? compute(key);
    values.set(key, value);
    return value;
  };
}
