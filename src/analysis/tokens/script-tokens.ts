import path from "node:path";
import { projectFiles } from "../../project/files.ts";
import { splitWords } from "../../platform/words.ts";
import { createModuleReader, type Module } from "../../project/typescript/modules.ts";
import { getMember, getOptions, type Value } from "../../project/typescript/values.ts";
import { normalizeTokenColor } from "./color.ts";
import { formatAccess, isThemeName, type ScriptAccess, type Token } from "./token.ts";

const MAX_DEPTH = 12;
const LITERAL_TYPES = /\bas\s+const\b|<const>|\benum\s|\bObject\.freeze\b/;

interface Visit {
  value: Value;
  file: string;
  access: Omit<ScriptAccess, "hasLiteralType">;
  isConstant: boolean;
}

/**
 * The colours that scripts export, and the files that spell them out. An object that can be reached in several
 * ways, as through a barrel or a default export, counts once, under its shortest name.
 */
export function readScriptTokens(files: string[]): { tokens: Token[]; sources: Set<string> } {
  const reader = createModuleReader();
  const tokens: Token[] = [];
  const sources = new Set<string>();
  const seen = new Set<Value | string>();
  const isNew = (key: Value | string) => !seen.has(key) && Boolean(seen.add(key));

  const isBarrel = (file: string) => Number(path.parse(file).name === "index");
  const queue = files
    .toSorted((a, b) => isBarrel(a) - isBarrel(b))
    .flatMap((file) => getExports(file, reader.read(file)));
  for (const { value, file, access, isConstant: isPathConstant } of queue) {
    const isConstant = isPathConstant && value.kind !== "choice";
    for (const option of getOptions(value)) {
      if (option.kind === "string" && option.isComplete && normalizeTokenColor(option.text)) {
        const name = formatAccess(access.localName, access.keys);
        if (!isNew(`${name} ${option.text} ${option.file}`)) continue;
        sources.add(option.file);
        tokens.push({
          name,
          value: option.text,
          file,
          isConstant,
          access: { ...access, hasLiteralType: false },
        });
      } else if (option.kind === "object" && access.keys.length < MAX_DEPTH && isNew(option)) {
        const keys = option.keys();
        // `{ light, dark }` is a colour for each theme, while `{ light, main, dark }` holds shades.
        const isThemed =
          isThemeName(access.keys.at(-1) ?? access.localName) || (keys.length > 1 && keys.every(isThemeName));
        for (const key of keys) {
          queue.push({
            value: getMember(option, key),
            file,
            access: { ...access, keys: [...access.keys, key] },
            isConstant: isConstant && !isThemed && !option.isArray,
          });
        }
      }
    }
  }

  const hasLiteralType = [...files, ...sources].some((file) =>
    LITERAL_TYPES.test(projectFiles.readSource(file) ?? ""),
  );
  for (const { access } of tokens) if (access) access.hasLiteralType = hasLiteralType;
  return { tokens, sources };
}

function getExports(file: string, module: Module | undefined): Visit[] {
  if (!module) return [];
  const { exports, format, defaultName = getDefaultName(file) } = module;
  const named = exports.keys().filter((key) => key !== "default");
  // `module.exports = { brand: "#…" }` is one group, and `module.exports = { colors }` a list of them.
  const isOneGroup =
    format === "commonjs" && named.some((key) => !isBindable(key) || exports.get(key)?.kind === "string");
  const names = isOneGroup
    ? ["default"]
    : [...named.filter(isBindable), ...(format === "esm" ? ["default"] : [])];
  return names.map((exportName) => ({
    value: getMember(exports, exportName),
    file,
    access: { format, exportName, localName: exportName === "default" ? defaultName : exportName, keys: [] },
    isConstant: !isThemeName(path.parse(file).name),
  }));
}

function isBindable(name: string): boolean {
  return formatAccess("", [name]).startsWith(".");
}

/** `designTokens` for `design-tokens.ts`, and `theme` for `theme/index.ts`. */
export function getDefaultName(file: string): string {
  const { name, dir } = path.parse(file);
  const [first = "tokens", ...rest] = splitWords(name === "index" ? path.basename(dir) : name);
  const joined = first + rest.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join("");
  return joined === "default" ? "tokens" : joined;
}
