import { expand } from "brace-expansion";
import type { Risk } from "./format.ts";
import { createPathMatcher, isExclusion, isGlob, normalizePattern } from "./patterns.ts";

const ANY_DEPTH = "**";

/**
 * `seam` when a scope and a seam overlap as they are written, or one of `files` is in both. Without `files` the answer
 * never changes while people work, which makes it the least that a ledger may say.
 */
export function computeRisk(
  scope: readonly string[],
  seams: readonly string[],
  files: Iterable<string> = [],
): Risk {
  const seamShapes = toShapes(seams);
  if (toShapes(scope).some((shape) => seamShapes.some((seam) => overlaps(shape, seam)))) return "seam";
  const [isInScope, isSeam] = [createPathMatcher(scope), createPathMatcher(seams)];
  return [...files].some((file) => isInScope(file) && isSeam(file)) ? "seam" : "interior";
}

/** Each pattern as lists of segments. A plain name with no extension may be a folder. */
function toShapes(patterns: readonly string[]): string[][] {
  return patterns
    .filter((pattern) => !isExclusion(pattern))
    .flatMap((pattern) => expand(normalizePattern(pattern)))
    .map((pattern) => {
      const isFile = isGlob(pattern) || /[^/]\.\w+$/.test(pattern);
      return isFile ? pattern.split("/") : [...pattern.split("/"), ANY_DEPTH];
    });
}

/**
 * Whether one path could match both. In theory every folder could hold an `auth` folder one day, so where a seam's
 * `**` reaches further than the scope's, the scope must spell out the rest, and its wildcards no longer stand for it.
 */
function overlaps(scope: readonly string[], seam: readonly string[]): boolean {
  const tried = new Set<string>();
  function visit(i: number, j: number, mustSpell: boolean): boolean {
    const key = [i, j, mustSpell].join();
    if (tried.has(key)) return false;
    tried.add(key);
    const [own, wanted] = [scope[i], seam[j]];
    if (own === undefined && wanted === undefined) return true;
    if (wanted === ANY_DEPTH) {
      if (visit(i, j + 1, mustSpell)) return true;
      return own !== undefined && visit(i + 1, j, mustSpell || own !== ANY_DEPTH);
    }
    if (own === ANY_DEPTH) {
      return visit(i + 1, j, mustSpell) || (wanted !== undefined && !mustSpell && visit(i, j + 1, mustSpell));
    }
    if (own === undefined || wanted === undefined) return false;
    const fits = mustSpell ? matchesName(wanted, own.replaceAll("*", "x")) : couldBeSameName(own, wanted);
    return fits && visit(i + 1, j + 1, mustSpell);
  }
  return visit(0, 0, seam[0] === ANY_DEPTH && scope[0] !== ANY_DEPTH);
}

function matchesName(pattern: string, name: string): boolean {
  return isGlob(pattern) ? createPathMatcher([pattern])(name) : pattern === name;
}

function couldBeSameName(a: string, b: string): boolean {
  if (!isGlob(a)) return matchesName(b, a);
  if (!isGlob(b)) return matchesName(a, b);
  const [partsOfA, partsOfB] = [a.split(/[*?]/), b.split(/[*?]/)];
  const [startA = "", startB = ""] = [partsOfA[0], partsOfB[0]];
  const [endA = "", endB = ""] = [partsOfA.at(-1), partsOfB.at(-1)];
  return (
    (startA.startsWith(startB) || startB.startsWith(startA)) && (endA.endsWith(endB) || endB.endsWith(endA))
  );
}
