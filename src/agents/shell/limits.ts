/** How far a command is read. docs/reference.md states those that users meet. */
export const LIMITS = {
  commandLength: 2_000_000,
  /** Programs started, counting each round of a loop. */
  steps: 20_000,
  /** Characters produced by expansion, in all. */
  expandedLength: 40_000_000,
  /** Scripts within scripts: `bash -c`, `eval`, functions and wrappers. */
  depth: 32,
  /** Variables and functions of one shell. Each subshell copies them. */
  names: 500,
  /** Rounds of one loop, and words from one brace expansion. */
  repeats: 1000,
  /** Folder entries visited by globs and `find`, in all. Further matches are unknown. */
  folderEntries: 20_000,
  /** Characters of a path or a glob. No system opens a longer one. */
  pathLength: 4096,
  /** Characters of a sourced file whose functions are followed. */
  sourcedLength: 20_000,
  /** Characters of file text that are followed, in all. Further text is unknown. */
  followedLength: 40_000_000,
  /** Bytes of a file whose text is followed through a copy or an append. */
  fileSize: 2_000_000,
} as const;

/** The parser's own limit, past which it skips what it finds. */
export const TOO_DEEP = "its syntax nests more than 256 levels deep";

export class LimitError extends Error {
  override name = "LimitError";
}

/** Counts work and returns the total. It ends the reading once there has been more than `limit` of it. */
export function createBudget(limit: number, unit: string): (amount: number) => number {
  let spent = 0;
  return (amount) => {
    spent += amount;
    if (spent > limit) throw new LimitError(`it takes more than ${limit} ${unit}`);
    return spent;
  };
}
