import path from "node:path";
import type { Declaration, Parser, Root } from "postcss";
import { projectFiles } from "../../project/files.ts";
import { getErrorMessage, GuardlintError } from "../../platform/errors.ts";
import { loadPackage } from "../../platform/lazy.ts";
import { followAliases } from "./aliases.ts";
import type { Token } from "./token.ts";

const PARSERS: Record<string, string> = { CSS: "postcss", SCSS: "postcss-scss", LESS: "postcss-less" };

/** shadcn/ui and NativeWind keep only the channels, and add the function where the variable is used. */
const HSL_CHANNELS = /^[\d.]+(?:deg)? [\d.]+% [\d.]+%$/;
const RGB_CHANNELS = /^\d{1,3} \d{1,3} \d{1,3}$/;

/** Custom properties, and the global variables of SCSS and Less. One that is set again is a token for each value. */
export function readCssTokens(files: string[]): Token[] {
  const definitions: { file: string; name: string; text: string; isGlobal: boolean }[] = [];
  for (const file of files) {
    const define = (name: string, value: string, isGlobal: boolean) => {
      const text = value.replace(/\/\*[^*]*\*\/|!default|^:/g, "").trim();
      definitions.push({ file, name, text: text.replace(/^#\{(.*)\}$/, "$1"), isGlobal });
    };
    parse(file).walk((node) => {
      if (node.type === "decl" && node.prop.startsWith("--")) define(node.prop, node.value, isGlobal(node));
      else if (node.parent?.type !== "root") return;
      else if (node.type === "decl") define(node.prop, node.value, false);
      else if (node.type === "atrule" && "variable" in node) define(`@${node.name}`, node.params, false);
    });
  }

  const texts = new Map(definitions.toReversed().map(({ name, text }) => [name, text]));
  const varying = new Set(
    definitions.filter(({ name, text }) => texts.get(name) !== text).map(({ name }) => name),
  );
  const resolve = followAliases(
    texts,
    (text) => /^var\(\s*(--[^\s,)]+)\s*(?:,.*)?\)$/.exec(text)?.[1] ?? text,
  );

  const tokens = definitions.map(({ file, name, text, isGlobal }): Token => {
    const value = resolve(text);
    if (!name.startsWith("--")) return { name, value, file, isConstant: false };
    const wrapper = HSL_CHANNELS.test(value) ? "hsl" : RGB_CHANNELS.test(value) ? "rgb" : undefined;
    const wrap = (inner: string) => (wrapper ? `${wrapper}(${inner})` : inner);
    const isConstant = isGlobal && value === text && !varying.has(name);
    return { name: wrap(`var(${name})`), value: wrap(value), file, isConstant, isCss: true };
  });
  return [...new Map(tokens.map((token) => [`${token.name} ${token.value}`, token])).values()];
}

function parse(file: string): Root {
  const text = projectFiles.readText(file) ?? "";
  const language = path.extname(file).slice(1).toUpperCase();
  const parser = loadPackage(PARSERS[language] ?? "postcss") as { parse: Parser<Root> };
  try {
    return parser.parse(text, { map: false });
  } catch (cause) {
    const reason = getErrorMessage(cause).replace("<css input>:", "");
    throw new GuardlintError(`The token file ${file} is not valid ${language} (${reason}).`, { cause });
  }
}

/** Whether every element sees it, under any media. */
function isGlobal({ parent }: Declaration): boolean {
  const outer = parent?.parent;
  if (outer?.type !== "root" && !(outer?.type === "atrule" && outer.name === "layer")) return false;
  if (parent?.type === "atrule") return parent.name === "theme";
  return parent?.type === "rule" && parent.selectors.some((selector) => /^(?::root|html)$/.test(selector));
}
