import { createDerivedCache } from "../../project/files.ts";
import { GuardlintError } from "../../platform/errors.ts";
import { groupBy } from "../../platform/group-by.ts";
import { lazy, memoize } from "../../platform/lazy.ts";
import { createNearestFinder, normalizeTokenColor } from "./color.ts";
import { readCssTokens } from "./css-tokens.ts";
import { readJsonTokens } from "./json-tokens.ts";
import { isStylesheet } from "./location.ts";
import { readScriptTokens } from "./script-tokens.ts";
import type { Token } from "./token.ts";

/** A project's colour tokens. Colours are in the form that `normalizeColor` gives. */
export interface Palette {
  /** The scripts and JSON files that the token files take their colours from. */
  sources: ReadonlySet<string>;
  /** Why a token file could not be read. */
  problem: string | undefined;
  /** The tokens with this colour, constant ones first. */
  getEqual(color: string): readonly Token[];
  /** The tokens that look most like this colour, nearest first. */
  getNearest(color: string): readonly Token[];
}

const NEAREST_COUNT = 3;

const cached = createDerivedCache<Palette>();

/** Reads these token files, and again once they or what they import have changed. */
export function loadPalette(files: string[]): Palette {
  return cached(files.join("\n"), () => {
    const only = (extension: RegExp) => files.filter((file) => extension.test(file));
    const { tokens, sources } = readScriptTokens(only(/\.[cm]?[jt]sx?$/i));
    try {
      const others = [
        readJsonTokens(only(/\.(?:jsonc?|tokens)$/i)),
        readCssTokens(files.filter(isStylesheet)),
      ];
      return { ...index([tokens, ...others].flat()), sources, problem: undefined };
    } catch (error) {
      if (!(error instanceof GuardlintError)) throw error;
      return { ...index(tokens), sources, problem: error.message };
    }
  });
}

function index(tokens: Token[]): Pick<Palette, "getEqual" | "getNearest"> {
  const constantFirst = tokens.toSorted((a, b) => Number(b.isConstant) - Number(a.isConstant));
  const byColor = groupBy(constantFirst, ({ value }) => normalizeTokenColor(value) ?? "");
  byColor.delete("");
  const getEqual = (color: string) => byColor.get(color) ?? [];
  const getFinder = lazy(() => createNearestFinder([...byColor.keys()]));
  // One token for each colour, so that the choice is among different colours.
  const getNearest = memoize((color) =>
    (byColor.size === 0 ? [] : getFinder()(color))
      .slice(0, NEAREST_COUNT)
      .flatMap((near) => getEqual(near).slice(0, 1)),
  );
  return { getEqual, getNearest };
}
