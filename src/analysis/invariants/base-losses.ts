import type { Detector } from "../history/check.ts";
import { toAbsolute, type FileHistory } from "../history/file-history.ts";
import { createRenameFinder } from "../history/renames.ts";
import { sum } from "../../platform/lists.ts";
import { createHistoryMemo } from "../history/history-memo.ts";
import { getCommitIndex, getCurrentIndex, type InvariantIndex, type Holder } from "./invariant-index.ts";
import { createLossDescriber, type InvariantMessageId } from "./describe-loss.ts";
import type { Invariant } from "./parse.ts";
import { findMissing, tallyInvariants, type Tally } from "./tally.ts";

const renameFinders = createHistoryMemo<(text: string) => string | undefined>();

/** The invariants that this file had in the base, under this name or an earlier one, and that are nowhere now. */
export const detectLostInvariants: Detector<InvariantMessageId> = (history, text) => {
  const index = getBaseIndex(history);
  if (index.holders.length === 0) return [];
  const origin = index.find(history.path) ?? findEarlierName(history, index, text);
  if (!origin || origin.text === text) return [];

  const after = { text: text ?? "", tally: tallyInvariants(text ?? "", history.path) };
  const lost = takeUpTo(
    findMissing(origin.tally(), after.tally),
    (invariant) => countIn(index, invariant) - countNow(history, after.tally, invariant),
  );
  const describe = createLossDescriber(history.path, { text: origin.text, tally: origin.tally() }, after);
  return lost.map((invariant) => describe(invariant, origin.path));
};

export function getBaseIndex({ repository, base }: FileHistory): InvariantIndex {
  return getCommitIndex(repository.root, base.commit);
}

export function countIn(index: InvariantIndex, invariant: Invariant): number {
  return sum(index.withTicket(invariant.ticket).map((holder) => holder.tally().count(invariant)));
}

/** Counting all copies is what tells a move from a loss: a copy that was elsewhere all along excuses nothing. */
export function countNow(history: FileHistory, here: Tally, invariant: Invariant): number {
  const index = getCurrentIndex(history);
  const self = index.find(history.path);
  const others = index.withTicket(invariant.ticket).filter((holder) => holder !== self);
  return here.countIntact(invariant) + sum(others.map((holder) => holder.tally().countIntact(invariant)));
}

/** Of each invariant in `missing`, as many copies as `getShortfall` says. */
export function takeUpTo(missing: Invariant[], getShortfall: (invariant: Invariant) => number): Invariant[] {
  const shortfalls = new Map<string, number>();
  return missing.filter((invariant) => {
    const shortfall = shortfalls.get(invariant.key) ?? getShortfall(invariant);
    shortfalls.set(invariant.key, shortfall - 1);
    return shortfall > 0;
  });
}

/** The paths that an approval of this file's invariant is filed under: those that answer for it in the base. */
export function findHomes(history: FileHistory, invariant: Invariant): string[] {
  const index = getBaseIndex(history);
  const holders = index.withTicket(invariant.ticket).filter((holder) => holder.tally().count(invariant) > 0);
  if (holders.some((holder) => holder === index.find(history.path))) return [history.path];
  const current = getCurrentIndex(history);
  const left = holders.filter(({ path }) => !current.find(path)?.tally().countIntact(invariant));
  return left.length > 0 ? left.map(({ path }) => path) : [history.path];
}

function findEarlierName(
  history: FileHistory,
  index: InvariantIndex,
  text: string | undefined,
): Holder | undefined {
  if (text === undefined || history.baseTree.find(history.path)) return undefined;
  const findRenamed = renameFinders(history, ({ scope }) => {
    const isGone = ({ path }: Holder) => scope.view.stamp(toAbsolute(history, path)) === undefined;
    return createRenameFinder(
      new Map(index.holders.filter(isGone).map((holder) => [holder.path, holder.text])),
    );
  });
  return index.find(findRenamed(text) ?? "");
}
