import type { Declaration, Root } from "postcss";
import { projectFiles } from "../../project/files.ts";
import { getErrorMessage, GuardlintError } from "../../platform/errors.ts";
import { lazy, loadPackage } from "../../platform/lazy.ts";
import { followAliases } from "./aliases.ts";
import type { Token } from "./token.ts";

const getPostcss = lazy(() => loadPackage("postcss") as typeof import("postcss"));

/** shadcn/ui and NativeWind keep only the channels, and add the function where the variable is used. */
const HSL_CHANNELS = /^[\d.]+(?:deg)? [\d.]+% [\d.]+%$/;
const RGB_CHANNELS = /^\d{1,3} \d{1,3} \d{1,3}$/;

/** Custom properties. One that a theme or a media query sets again is a token for each of its values. */
export function readCssTokens(files: string[]): Token[] {
  const definitions: { file: string; name: string; text: string; isGlobal: boolean }[] = [];
  for (const file of files) {
    parse(file).walkDecls(/^--/, (declaration) => {
      const text = declaration.value.replace(/\/\*[^*]*\*\//g, "").trim();
      definitions.push({ file, name: declaration.prop, text, isGlobal: isGlobal(declaration) });
    });
  }

  const texts = new Map(definitions.toReversed().map(({ name, text }) => [name, text]));
  const varying = new Set(
    definitions.filter(({ name, text }) => texts.get(name) !== text).map(({ name }) => name),
  );
  const resolve = followAliases(texts, (text) => /^var\(\s*(--[^\s,)]+)\s*(?:,.*)?\)$/.exec(text)?.[1]);

  const tokens = definitions.map(({ file, name, text, isGlobal }): Token => {
    const value = resolve(text);
    const wrapper = HSL_CHANNELS.test(value) ? "hsl" : RGB_CHANNELS.test(value) ? "rgb" : undefined;
    const wrap = (inner: string) => (wrapper ? `${wrapper}(${inner})` : inner);
    const isConstant = isGlobal && value === text && !varying.has(name);
    return { name: wrap(`var(${name})`), value: wrap(value), file, isConstant, isCss: true };
  });
  return [...new Map(tokens.map((token) => [`${token.name} ${token.value}`, token])).values()];
}

function parse(file: string): Root {
  const text = projectFiles.readText(file) ?? "";
  try {
    return getPostcss().parse(text, { map: false });
  } catch (cause) {
    const reason = getErrorMessage(cause).replace("<css input>:", "");
    throw new GuardlintError(`The token file ${file} is not valid CSS (${reason}).`, { cause });
  }
}

/** Whether every element sees it, under any media. */
function isGlobal({ parent }: Declaration): boolean {
  const outer = parent?.parent;
  if (outer?.type !== "root" && !(outer?.type === "atrule" && outer.name === "layer")) return false;
  if (parent?.type === "atrule") return parent.name === "theme";
  return parent?.type === "rule" && parent.selectors.some((selector) => /^(?::root|html)$/.test(selector));
}
