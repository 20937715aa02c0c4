import path from "node:path";
import type { TSESTree } from "@typescript-eslint/utils";
import { getParser, getTypeScript } from "./load.ts";
import { createDerivedCache, projectFiles } from "../files.ts";
import type { Scopes } from "./syntax.ts";

/** The linted file or another one, in the same shape, so that one analysis serves both. */
export interface Script {
  file: string;
  program: TSESTree.Program;
  scopes: Scopes;
  /** It has a syntax error, and `program` holds only the statements before that. */
  isCut?: boolean;
}

const cached = createDerivedCache<Script | undefined>();

/** Each is told of every module that a rule reads beside the linted file. */
export const moduleObservers = new Set<(file: string) => void>();

export function announceModule(file: string): void {
  for (const observe of moduleObservers) observe(file);
}

/** A script as the lint scope sees it. Syntax only: types are not known. */
export function readScript(file: string): Script | undefined {
  announceModule(file);
  return cached(file, () => {
    const text = projectFiles.readSource(file);
    return text === undefined ? undefined : parseUpToError(file, text);
  });
}

/** The syntax error is reported where that file is linted. */
function parseUpToError(file: string, text: string): Script {
  try {
    return parseScript(file, text);
  } catch (error) {
    if (text === "") throw error;
    const { index = 0 } = error as { index?: number };
    const ts = getTypeScript();
    const { statements } = ts.createSourceFile(file, text, ts.ScriptTarget.Latest);
    const end = statements.findLast(({ pos }) => pos < index)?.pos ?? 0;
    return { ...parseUpToError(file, text.slice(0, end)), isCut: true };
  }
}

/** Throws at a syntax error. */
export function parseScript(file: string, text: string): Script {
  const options = { filePath: file, tsconfigRootDir: path.dirname(file), lib: [] };
  const {
    ast: program,
    scopeManager,
    visitorKeys,
  } = getParser().parseForESLint(text, { ...options, sourceType: "module" });

  const pending: TSESTree.Node[] = [program];
  for (let node = pending.pop(); node; node = pending.pop()) {
    for (const key of visitorKeys[node.type] ?? []) {
      for (const child of [Reflect.get(node, key) as TSESTree.Node | TSESTree.Node[] | null].flat()) {
        if (child) pending.push(Object.assign(child, { parent: node }));
      }
    }
  }

  const getScope: Scopes["getScope"] = (node) =>
    scopeManager.acquire(node, true) ?? getScope(node.parent ?? program);
  return { file, program, scopes: { getScope } };
}
