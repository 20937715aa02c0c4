import { isApproved } from "../history/approvals.ts";
import type { EditLoss } from "../history/check.ts";
import { getFileHistory } from "../history/file-history.ts";
import { countIn, countNow, findHomes, getBaseIndex, takeUpTo } from "./base-losses.ts";
import { getCommitIndex } from "./invariant-index.ts";
import { createLossDescriber, toSubject } from "./describe-loss.ts";
import { MARKER, type Invariant } from "./parse.ts";
import { findMissing, tallyInvariants } from "./tally.ts";

/**
 * What an edit loses of the invariants in a file as it stands, in the current lint scope: those that are neither
 * moved nor approved. `after` is `undefined` for a deletion. Neither text need parse. Outside git nothing is lost.
 */
export function findLostInvariants(file: string, before: string, after: string | undefined): EditLoss[] {
  if (!before.includes(MARKER) || before === after) return [];
  const settled = dropConflicts(before);
  const old = { text: settled, tally: tallyInvariants(settled, file) };
  const next = { text: after ?? "", tally: tallyInvariants(after ?? "", file) };
  const missing = findMissing(old.tally, next.tally);
  const history = missing.length > 0 ? getFileHistory(file) : undefined;
  if (!history) return [];

  const indexes = [getBaseIndex(history), getCommitIndex(history.repository.root, history.base.head?.oid)];
  const countCommitted = (invariant: Invariant) =>
    Math.max(...indexes.map((index) => countIn(index, invariant)));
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
      key: invariant.key,
      isCommitted: countCommitted(invariant) > 0,
      finding: describe(invariant, history.path),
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
