import type { Repository } from "../../../platform/git/repository.ts";
import { listSome } from "../../../platform/lists.ts";
import { createWorkflowFileMatcher } from "../../../workflow/ledger/always-in-scope.ts";
import { toCheckpoint } from "../../../workflow/ledger/checkpoint.ts";
import { readWorkingContent } from "../../../workflow/ledger/content.ts";
import { listCodeChanges, readCheckpoint } from "../../../workflow/tdd/checkpoints.ts";
import { createClassifier } from "../../../workflow/tdd/files.ts";
import { PHASES } from "../../../workflow/tdd/phases.ts";
import { readTddState } from "../../../workflow/tdd/state.ts";
import type { GuardContext, Verdict } from "../../guard.ts";
import { listTurnFiles, reportTurnFiles } from "../support/turn-files.ts";
import { describeWaysOn } from "./judge.ts";

/** Catches a script's writes. A turn may span several phases, so what an earlier one was free to write passes. */
export function judgeTurnPhase(context: GuardContext, repository: Repository): Verdict[] {
  const { config } = context;
  const { phase, frozen } = readTddState(repository);
  const classify = createClassifier(config, frozen);
  const isWorkflowFile = createWorkflowFileMatcher(repository.root, config);
  const suspects = new Set(
    [...listTurnFiles(repository, context)].filter((file) => {
      const kind = classify(file);
      return kind !== undefined && !PHASES[phase].writes.includes(kind) && !isWorkflowFile(file);
    }),
  );
  if (suspects.size === 0) return [];
  const allowed = readCheckpoint(repository, "allowed") ?? toCheckpoint(repository);
  const now = readWorkingContent(repository.root);
  return reportTurnFiles(
    repository,
    context,
    listCodeChanges(repository, allowed, now, (file) => suspects.has(file)),
    (files) => `${listSome(files, 5)} may not be changed now. ${describeWaysOn(phase)}`,
  );
}
