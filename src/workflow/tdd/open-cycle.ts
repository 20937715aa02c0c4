import { listSome } from "../../platform/lists.ts";
import { createWorkflowFileMatcher } from "../ledger/always-in-scope.ts";
import { listChangesSince, toCheckpoint } from "../ledger/checkpoint.ts";
import { readWorkingContent } from "../ledger/content.ts";
import { createScopeMatcher, type Ledger } from "../ledger/format.ts";
import type { Workspace } from "../ledger/store.ts";
import { hasRunFinish, readTicketRecord } from "../ledger/tickets.ts";
import { listCodeChanges, readCheckpoint } from "./checkpoints.ts";
import { createClassifier } from "./files.ts";
import { describePhase } from "./phases.ts";
import { readTddState } from "./state.ts";

/** The ticket's changes in `tdd.paths` that no cycle has taken through VALIDATE. */
export function listUnvalidated({ repository, config }: Workspace, ledger: Ledger): string[] {
  if (config.tdd.paths.length === 0 || hasRunFinish(repository, ledger)) return [];
  const { phase, note, maintenance } = readTddState(repository);
  // The reviewer is told of maintenance, and of whether it ended on a green suite.
  if (phase === "MAINTENANCE") return [];
  const validated = readCheckpoint(repository, "validated");
  // A state that was stored without a checkpoint tells only that a cycle has ended, and not on what.
  const hasEnded =
    note !== undefined || maintenance.some(({ ticket, ended_at }) => ticket === ledger.ticket && ended_at);
  if (!validated && phase === "PRE-FLIGHT" && hasEnded) return [];

  const [classify, isInScope] = [createClassifier(config), createScopeMatcher(ledger.tasks)];
  const isWorkflowFile = createWorkflowFileMatcher(repository.root, config, ledger);
  const isCovered = (file: string) =>
    classify(file) !== undefined && isInScope(file) && !isWorkflowFile(file);
  const now = readWorkingContent(repository.root);
  const start = toCheckpoint(repository, readTicketRecord(repository, ledger.ticket).start);
  const changed = new Set(listChangesSince(repository, start, now, isCovered));
  return validated ? listCodeChanges(repository, validated, now, (file) => changed.has(file)) : [...changed];
}

/** Why the phases keep a ticket from finishing, if they do, and the way on. */
export function describeOpenCycle(workspace: Workspace, ledger: Ledger): string | undefined {
  const files = listUnvalidated(workspace, ledger);
  if (files.length === 0) return undefined;
  const { phase } = readTddState(workspace.repository);
  const otherWay = ["GREEN", "REVIEW", "VALIDATE"].includes(phase)
    ? ""
    : ' If this change has no failing test to start from, run `guardlint tdd maintenance "<reason>"`, which the reviewer sees, and then `guardlint tdd next`.';
  return `No TDD cycle has taken the change to ${listSome(files, 5)} through VALIDATE. ${describePhase(phase)}${otherWay}`;
}
