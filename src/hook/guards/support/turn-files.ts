import path from "node:path";
import { toRelative } from "../../../platform/files/paths.ts";
import type { Repository } from "../../../platform/git/repository.ts";
import type { GuardContext, Verdict } from "../../guard.ts";
import { withoutExempt } from "./exemptions.ts";

/** What the turn changed, by path from the root. */
export function listTurnFiles({ root }: Repository, { turn }: GuardContext): Set<string> {
  const files = turn ? [...turn.changes.map(({ file }) => file), ...turn.tooLarge] : [];
  return new Set(files.map((file) => toRelative(root, file)));
}

/** Sends the agent back over files that it could not have written in the hook's sight. */
export function reportTurnFiles(
  repository: Repository,
  { call }: GuardContext,
  suspects: readonly string[],
  describe: (files: string[]) => string,
): Verdict[] {
  const files = withoutExempt(repository, suspects);
  if (files[0] === undefined) return [];
  const lead = call.isResumedTurn
    ? "The agent left this in the project."
    : "This changed during the turn. Undo it before you finish; if it is not your change, leave it and tell the user.";
  const message = `${lead} ${describe(files)}`;
  return [{ outcome: "blocked", path: path.join(repository.root, files[0]), message }];
}
