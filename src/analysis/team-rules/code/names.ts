// What an identifier of a pattern means: a global, an export of the `from` module, or just that name.
import path from "node:path";
import { getOrigin } from "../../../project/typescript/origin.ts";
import { findVariable } from "../../../project/typescript/syntax.ts";
import { isSameModule, matchesModule } from "../modules.ts";
import type { Node, ScriptSource } from "../source.ts";

const GLOBAL_OBJECTS = ["globalThis", "window", "self", "global"];

/** Not `name`, `event` or `test`: those are as often a project's own variables, which a pattern must match too. */
const GLOBALS = new Set([
  ...GLOBAL_OBJECTS,
  ...`AbortController Array ArrayBuffer Atomics BigInt Blob Boolean Buffer CustomEvent Date Error EvalError Event
  EventSource File FormData Function Headers Image Infinity Intl JSON Map Math NaN Notification Number Object Promise
  Proxy RangeError Reflect RegExp Request Response Set String Symbol SyntaxError Temporal TextDecoder TextEncoder
  TypeError URL URLSearchParams Uint8Array WeakMap WeakRef WeakSet WebSocket Worker XMLHttpRequest Bun Deno __dirname
  __filename alert atob btoa caches cancelAnimationFrame clearInterval clearTimeout confirm console crypto decodeURI
  decodeURIComponent document encodeURI encodeURIComponent escape eval exports fetch history indexedDB isFinite isNaN
  localStorage location matchMedia module navigator parseFloat parseInt performance process prompt queueMicrotask
  require requestAnimationFrame sessionStorage setImmediate setInterval setTimeout structuredClone undefined unescape`.split(
    /\s+/,
  ),
]);

export function isGlobalName(name: string): boolean {
  return GLOBALS.has(name);
}

/** `window.fetch` is `fetch`. `window.$_` stays, since it is not about every global. */
export function withoutGlobalObject(names: string[]): string[] {
  const [first = "", second] = names;
  return GLOBAL_OBJECTS.includes(first) && second !== undefined && !second.startsWith("$")
    ? names.slice(1)
    : names;
}

/** The names that lead from the global scope to a node, such as `JSON`, `parse`. */
export function getGlobalPath({ script }: ScriptSource, node: Node): string[] | undefined {
  const origin = getOrigin(script.scopes, node);
  if (origin?.kind === "global") return withoutGlobalObject(origin.members);
  // Node's own modules export what is also global.
  const module =
    origin?.kind === "import" && /^(?:node:)?(process|console|buffer|url)$/.exec(origin.specifier)?.[1];
  if (!origin || !module) return undefined;
  const members = withoutDefault(origin.members);
  return module === "process" || module === "console" ? [module, ...members] : members;
}

/** The names that lead from one of these modules to a node. `wanted` is the export that the pattern names. */
export function getExportPath(
  source: ScriptSource,
  from: string[],
  node: Node,
  wanted: string,
): string[] | undefined {
  const origin = getOrigin(source.script.scopes, node);
  if (origin?.kind !== "import") return undefined;
  const { specifier } = origin;
  const isAlias = (module: string) => !module.startsWith(".") && isSameModule(source, module, specifier);
  if (!matchesModule(from, source, specifier) && !from.some(isAlias)) return undefined;
  const members = withoutDefault(origin.members);
  if (members[0] === wanted) return members;
  // A default export has no name. It goes by its module's, as `Image` of next/image, or by the one that it got here.
  const fold = (name: string) => name.replace(/[^\p{L}\p{N}]/gu, "").toLowerCase();
  if (fold(path.posix.parse(specifier).name) === fold(wanted)) return [wanted, ...members];
  const isWhole = origin.members[0] === "default" || members.length === 0;
  return isWhole && "name" in node && node.name === wanted ? [wanted, ...members] : members;
}

function withoutDefault(members: string[]): string[] {
  return members[0] === "default" ? members.slice(1) : members;
}

/** Whether this identifier is where its variable is declared. */
export function isDeclaration({ script }: ScriptSource, node: Node): boolean {
  return node.type === "Identifier" && findVariable(script.scopes, node)?.identifiers.includes(node) === true;
}

/** Whether an identifier only labels something, as `b` does in `a.b`, `{ b: 1 }` and `<a b />`. */
export function isLabel(node: Node): boolean {
  const { parent } = node;
  if (!parent) return false;
  if (/^JSX(?:Attribute|Closing)/.test(parent.type) || parent.parent?.type === "JSXClosingElement")
    return true;
  const isField = (key: string) => Reflect.get(parent, key) === node;
  const isKey =
    (isField("key") && !isField("value")) ||
    isField("property") ||
    (parent.type === "TSQualifiedName" && isField("right"));
  return isKey && Reflect.get(parent, "computed") !== true;
}
