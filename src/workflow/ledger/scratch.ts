import path from "node:path";
import { splitNul, tryGit } from "../../platform/git/run.ts";

/** The names under which people keep a command's output. guardlint's own unfinished writes end in `.tmp` too. */
const SCRATCH_NAMES = [
  /\.(?:log(?:\.\d+)?|out|err|tmp)$/i,
  /(?:^|[._-])(?:out|output|stdout|stderr|err|errors|logs?|results?|report|tests?|lint|tsc|build)(?:[._-]?\d+)?\.txt$/i,
  /(?:^|[._-])(?:output|results?|report|junit)\.(?:json|xml)$/i,
];

export function hasScratchName(file: string): boolean {
  return SCRATCH_NAMES.some((name) => name.test(path.posix.basename(file)));
}

/** Leaves out saved output, such as that of `npm test > test.log`. It is nobody's work until git tracks it. */
export function withoutScratch(root: string, files: readonly string[]): string[] {
  if (!files.some(hasScratchName)) return [...files];
  const listed = tryGit(root, ["ls-files", "-z", "--with-tree=HEAD"]) ?? tryGit(root, ["ls-files", "-z"]);
  const tracked = new Set(splitNul(listed));
  return files.filter((file) => !hasScratchName(file) || tracked.has(file));
}
