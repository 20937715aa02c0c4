import { isApproved } from "../approvals/store.ts";
import { toLintMessage, type HistoryMessage } from "../history/findings.ts";
import { getFileHistory } from "../history/history.ts";
import { countIn, countNow, findHomes, getBaseCensus, takeUpTo } from "./base-losses.ts";
import { getCommitCensus, isScript } from "./census.ts";
import { createLossDescriber, toSubject } from "./describe-loss.ts";
import { MARKER, type Invariant } from "./parse.ts";
import { findMissing, tallyInvariants } from "./tally.ts";

export interface LostInvariant {
  invariant: Invariant;
  /** Whether the base or HEAD has this copy. Otherwise the agent session that wrote it may take it back. */
  isCommitted: boolean;
  message: HistoryMessage;
}

/**
 * What an edit loses of the invariants in a file as it stands, in the current lint scope: those that are neither
 * moved nor approved. `after` is `undefined` for a deletion. Neither text need parse. Outside git nothing is lost.
 */
export function findLostInvariants(file: string, before: string, after: string | undefined): LostInvariant[] {
  if (!before.includes(MARKER) || before === after || !isScript(file)) return [];
  const settled = dropConflicts(before);
  const old = { text: settled, tally: tallyInvariants(settled, file) };
  const next = { text: after ?? "", tally: tallyInvariants(after ?? "", file) };
  const missing = findMissing(old.tally, next.tally);
  const history = missing.length > 0 ? getFileHistory(file) : undefined;
  if (!history) return [];

  const censuses = [getBaseCensus(history), getCommitCensus(history.repository.root, history.base.head?.oid)];
  const countCommitted = (invariant: Invariant) =>
    Math.max(...censuses.map((census) => countIn(census, invariant)));
  const getShortfall = (invariant: Invariant) =>
    Math.max(1, countCommitted(invariant)) - countNow(history, next.tally, invariant);
  const isRetired = (invariant: Invariant) =>
    [history.path, ...findHomes(history, invariant)].some((home) =>
      isApproved(history, toSubject(home, invariant)),
    );

  const describe = createLossDescriber(history.path, old, next);
  return takeUpTo(missing, getShortfall)
    .filter((invariant) => !isRetired(invariant))
    .map((invariant) => ({
      invariant,
      isCommitted: countCommitted(invariant) > 0,
      message: toLintMessage(describe(invariant, history.path), next.text),
    }));
}

/** Resolving a conflict has to drop one side's words. The base still protects whichever side it holds. */
function dropConflicts(text: string): string {
  let isInConflict = false;
  const settled = text.split("\n").filter((line) => {
    if (line.startsWith("<<<<<<< ")) isInConflict = true;
    else if (line.startsWith(">>>>>>> ")) return (isInConflict = false);
    return !isInConflict;
  });
  return settled.join("\n");
}
