import type { Config } from "../../project/config/schema.ts";
import { getStats } from "../../platform/files/read.ts";
import { findRepository, type Repository } from "../../platform/git/repository.ts";
import { git } from "../../platform/git/run.ts";
import { readActive } from "./active.ts";
import { isNamedAfter, readTicketRecord } from "./tickets.ts";

export interface Worktree {
  repository: Repository;
  /** `undefined` when HEAD is detached, as in a rebase. */
  branch: string | undefined;
}

/** The checkouts of this repository that are on disk, the main one first. */
export function listWorktrees({ root }: Repository): Worktree[] {
  return git(root, ["worktree", "list", "--porcelain"])
    .split("\n\n")
    .flatMap((entry) => {
      const folder = /^worktree (.+)/.exec(entry)?.[1];
      if (folder === undefined || /^(?:bare|prunable)\b/m.test(entry) || !getStats(folder)) return [];
      const repository = findRepository(folder);
      return repository ? { repository, branch: /^branch refs\/heads\/(.+)/m.exec(entry)?.[1] } : [];
    });
}

export function getTicketBranch(config: Config, ticket: string): string {
  return config.worktree.branchPrefix + ticket;
}

/** The linked worktree where a ticket is worked on, whether `worktree new` made it or a person did. */
export function findTicketWorktree(
  repository: Repository,
  config: Config,
  ticket: string,
): Worktree | undefined {
  const linked = listWorktrees(repository).filter((worktree) => worktree.repository.isLinkedWorktree);
  const names = [readTicketRecord(repository, ticket).branch, getTicketBranch(config, ticket)];
  const namedAfter = linked.filter(({ branch }) => branch !== undefined && isNamedAfter(branch, ticket));
  return (
    linked.find(({ branch }) => branch !== undefined && names.includes(branch)) ??
    linked.find((worktree) => readActive(worktree.repository)?.ticket === ticket) ??
    (namedAfter.length === 1 ? namedAfter[0] : undefined)
  );
}
