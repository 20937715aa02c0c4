import { lazy, loadPackage } from "../../platform/lazy.ts";

// Gemini CLI's own thresholds.
const MIN_SEARCH_LENGTH = 10;
const MAX_WORK = 4e8;
const MAX_DIFFERENCE = 0.1;
const WHITE_SPACE_WEIGHT = 0.1;

const getLevenshtein = lazy(() => loadPackage("fastest-levenshtein") as typeof import("fastest-levenshtein"));

/** The first line of each run of `lines` that Gemini CLI takes for `searchLines` despite a few typos, in order. */
export function findSimilarLines(lines: readonly string[], searchLines: readonly string[]): number[] {
  const { length } = searchLines.join("");
  if (length < MIN_SEARCH_LENGTH || lines.length * length ** 2 > MAX_WORK) return [];

  const count = searchLines.length;
  const getDifference = createComparison(toBlock(searchLines));
  const candidates: { first: number; difference: number }[] = [];
  for (let first = 0; first + count <= lines.length; first++) {
    const difference = getDifference(toBlock(lines.slice(first, first + count)));
    if (difference <= MAX_DIFFERENCE) candidates.push({ first, difference });
  }

  // Of runs that overlap, the closest wins.
  const isTaken = new Uint8Array(lines.length);
  const chosen: number[] = [];
  for (const { first } of candidates.sort((a, b) => a.difference - b.difference)) {
    if (isTaken[first] || isTaken[first + count - 1]) continue;
    isTaken.fill(1, first, first + count);
    chosen.push(first);
  }
  return chosen.sort((a, b) => a - b);
}

/** The edit distance from `search` as a share of its length. It is not worked out where lengths rule a match out. */
function createComparison(search: string): (block: string) => number {
  const denseSearch = withoutWhiteSpace(search);
  return (block) => {
    if (Math.abs(block.length - search.length) > search.length) return Infinity;
    const dense = withoutWhiteSpace(block);
    if (Math.abs(dense.length - denseSearch.length) / search.length > MAX_DIFFERENCE * 2) return Infinity;
    const { distance } = getLevenshtein();
    const denseDistance = distance(dense, denseSearch);
    return (denseDistance + (distance(block, search) - denseDistance) * WHITE_SPACE_WEIGHT) / search.length;
  };
}

function toBlock(lines: readonly string[]): string {
  return lines.map((line) => line.trimEnd()).join("\n");
}

function withoutWhiteSpace(text: string): string {
  return text.replaceAll(/\s/g, "");
}
