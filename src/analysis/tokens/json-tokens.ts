import { projectFiles } from "../../project/files.ts";
import { GuardlintError } from "../../platform/errors.ts";
import { isRecord, parseJsonc } from "../../platform/jsonc.ts";
import { followAliases } from "./aliases.ts";
import { getDefaultName } from "./script-tokens.ts";
import type { Token } from "./token.ts";

interface Leaf {
  file: string;
  /** The token's groups and its name. */
  names: string[];
  text: string;
  /** The keys that lead to `text`, when the file holds it as a string. */
  keys: string[] | undefined;
}

/**
 * Tokens in the Design Tokens Community Group's format (https://www.designtokens.org/tr/2025.10/format/), in Style
 * Dictionary's or Tokens Studio's, or as plain nested strings. Aliases may point into any of the files.
 */
export function readJsonTokens(files: string[]): Token[] {
  const leaves = files.flatMap((file) => getLeaves(readJson(file), [], file));
  // Tokens Studio leaves the set's name, the first key, out of an alias.
  const texts = new Map(
    [1, 0].flatMap((start) =>
      leaves.map(({ names, text }) => [names.slice(start).join(".").normalize(), text] as const),
    ),
  );
  const resolve = followAliases(texts, (text) => /^\{(.+?)(?:\.\$?value)?\}$/.exec(text.normalize())?.[1]);

  return leaves.map(({ file, names, text, keys }) => {
    const value = resolve(text);
    const localName = getDefaultName(file);
    // Most projects build something else from this file, so reading it directly is only ever suggested.
    const token: Token = { name: names.join("."), value, file, isConstant: false };
    if (keys && value === text)
      token.access = { format: "json", exportName: "default", localName, keys, hasLiteralType: false };
    return token;
  });
}

function readJson(file: string): unknown {
  const { value, problem } = parseJsonc(projectFiles.readText(file) ?? "");
  if (problem !== undefined)
    throw new GuardlintError(`The token file ${file} is not valid JSON (${problem}).`);
  return value;
}

function getLeaves(json: unknown, names: string[], file: string): Leaf[] {
  if (typeof json === "string") return [{ file, names, text: json, keys: names }];
  if (!isRecord(json)) return [];
  const valueKey = "$value" in json ? "$value" : typeof json.value === "string" ? "value" : undefined;
  if (valueKey === undefined) {
    return Object.entries(json)
      .filter(([key]) => !key.startsWith("$") || key === "$root")
      .flatMap(([key, member]) => getLeaves(member, [...names, key], file));
  }
  const value = json[valueKey];
  if (typeof value === "string") return [{ file, names, text: value, keys: [...names, valueKey] }];
  const text = isRecord(value) ? formatColorObject(value) : undefined;
  return text === undefined ? [] : [{ file, names, text, keys: undefined }];
}

function formatColorObject({
  colorSpace,
  components,
  alpha = 1,
  hex,
}: Record<string, unknown>): string | undefined {
  if (typeof alpha !== "number") return undefined;
  if (typeof hex === "string")
    return alpha === 1
      ? hex
      : hex +
          Math.round(alpha * 255)
            .toString(16)
            .padStart(2, "0");
  if (typeof colorSpace !== "string" || !Array.isArray(components)) return undefined;
  const channels = `${components.join(" ")} / ${alpha}`;
  const isFunction = /^(?:hsl|hwb|(?:ok)?l(?:ab|ch))$/.test(colorSpace);
  return isFunction ? `${colorSpace}(${channels})` : `color(${colorSpace} ${channels})`;
}
