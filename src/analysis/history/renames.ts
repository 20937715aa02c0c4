import { groupBy } from "../../platform/group-by.ts";

/** Git's own threshold for a rename. */
const MIN_SIMILARITY = 0.5;

/** A line that this many files share, such as an import, tells nothing about which of them was renamed. */
const MAX_FILES_PER_LINE = 50;

type RenameFinder = (text: string, isFree?: (file: string) => boolean) => string | undefined;

/**
 * Finds which of the files that are gone a new text continues, if any. Git cannot: it pairs neither untracked files
 * nor text that is not written yet.
 */
export function createRenameFinder(gone: ReadonlyMap<string, string>): RenameFinder {
  if (gone.size === 0) return () => undefined;
  const files = [...gone].map(([file, text]) => ({ file, lines: getLines(text) }));
  const filesByLine = groupBy(
    files.flatMap((old) => [...old.lines].map((line) => ({ line, old }))),
    ({ line }) => line,
  );

  return (text, isFree = () => true) => {
    const lines = getLines(text);
    const sharing = [...lines].map((line) => filesByLine.get(line) ?? []);
    const candidates = new Set(
      sharing
        .filter(({ length }) => length <= MAX_FILES_PER_LINE)
        .flat()
        .map(({ old }) => old),
    );
    const [best] = [...candidates]
      .filter(({ file }) => isFree(file))
      .map((old) => ({ file: old.file, similarity: getSimilarity(lines, old.lines) }))
      .sort((a, b) => b.similarity - a.similarity);
    return best && best.similarity >= MIN_SIMILARITY ? best.file : undefined;
  };
}

function getLines(text: string): Set<string> {
  const lines = text.split("\n").map((line) => line.trim());
  return new Set(lines.filter((line) => /[\p{L}\p{N}]/u.test(line)));
}

function getSimilarity(a: Set<string>, b: Set<string>): number {
  return (2 * [...a].filter((line) => b.has(line)).length) / (a.size + b.size);
}
