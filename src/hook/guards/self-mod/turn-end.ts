import path from "node:path";
import { isInside, toRelative } from "../../../platform/files/paths.ts";
import { getStats, listFolder } from "../../../platform/files/read.ts";
import type { Repository } from "../../../platform/git/repository.ts";
import { splitNul, tryGit } from "../../../platform/git/run.ts";
import type { GuardContext, Verdict } from "../../guard.ts";
import { hasDroppedGitHooks, hasDroppedGuardlint } from "./content.ts";
import type { Harness } from "./harness.ts";
import { PROTECTIONS, type Protection } from "./places.ts";

/** Ordinary work changes these: our own log, an install, `git push -u`. */
const EVERYDAY: Protection[] = [PROTECTIONS.state, PROTECTIONS.code, PROTECTIONS.gitConfig];

/** Tells the person of protected files that changed during the turn. It may be their own edit, so it blocks nothing. */
export function reportChangedHarness(context: GuardContext, harness: Harness): Verdict[] {
  const { repository, turn } = context;
  if (!repository || !turn) return [];
  const changed = [
    ...turn.changes.map(({ file }) => file),
    ...listUnseenByGit(harness, repository, turn.since),
  ];

  const tell = (file: string, what: string): Verdict => {
    const message = `${toRelative(repository.root, file)} changed during this turn, and ${what}. If that was not you, look at the change.`;
    return { outcome: "warned", isForPerson: true, path: file, message };
  };
  const removals = turn.changes.filter((change) => hasDroppedGuardlint(change, repository.root));
  return [
    ...changed.flatMap((file) => {
      const protection = harness.findProtection(file);
      return protection ? tell(file, `is ${protection.what}`) : [];
    }),
    ...turn.changes
      .filter(hasDroppedGitHooks)
      .map(({ file }) => tell(file, "has lost or changed a git hook")),
    ...removals.map(({ file }) => tell(file, "no longer depends on guardlint")),
  ];
}

/** Git's hooks, and ignored files such as local settings, which only their times can tell of. */
function listUnseenByGit(harness: Harness, { root, commonDir }: Repository, since: number): string[] {
  if (since === 0) return [];
  const touched = harness
    .list()
    .filter((place) => !EVERYDAY.some((everyday) => everyday === harness.findProtection(place)))
    .flatMap((place) =>
      getStats(place)?.isDirectory() ? listFolder(place).map((name) => path.join(place, name)) : place,
    )
    .filter((file) => getStats(file)?.isFile() && (getStats(file)?.ctimeMs ?? 0) >= since);
  const inWorktree = touched.filter((file) => isInside(root, file) && !isInside(commonDir, file));
  const ignored =
    inWorktree.length > 0
      ? tryGit(root, ["check-ignore", "--stdin", "-z"], { input: inWorktree.join("\0") })
      : "";
  return [...new Set([...touched.filter((file) => isInside(commonDir, file)), ...splitNul(ignored)])];
}
