import path from "node:path";
import { getStats, listFolder } from "../../platform/files/read.ts";
import { findDefaultBranch } from "../../platform/git/default-branch.ts";
import { findCommit } from "../../platform/git/objects.ts";
import { requireRepository, type Repository } from "../../platform/git/repository.ts";
import { git, tryGit } from "../../platform/git/run.ts";
import { readActive, setActive } from "../ledger/active.ts";
import { listUncommittedWork } from "../ledger/content.ts";
import { getPrdPath } from "../../project/paths/ledger.ts";
import { withWorkflowLock, type Workspace } from "../ledger/store.ts";
import { updateTicketRecord } from "../ledger/tickets.ts";
import { describeFailure, runUntilFailure, type Progress } from "../../platform/process/run-command.ts";
import { findPackageManager, spellCommand } from "../../project/packages.ts";
import { getErrorMessage, GuardlintError } from "../../platform/errors.ts";
import { findTicketWorktree, getTicketBranch } from "../ledger/worktrees.ts";
import { copyEnvFiles, copyHooksFolder, moveTicketFiles } from "./local-files.ts";

export interface NewWorktree {
  ticket: string;
  path: string;
  branch: string;
  copied: string[];
  moved: string[];
  /** Why the set-up stopped. The worktree stays, and a second run takes it up again. */
  failure: string | null;
  warnings: string[];
}

interface Options {
  from?: string;
  progress: Progress;
  /** Turns a worktree's git hooks on, and returns what still keeps pre-push from running. */
  activateGitHooks: (worktree: Repository) => Promise<{ problem: string; remedy: string } | undefined>;
}

/** Makes a ticket's worktree beside the main checkout, or completes the one that it has. */
export async function createWorktree(
  workspace: Workspace,
  ticket: string,
  { from, progress, activateGitHooks }: Options,
): Promise<NewWorktree> {
  const { repository, config } = workspace;
  const existing = findTicketWorktree(repository, config, ticket);
  const branch = existing?.branch ?? getTicketBranch(config, ticket);
  const worktree = existing?.repository ?? addWorktree(workspace, ticket, branch, from);
  const { root, mainRoot } = worktree;
  if (existing) progress.say(`${ticket} has a worktree already, so only its set-up is run.`);

  const copied = copyEnvFiles(mainRoot, root, config.worktree.envFiles);
  const moved = await withWorkflowLock(repository, () => {
    updateTicketRecord(repository, ticket, { branch });
    if (!readActive(worktree)) setActive(worktree, { ticket });
    return moveTicketFiles(repository.root, root, ticket);
  });
  const options = { cwd: root, progress, timeoutSeconds: config.ledger.timeoutSeconds };
  const { failure } = await runUntilFailure(config.worktree.setup, options);

  const warnings = await ensureGitHooks(worktree, activateGitHooks);
  for (const file of listUncommittedWork(root).filter((file) => copied.includes(file))) {
    warnings.push(`Git does not ignore ${file}. Add it to .gitignore, or it may be committed.`);
  }
  if (!getStats(path.join(root, getPrdPath(ticket))))
    warnings.push(`${getPrdPath(ticket)} is not there yet.`);
  const hasPackages = (checkout: string) => getStats(path.join(checkout, "node_modules")) !== undefined;
  if (hasPackages(mainRoot) && !hasPackages(root) && config.worktree.setup.length === 0) {
    const install = spellCommand(await findPackageManager(root), "agent", ["install"]);
    warnings.push(
      `No packages are installed there: run \`${install}\` in it. worktree.setup in guardlint.config.json can do that each time.`,
    );
  }
  return {
    ticket,
    path: root,
    branch,
    copied,
    moved,
    failure: failure ? describeFailure(failure) : null,
    warnings,
  };
}

function addWorktree(
  { repository, config }: Workspace,
  ticket: string,
  branch: string,
  from?: string,
): Repository {
  const { root, mainRoot } = repository;
  const folder = `${mainRoot}-${ticket}`;
  if (listFolder(folder).length > 0 || getStats(folder)?.isFile()) {
    throw new GuardlintError(`${folder} exists, and is not the worktree of ${ticket}. Move it away first.`);
  }
  if (tryGit(root, ["check-ref-format", "--branch", branch]) === undefined) {
    throw new GuardlintError(`Git does not take "${branch}" as the name of a branch.`);
  }
  const { localTip, remote } = findDefaultBranch(repository, config.defaultBranch);
  const start = findCommit(root, from ?? localTip ?? remote?.tip ?? "HEAD")?.oid;
  if (start === undefined) {
    throw new GuardlintError(
      from ? `"${from}" is not a commit here.` : "A worktree needs a commit to start from. Commit first.",
    );
  }
  const isNewBranch = !findCommit(root, `refs/heads/${branch}`);
  // Git still lists a worktree whose folder was removed by hand, and would refuse its place and its branch.
  tryGit(root, ["worktree", "remove", folder]);
  git(root, [
    "worktree",
    "add",
    "--quiet",
    ...(isNewBranch ? ["-b", branch, folder, start] : [folder, branch]),
  ]);
  return requireRepository(folder);
}

async function ensureGitHooks(
  worktree: Repository,
  activateGitHooks: Options["activateGitHooks"],
): Promise<string[]> {
  copyHooksFolder(worktree.mainRoot, worktree.root);
  try {
    const fault = await activateGitHooks(worktree);
    return fault ? [`${fault.problem} ${fault.remedy}`] : [];
  } catch (error) {
    // The worktree is there by now, and its path must still be printed.
    return [`Its git hooks could not be checked: ${getErrorMessage(error)}`];
  }
}
