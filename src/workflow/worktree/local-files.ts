import { cpSync, readFileSync, rmSync } from "node:fs";
import path from "node:path";
import { isInside, isLink, toRelative } from "../../platform/files/paths.ts";
import { getStats } from "../../platform/files/read.ts";
import { writeFile } from "../../platform/files/write.ts";
import { git, splitNul } from "../../platform/git/run.ts";
import { ATTRIBUTES_FILE, getLedgerPath, getPrdPath, getSpecPath } from "../../project/paths/ledger.ts";
import { listTickets } from "../ledger/read.ts";

// What a checkout of the branch does not bring to a new worktree.

/** Copies the untracked files that match, with their modes. A file that is there already is kept. */
export function copyEnvFiles(from: string, to: string, globs: readonly string[]): string[] {
  if (globs.length === 0) return [];
  const pathspecs = globs.map((glob) => `:(glob)${glob.replace(/^\.?\//, "")}`);
  return listUntracked(from, ["--exclude=node_modules", "--", ...pathspecs]).filter((file) =>
    copy(from, to, file),
  );
}

/** Moves the ticket's uncommitted PRD, spec and ledger. Copies would later make git refuse the fast-forward. */
export function moveTicketFiles(from: string, to: string, ticket: string): string[] {
  const hasOtherLedger = listTickets(from).some((other) => other !== ticket);
  const files = [
    getPrdPath(ticket),
    getSpecPath(ticket),
    getLedgerPath(ticket),
    ...(hasOtherLedger ? [] : [ATTRIBUTES_FILE]),
  ];
  const moved = listUntracked(from, ["--", ...files]).filter((file) => copy(from, to, file));
  for (const file of moved) rmSync(path.join(from, file));
  return moved;
}

/**
 * A relative `core.hooksPath` is looked up in each worktree, and husky's `.husky/_` is not committed. Without it, git
 * runs no hook there and says nothing.
 */
export function copyHooksFolder(from: string, to: string): void {
  const hooks = path.resolve(to, git(to, ["rev-parse", "--git-path", "hooks"]));
  if (!isInside(to, hooks)) return;
  const folder = toRelative(to, hooks);
  const isCommitted = git(from, ["ls-files", "--", folder]) !== "";
  if (getStats(hooks) || isCommitted || !getStats(path.join(from, folder))) return;
  cpSync(path.join(from, folder), hooks, { recursive: true });
  if (!getStats(path.join(hooks, ".gitignore"))) writeFile(path.join(hooks, ".gitignore"), "*\n");
}

function listUntracked(root: string, args: readonly string[]): string[] {
  return splitNul(git(root, ["ls-files", "-z", "--others", ...args]));
}

function copy(from: string, to: string, file: string): boolean {
  const [source, target] = [path.join(from, file), path.join(to, file)];
  const stats = getStats(source);
  if (!stats?.isFile() || getStats(target) || isLink(target)) return false;
  // In one step, since a second run would keep half a copy.
  writeFile(target, readFileSync(source), { mode: stats.mode });
  return true;
}
