import { createHash } from "node:crypto";
import path from "node:path";
import { loadConfig } from "../../project/config/load.ts";
import type { Config } from "../../project/config/schema.ts";
import { withLock } from "../../platform/files/lock.ts";
import { writeJson } from "../../platform/files/write.ts";
import {
  getCurrentBranch,
  getSharedStatePath,
  readHeadCommit,
  requireRepository,
  type Repository,
} from "../../platform/git/repository.ts";
import { GuardlintError } from "../../platform/errors.ts";
import { lazy } from "../../platform/lazy.ts";
import { findTicketWorktree } from "./worktrees.ts";
import { readActive } from "./active.ts";
import { isFinished, type Ledger, type Task } from "./format.ts";
import { readOutcomes, type OutcomeLookup } from "./outcomes.ts";
import { getLedgerPath, getPrdPath } from "../../project/paths/ledger.ts";
import { readLedger } from "./read.ts";
import { computeRisk } from "./risk.ts";
import { isNamedAfter, readTicketRecord, updateTicketRecord } from "./tickets.ts";
import { getActiveElapsed } from "./time.ts";

/** A worktree with its settings. */
export interface Workspace {
  repository: Repository;
  config: Config;
}

/** A gate that did not open: the command was used rightly, and the answer is no. */
export class GateError extends GuardlintError {}

export function openWorkspace(start?: string): Workspace {
  const repository = requireRepository(start);
  return { repository, config: loadConfig(repository.root) };
}

/** One lock for ledgers, outcomes and state. It lies in git's directory, so a kill leaves the working tree clean. */
export function withWorkflowLock<T>(repository: Repository, work: () => T): Promise<T> {
  return withLock(getSharedStatePath(repository, "workflow"), work);
}

/** A finished ledger is not held to seams that were added since, so there the task's outcomes must say `seam` too. */
export function findLoweredRisk(
  { repository, config }: Workspace,
  ledger: Ledger,
  getOutcomes = lazy(() => readOutcomes(repository.root)),
): Task | undefined {
  return ledger.tasks.find(
    (task) =>
      task.risk === "interior" &&
      computeRisk(task.scope_paths, config.ledger.seams) === "seam" &&
      (!isFinished(ledger) || getOutcomes()(ledger.ticket, task.id).at(-1)?.risk === "seam"),
  );
}

/** A ticket's ledger, validated. To open many, pass `getOutcomes`, so that their one file is read once. */
export function openLedger(
  { repository, config }: Workspace,
  ticket: string,
  getOutcomes?: () => OutcomeLookup,
): Ledger {
  const ledger = readLedger(repository.root, ticket);
  if (!ledger) {
    requireOwnWorktree({ repository, config }, ticket);
    throw new GuardlintError(
      `${ticket} has no ledger here. Run \`guardlint ledger new ${getPrdPath(ticket)}\`.`,
    );
  }
  const lowered = findLoweredRisk({ repository, config }, ledger, getOutcomes);
  if (!lowered) return ledger;
  throw new GuardlintError(
    `${getLedgerPath(ticket)} is not valid: the risk of ${lowered.id} is "interior", but its scope overlaps ledger.seams, which makes it "seam". Risk is computed: a person can run \`guardlint ledger amend ${ticket}\` to compute it again.`,
  );
}

/** The same before running its actions: refused when its tasks are not those that work began with. */
export function openSealedLedger(workspace: Workspace, ticket: string): Ledger {
  const ledger = openLedger(workspace, ticket);
  const { gates } = readTicketRecord(workspace.repository, ticket);
  if (gates.length === 0 || gates.includes(hashGate(ledger))) return ledger;
  throw new GateError(
    `The tasks in ${getLedgerPath(ticket)} have changed since work on them began. A person can run \`guardlint ledger amend ${ticket}\` to take them from the PRD; progress is kept.`,
  );
}

/** The same once its actions have run, since another verification or an amendment may have written it meanwhile. */
export function reopenLedger(workspace: Workspace, earlier: Ledger): Ledger {
  const ledger = openSealedLedger(workspace, earlier.ticket);
  if (hashGate(ledger) === hashGate(earlier)) return ledger;
  throw new GateError(`${ledger.ticket} was amended while the actions ran. Run the command again.`);
}

/** Throws when the ticket has a worktree, and this is another. Its progress is recorded there. */
export function requireOwnWorktree({ repository, config }: Workspace, ticket: string): void {
  if (readActive(repository)?.ticket === ticket) return;
  const own = findTicketWorktree(repository, config, ticket)?.repository.root;
  if (own === undefined || own === repository.root) return;
  throw new GuardlintError(`${ticket} is worked on in ${own}. Run this there.`);
}

/** Identifies what decides whether a ticket is done: its tasks' scopes, actions and order. */
export function hashGate({ depends_on, tasks }: Ledger): string {
  const gate = tasks.map((task) => [task.id, task.scope_paths, task.verification_actions, task.depends_on]);
  return createHash("sha256")
    .update(JSON.stringify([depends_on, gate]))
    .digest("hex");
}

/** Records the ledger's tasks as the ones to hold work to. Call it under `withWorkflowLock`. */
export function sealLedger(repository: Repository, ledger: Ledger): void {
  const { gates, start } = readTicketRecord(repository, ledger.ticket);
  const gate = hashGate(ledger);
  if (gates.includes(gate)) return;
  const beginsHere = gates.length === 0 && !isNamedAfter(getCurrentBranch(repository) ?? "", ledger.ticket);
  updateTicketRecord(repository, ledger.ticket, {
    gates: [...gates, gate],
    start: beginsHere ? readHeadCommit(repository) : start,
  });
}

/** Call it under `withWorkflowLock`. */
export function saveLedger(repository: Repository, ledger: Ledger): void {
  const file = path.join(repository.root, getLedgerPath(ledger.ticket));
  // Read back, its keys come in the schema's order. Written in another, a second `finish` would commit the shuffle.
  const { tasks, lead_time_ms, active_elapsed_ms, ...head } = {
    ...ledger,
    active_elapsed_ms: getActiveElapsed(ledger.tasks),
  };
  writeJson(file, { ...head, lead_time_ms, active_elapsed_ms, tasks });
}
