// What a tool's config in JavaScript, TypeScript or JSON says of its database. It is read, and never run.
import type { TSESTree } from "@typescript-eslint/utils";
import { parseScript, type Script } from "../../project/typescript/parse.ts";
import {
  findVariable,
  getCalleeName,
  getKeyName,
  getString,
  unwrap,
} from "../../project/typescript/syntax.ts";
import { findNodes } from "../team-rules/source.ts";
import { readAddress, type Address } from "./address.ts";

type Node = TSESTree.Node;

/** An environment variable's value. U+FFFF stands for what cannot be known. */
export type GetVariable = (name: string) => string | undefined;

export interface ConfigScript {
  /** The `.env` files that it may load. */
  listEnvFiles: (getVariable: GetVariable) => string[];
  /** Whether those win over the variables that are set already. */
  overrides: boolean;
  /** Every database that it may connect to. Where it has a part for each environment, only `environment` counts. */
  listAddresses: (getVariable: GetVariable, environment?: string) => Address[];
}

const UNKNOWN = "\uFFFF";
const MAX_DEPTH = 12;
const MAX_VALUES = 16;
const URL_KEY = /^(?:url|directUrl|uri|clientUrl|connection|connectionString)$/;
const FRAMEWORK_FILES = [".env.local", ".env.development", ".env.development.local"];

/** `undefined` when it has a syntax error. */
export function readConfigScript(file: string, text: string): ConfigScript | undefined {
  let script: Script;
  try {
    script = file.endsWith(".json") ? parseScript(`${file}.ts`, `(${text}\n)`) : parseScript(file, text);
  } catch {
    return undefined;
  }
  const properties = findNodes(script.program, ["Property"]) as TSESTree.Property[];
  const named = (name: string | undefined) => properties.filter((each) => getKeyName(each) === name);
  return {
    overrides: named("override").length > 0,
    listEnvFiles: (getVariable) =>
      findNodes(script.program, ["Literal", "TemplateLiteral"])
        .flatMap((node) => evaluate(node, { script, getVariable, depth: 0 }))
        .flatMap((value = "") => {
          if (/^(?:@next\/env|dotenv-flow)/.test(value)) return FRAMEWORK_FILES;
          return /(?:^|\/)\.env(?:\.[^/\s]+)?$/.test(value) ? value : [];
        }),
    listAddresses(getVariable, environment) {
      const parts = environment === undefined ? [] : named(environment).map(({ value }) => value);
      const context = { script, getVariable, depth: 0 };
      const objects = (parts.length > 0 ? parts : [script.program]).flatMap((part) =>
        listObjects(part, context),
      );
      return objects.flatMap((object) => readObject(object, context));
    },
  };
}

interface Context {
  script: Script;
  getVariable: GetVariable;
  depth: number;
}

/** The objects in a node, and in the constants that it spreads or holds. */
function listObjects(top: Node, context: Context): TSESTree.ObjectExpression[] {
  const objects = findNodes(top, ["ObjectExpression"]) as TSESTree.ObjectExpression[];
  if (top.type === "Program" || context.depth > 2) return objects;
  const constants = findNodes(top, ["Identifier"])
    .filter((node) => node === top || /^(?:Property|SpreadElement)$/.test(node.parent?.type ?? ""))
    .flatMap((node) => getDeclarator(node, context)?.init ?? []);
  return [
    ...objects,
    ...constants.flatMap((each) => listObjects(each, { ...context, depth: context.depth + 1 })),
  ];
}

function readObject({ properties }: TSESTree.ObjectExpression, context: Context): Address[] {
  const getValues = (key: RegExp) =>
    properties.flatMap((each) => {
      if (each.type !== "Property" || !key.test(getKeyName(each) ?? "")) return [];
      const value = unwrap(getDeclarator(each.value, context)?.init ?? each.value);
      return value.type === "ObjectExpression" ? [] : evaluate(each.value, context);
    });
  const urls = [
    ...getValues(URL_KEY),
    ...getValues(/^use_env_variable$/).map((name = "") => context.getVariable(name)),
  ];
  const isSqlite = getValues(/^type$/).some((type) => type?.includes("sqlite"));
  const files = getValues(isSqlite ? /^database$/ : /^(?:filename|storage)$/);
  const databases = getValues(/^(?:database|dbName)$/);
  return [
    ...urls.map((url) => readAddress(url ?? "")),
    ...files.map((file = UNKNOWN) => ({ file })),
    ...getValues(/^(?:host|hostname|server)$/).flatMap((host = UNKNOWN) =>
      (databases.length > 0 ? databases : [undefined]).map((database) => ({ host, database })),
    ),
  ];
}

function getDeclarator(node: Node, { script }: Context): TSESTree.VariableDeclarator | undefined {
  const [definition] = node.type === "Identifier" ? (findVariable(script.scopes, node)?.defs ?? []) : [];
  const declarator = definition?.node;
  return declarator?.type === "VariableDeclarator" && declarator.parent.kind === "const"
    ? declarator
    : undefined;
}

/** The values that an expression may have. */
function evaluate(expression: Node, outer: Context): (string | undefined)[] {
  const node = unwrap(expression);
  const context = { ...outer, depth: outer.depth + 1 };
  const isEnv = (object: Node | null) => object !== null && /(?:^|\.)env$/i.test(getCalleeName(object));
  const fromEnv = (name: string | undefined) => [name === undefined ? UNKNOWN : context.getVariable(name)];
  if (context.depth > MAX_DEPTH) return [UNKNOWN];
  if (node.type === "Literal") return [String(node.value)];
  if (node.type === "MemberExpression" && isEnv(node.object)) return fromEnv(getKeyName(node));
  if (node.type === "CallExpression" && isEnv(node.callee)) return fromEnv(getString(node.arguments[0]));
  if (node.type === "ConditionalExpression")
    return [...evaluate(node.consequent, context), ...evaluate(node.alternate, context)];
  if (node.type === "LogicalExpression" && node.operator !== "&&")
    return evaluate(node.left, context).flatMap((value) => (value ? value : evaluate(node.right, context)));
  if (node.type === "TemplateLiteral") {
    return node.quasis.reduce<string[]>(
      (starts, { value }, index) => {
        const part = node.expressions[index];
        const ends = part ? evaluate(part, context) : [""];
        const texts = starts.flatMap((start) => ends.map((end = UNKNOWN) => start + value.raw + end));
        return texts.length > MAX_VALUES ? [UNKNOWN] : texts;
      },
      [""],
    );
  }
  const { id, init = null } = getDeclarator(node, context) ?? {};
  if (id?.type === "Identifier" && init) return evaluate(init, context);
  if (id?.type !== "ObjectPattern" || !isEnv(init) || node.type !== "Identifier") return [UNKNOWN];
  // `const { DATABASE_URL } = process.env`
  const isOwn = id.properties.some(
    (each) => each.type === "Property" && each.shorthand && getKeyName(each) === node.name,
  );
  return fromEnv(isOwn ? node.name : undefined);
}
