import type { Lab65 } from "culori";
import { lazy, loadPackage } from "../../platform/lazy.ts";

const getCulori = lazy(() => loadPackage("culori") as typeof import("culori"));

const HEX = /^#(?:[\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/i;

/** A colour that is a whole string or a declaration's value, as in a token file and unlike an issue's number. */
export const DEFINES_COLOR = /(?:["'`]|: *)(?:#[\da-f]{3,8}\b|(?:rgba?|hsla?|oklch)\( *[\d.])/i;

/** Any CSS colour as `#rrggbbaa` in lower case, so that two spellings of one colour are equal. */
export function normalizeColor(text: string): string | undefined {
  if (!HEX.test(text)) return text.startsWith("#") ? undefined : getCulori().formatHex8(text.toLowerCase());
  const digits = text.length <= 5 ? text.replace(/\w/g, "$&$&") : text;
  return digits.toLowerCase().padEnd(9, "f");
}

/** The same for a token's value, where `700` is a weight and `tan` may be anything. */
export function normalizeTokenColor(text: string): string | undefined {
  return /^(?:#|[a-z]+\()/i.test(text) ? normalizeColor(text) : undefined;
}

/** CIEDE2000 is slow, so only this many colours, the closest in plain Lab, are ranked with it. */
const SHORTLIST = 16;
/** Opaque and clear are as far apart as black and white. */
const ALPHA_WEIGHT = 100;

/** Ranks `colors` by how close they look to a colour, nearest first. All are in normal form. */
export function createNearestFinder(colors: string[]): (color: string) => string[] {
  const { converter, differenceCiede2000 } = getCulori();
  const toLab = converter("lab65") as (color: string) => Lab65;
  const getDifference = differenceCiede2000();
  const getAlphaGap = (a: Lab65, b: Lab65) => ALPHA_WEIGHT * ((a.alpha ?? 1) - (b.alpha ?? 1));
  const points = colors.map((color) => ({ color, lab: toLab(color) }));

  return (color) => {
    const target = toLab(color);
    const shortlist: { color: string; lab: Lab65; gap: number }[] = [];
    for (const point of points) {
      const { l, a, b } = point.lab;
      const gap =
        (l - target.l) ** 2 + (a - target.a) ** 2 + (b - target.b) ** 2 + getAlphaGap(point.lab, target) ** 2;
      if (gap >= (shortlist[SHORTLIST - 1]?.gap ?? Infinity)) continue;
      shortlist.splice(shortlist.findLastIndex((other) => other.gap <= gap) + 1, 0, { ...point, gap });
      shortlist.splice(SHORTLIST);
    }
    return shortlist
      .map(({ color, lab }) => ({
        color,
        gap: Math.hypot(getDifference(target, lab), getAlphaGap(target, lab)),
      }))
      .sort((a, b) => a.gap - b.gap)
      .map(({ color }) => color);
  };
}
