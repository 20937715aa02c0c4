import { GuardlintError } from "../../../platform/errors.ts";
import { isInside } from "../../../platform/files/paths.ts";
import type { Repository } from "../../../platform/git/repository.ts";
import { keepCopy } from "../../../workflow/copies/keep.ts";
import type { GuardContext } from "../../guard.ts";
import { addFileLosses } from "./file-losses.ts";
import { addGitLosses } from "./git-losses.ts";
import { Losses } from "./losses.ts";

/** Time to answer in, after the copying has been given up. */
const RESERVE_MS = 3000;

/** Keeps what a call would lose in the project, and in each other repository that it concerns. Throws if it cannot. */
export function keepCopies(
  { call, repository: project, deadline }: GuardContext,
  { isDryRun = false },
): void {
  const losses = new Losses();
  addFileLosses(losses, call.actions, project);
  addGitLosses(losses, call.actions, project);
  const all = losses.list();
  const isDeleted = ({ commonDir }: Repository) => losses.deletedGitDirs.has(commonDir);
  if (project && isDeleted(project) && all.length > 0)
    throw new GuardlintError(`it deletes ${project.commonDir}, which holds the history and the copies`);
  if (isDryRun) return;

  const command = call.actions.find((action) => action.kind === "run")?.command ?? "a file tool's call";
  const keep = (store: Repository, kept: typeof all) =>
    keepCopy(store, kept, { command, origin: (project ?? store).root, deadline: deadline - RESERVE_MS });
  if (project) keep(project, all);
  for (const loss of all) {
    const { repository } = loss;
    // From a nested repository, `guardlint restore` finds the project's copy.
    const isCovered =
      project && (repository.commonDir === project.commonDir || isInside(project.root, repository.root));
    if (isCovered || (project && isDeleted(repository))) continue;
    if (isDeleted(repository)) throw new GuardlintError(`it deletes the repository in ${repository.root}`);
    keep(repository, [loss]);
  }
}
