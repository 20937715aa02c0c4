import type { Expression, Node } from "typescript";
import { isRecord, parseJsonc } from "../../platform/jsonc.ts";
import { loadPackage } from "../../platform/lazy.ts";
import { getTypeScript } from "../../project/typescript/load.ts";
import { SCRIPT } from "./candidates.ts";

export type Settings = Record<string, unknown>;

/** Stands for a value that only running a config would tell. A spread is this, under the key `...`. */
export const COMPUTED = Symbol("computed");
const MAX_DEPTH = 20;

/** The object of a JSON or YAML config. `undefined` when it does not parse, which its own tool reports. */
export function parseSettings(file: string, text: string | undefined): Settings | undefined {
  if (text === undefined) return undefined;
  const { value, problem } = /\.ya?ml$/.test(file)
    ? parseYaml(text)
    : parseJsonc(text.replace(/^\uFEFF/, ""));
  return problem === undefined && isRecord(value) ? value : undefined;
}

function parseYaml(text: string): { value: unknown; problem?: string } {
  const document = (loadPackage("yaml") as typeof import("yaml")).parseDocument(text);
  return { value: document.errors[0] ? undefined : document.toJS(), problem: document.errors[0]?.message };
}

/** The same for any config. Of a script it gives each object literal, outermost first. Nothing is run. */
export function listSettings(file: string, text: string): Settings[] {
  if (!SCRIPT.test(file)) return [parseSettings(file, text) ?? []].flat();
  const ts = getTypeScript();
  const literals: Expression[] = [];
  const constants = new Map<string, Expression | undefined>();
  function visit(node: Node): void {
    if (ts.isObjectLiteralExpression(node)) literals.push(node);
    if (ts.isVariableDeclaration(node) && ts.isIdentifier(node.name))
      constants.set(node.name.text, constants.has(node.name.text) ? undefined : node.initializer);
    ts.forEachChild(node, visit);
  }
  visit(ts.createSourceFile(file, text, ts.ScriptTarget.Latest, true));

  function toValue(node: Expression | undefined, depth: number): unknown {
    if (!node || depth > MAX_DEPTH) return COMPUTED;
    const inner = (child: Expression | undefined) => toValue(child, depth + 1);
    if (ts.isIdentifier(node)) return inner(constants.get(node.text));
    if (ts.isAsExpression(node) || ts.isSatisfiesExpression(node)) return inner(node.expression);
    if (ts.isStringLiteralLike(node)) return node.text;
    if (ts.isArrayLiteralExpression(node)) return node.elements.map(inner);
    if (!ts.isObjectLiteralExpression(node))
      return /^(?:true|false|-?\d+(?:\.\d+)?)$/.test(node.getText())
        ? parseJsonc(node.getText()).value
        : COMPUTED;
    return Object.fromEntries(
      node.properties.map((property) => [
        property.name?.getText().replace(/^["']|["']$/g, "") ?? "...",
        ts.isShorthandPropertyAssignment(property)
          ? inner(property.name)
          : inner(ts.isPropertyAssignment(property) ? property.initializer : undefined),
      ]),
    );
  }
  return literals.map((literal) => toValue(literal, 0)).filter(isRecord);
}

export function toSettings(value: unknown): Settings {
  return isRecord(value) ? value : {};
}
