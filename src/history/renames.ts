/** Git's own threshold for a rename. */
const MIN_SIMILARITY = 0.5;

/** A line that this many files share, such as an import, tells nothing about which of them was renamed. */
const MAX_FILES_PER_LINE = 50;

/**
 * Finds which of the files that are gone a new text continues, if any. Git cannot: it pairs neither untracked files
 * nor text that is not written yet.
 */
export function createRenameFinder(gone: ReadonlyMap<string, string>): (text: string) => string | undefined {
  const linesByFile = new Map([...gone].map(([file, text]) => [file, getLines(text)]));
  const filesByLine = new Map<string, string[]>();
  for (const [file, lines] of linesByFile) {
    for (const line of lines) {
      const files = filesByLine.get(line) ?? [];
      filesByLine.set(line, files);
      files.push(file);
    }
  }

  return (text) => {
    const lines = getLines(text);
    const holders = [...lines].map((line) => filesByLine.get(line) ?? []);
    const candidates = new Set(holders.filter((files) => files.length <= MAX_FILES_PER_LINE).flat());
    const scores = [...candidates].map((file) => ({
      file,
      similarity: getSimilarity(lines, linesByFile.get(file) ?? new Set()),
    }));
    return scores.filter(({ similarity }) => similarity >= MIN_SIMILARITY).sort((a, b) => b.similarity - a.similarity)[0]?.file;
  };
}

function getLines(text: string): Set<string> {
  return new Set(text.split("\n").map((line) => line.trim()).filter((line) => /[\p{L}\p{N}]/u.test(line)));
}

function getSimilarity(a: Set<string>, b: Set<string>): number {
  return (2 * [...a].filter((line) => b.has(line)).length) / (a.size + b.size);
}
