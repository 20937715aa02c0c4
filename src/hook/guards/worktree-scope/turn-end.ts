import path from "node:path";
import { getStats } from "../../../platform/files/read.ts";
import type { Repository } from "../../../platform/git/repository.ts";
import type { Active } from "../../../workflow/ledger/active.ts";
import { createWorkflowFileMatcher } from "../../../workflow/ledger/always-in-scope.ts";
import { listChangesSince, toCheckpoint } from "../../../workflow/ledger/checkpoint.ts";
import { readWorkingContent } from "../../../workflow/ledger/content.ts";
import { createScopeMatcher, type Ledger } from "../../../workflow/ledger/format.ts";
import { createScopeCheck } from "../../../workflow/ledger/scope-check.ts";
import { readTicketRecord } from "../../../workflow/ledger/tickets.ts";
import type { GuardContext, Verdict } from "../../guard.ts";
import { listTurnFiles, reportTurnFiles } from "../support/turn-files.ts";
import { describeBlock, findScope } from "./judge.ts";

/** Catches a script's writes. A turn may span several tasks, so the active one answers only from its pick-up on. */
export function judgeTurnScope(context: GuardContext, repository: Repository, active: Active): Verdict[] {
  const scope = findScope(repository, active);
  if (!scope) return [];
  const { ledger, task } = scope;
  const { config } = context;
  const isWorkflowFile = createWorkflowFileMatcher(repository.root, config, ledger);
  const [isInScope, isInTicket] = [createScopeMatcher(scope.tasks), createScopeMatcher(ledger.tasks)];
  const suspects = [...listTurnFiles(repository, context)].filter(
    (file) => !isInScope(file) && !isWorkflowFile(file),
  );
  if (suspects.length === 0) return [];

  const now = readWorkingContent(repository.root);
  const start = toCheckpoint(repository, readTicketRecord(repository, ledger.ticket).start);
  const isOutsideTicket = (file: string) => !isInTicket(file) && !isFromBeforeWork(repository, ledger, file);
  const outside = new Set([
    ...(task ? createScopeCheck({ repository, config }, ledger, task)(now) : []),
    ...listChangesSince(repository, start, now, isOutsideTicket),
  ]);
  const strays = suspects.filter((file) => outside.has(file));
  return reportTurnFiles(repository, context, strays, (files) => describeBlock(scope, files));
}

/** No scope held before the first pick-up, which may lie in this turn. */
function isFromBeforeWork({ root }: Repository, { created_at, tasks }: Ledger, file: string): boolean {
  const pickUps = tasks.flatMap(({ started_at }) => started_at ?? []);
  const began = Date.parse(pickUps.sort()[0] ?? created_at ?? "");
  const absolute = path.join(root, file);
  return ((getStats(absolute) ?? getStats(path.dirname(absolute)))?.ctimeMs ?? Infinity) < began;
}
