import { getCommitTree } from "../../../platform/git/tree.ts";
import type { FileHistory } from "../../history/file-history.ts";
import { lazy } from "../../../platform/lazy.ts";
import { getNow } from "../../../project/scope.ts";
import { CLOCK_SKEW_MS } from "../finding.ts";
import type { EntryProblem } from "./entry-edits.ts";
import { readJournal, type JournalEntry } from "./journal.ts";

/** A commit that is dated this long before one of its stamps was backdated, as by a rebase that keeps dates. */
const BACKDATED_MS = 31 * 86_400_000;

/** A journal in another commit. */
interface Snapshot {
  newest: JournalEntry | undefined;
  has(entry: JournalEntry): boolean;
}

/**
 * Drizzle's migrator reads the greatest `when` that a database has stored, and runs only the entries above it. So
 * each entry that is not in the base must be newer than all that a database can have run, and not newer than today.
 */
export function findTimingProblems(
  history: FileHistory,
  basePath: string,
  entries: JournalEntry[],
  pairs: Map<JournalEntry, JournalEntry>,
): EntryProblem[] {
  const { base } = history;
  const at = (commit: string | undefined) => lazy(() => readSnapshot(history, basePath, commit));
  const getHead = at(base.head?.oid);
  const merged = [
    ...base.targets.map(({ ref, tip, mergeBase }) => ({ ref, getTip: at(tip), getShared: at(mergeBase) })),
    { ref: base.label, getTip: at(base.commit), getShared: at(base.commit) },
  ];

  function findBehind(after: JournalEntry, when: number): EntryProblem | undefined {
    for (const { ref, getTip, getShared } of merged) {
      const { newest } = getTip();
      if (!newest || when > (newest.when ?? 0) || getTip().has(after) || getShared().has(after)) continue;
      return (
        findHidden(after, newest) ?? {
          messageId: "whenBehind",
          after,
          field: "when",
          data: { other: newest.tag, ref },
        }
      );
    }
    return undefined;
  }

  function findFuture(after: JournalEntry, when: number): EntryProblem | undefined {
    // Time passes, but a stamp that was ahead of its own commit has still hidden whatever was generated in between.
    const lead = when - (base.head?.time ?? when);
    const wasAhead = lead > CLOCK_SKEW_MS && lead < BACKDATED_MS && getHead().has(after);
    if (!isInFuture(when) && !wasAhead) return undefined;
    const ahead = isInFuture(when) ? "is in the future" : "was in the future when it was committed";
    return { messageId: "whenInFuture", after, field: "when", data: { ahead, date: formatWhen(when) } };
  }

  const lastOfBase = entries.findLast((entry) => pairs.has(entry));
  const tags = new Set([...pairs.keys()].map(({ tag }) => tag));
  let newestSoFar: JournalEntry | undefined;

  function findMisplaced(after: JournalEntry): EntryProblem | undefined {
    const { when, tag, position } = after;
    if (tags.has(tag)) return { messageId: "entryRepeated", after, field: "tag" };
    if (when === undefined) return { messageId: "whenMissing", after, field: "when" };
    if (newestSoFar && when <= (newestSoFar.when ?? 0)) {
      const hidden = pairs.has(newestSoFar) ? findHidden(after, newestSoFar) : undefined;
      return (
        hidden ?? { messageId: "whenNotIncreasing", after, field: "when", data: { other: newestSoFar.tag } }
      );
    }
    const behind = findBehind(after, when);
    if (behind || !lastOfBase || position > lastOfBase.position) return behind;
    return { messageId: "entryInserted", after, field: "tag", data: { other: lastOfBase.tag } };
  }

  return entries.flatMap((entry) => {
    const original = pairs.get(entry);
    const problems = [
      original ? undefined : findMisplaced(entry),
      entry.when === undefined || entry.when === original?.when ? undefined : findFuture(entry, entry.when),
    ];
    tags.add(entry.tag);
    newestSoFar = pickNewer(newestSoFar, entry);
    return problems.filter((problem) => problem !== undefined);
  });
}

/** Behind a merged stamp that is still in the future, generating again would only end here again. */
function findHidden(after: JournalEntry, { tag, when = 0 }: JournalEntry): EntryProblem | undefined {
  const data = { other: tag, date: formatWhen(when) };
  return isInFuture(when) ? { messageId: "whenHidden", after, field: "when", data } : undefined;
}

function isInFuture(when: number): boolean {
  return when > getNow() + CLOCK_SKEW_MS;
}

function formatWhen(when: number): string {
  const date = new Date(when);
  return Number.isNaN(date.getTime()) ? String(when) : date.toISOString();
}

function readSnapshot(history: FileHistory, basePath: string, commit: string | undefined): Snapshot {
  const tree = getCommitTree(history.repository.root, commit);
  const entries = readJournal(tree, tree.find(history.path) ? history.path : basePath);
  const identify = ({ tag, when }: JournalEntry) => `${when ?? ""} ${tag}`;
  const known = new Set(entries.map(identify));
  return { newest: entries.reduce(pickNewer, undefined), has: (entry) => known.has(identify(entry)) };
}

function pickNewer(newest: JournalEntry | undefined, entry: JournalEntry): JournalEntry | undefined {
  return entry.when !== undefined && entry.when > (newest?.when ?? -Infinity) ? entry : newest;
}
