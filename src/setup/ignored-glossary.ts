import path from "node:path";
import { toRelative } from "../platform/files/paths.ts";
import { getStats } from "../platform/files/read.ts";
import { listIgnored } from "../platform/git/ignored.ts";
import { DEFAULT_GLOSSARY } from "../project/paths/glossary.ts";
import type { Fault } from "./fault.ts";
import type { InstallRecord } from "./record.ts";

/** A glossary that is never committed bans nothing in any other checkout. */
export function findIgnoredGlossary(root: string, glossary: string): Fault | undefined {
  const file = toRelative(root, path.resolve(root, glossary));
  if (listIgnored(root, [file]).length === 0) return undefined;
  return {
    problem: `Git ignores ${file}, so clones, new worktrees and CI ban none of its terms.`,
    remedy: `Run \`git add -f ${file}\` where it was written, and commit it.`,
  };
}

/** The same for the glossary that `init` wrote, which a clone does not even have. */
export function findIgnoredStarter(root: string, { copies }: InstallRecord): Fault | undefined {
  const isInUse = DEFAULT_GLOSSARY in copies || getStats(path.join(root, DEFAULT_GLOSSARY)) !== undefined;
  return isInUse ? findIgnoredGlossary(root, DEFAULT_GLOSSARY) : undefined;
}
