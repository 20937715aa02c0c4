import { groupBy } from "../../../platform/group-by.ts";
import type { Database } from "../database.ts";
import { addImportedFolder } from "../folders.ts";
import { createConflictCopy, descendsFrom, isLive, type Row } from "../row.ts";
import { getRow, saveRow } from "../rows.ts";
import { readFolderFiles, readRowFiles } from "./files.ts";

/**
 * Takes in what this checkout's files know and the database does not. A file that is missing changes nothing, since
 * it may be on another branch. Call it within `database.write`.
 */
export function loadCommittedFiles(database: Database, root: string, problems: string[]): void {
  for (const folder of readFolderFiles(root, problems)) addImportedFolder(database, folder);

  const filesById = groupBy(readRowFiles(root, problems), ({ id }) => id);
  const isSplitOff = (row: Row) => {
    const id = isLive(row) ? createConflictCopy(row).id : "";
    return filesById.has(id) || getRow(database, id) !== undefined;
  };
  for (const [id, files] of filesById) {
    const local = getRow(database, id);
    const heads = findHeads(local ? [local, ...files] : files);
    const open = heads.filter((head) => !isSplitOff(head));
    // An edit outlives a removal that did not see it.
    const [winner = open[0] ?? local ?? heads[0], ...losers] = open.filter(isLive);
    if (winner && winner !== local) saveRow(database, winner);
    for (const loser of losers) saveRow(database, createConflictCopy(loser));
  }
}

/** The versions that no other has seen, in an order that is the same in every clone, and that later edits keep. */
function findHeads(versions: Row[]): Row[] {
  const getOrder = ({ history }: Row) => history.join();
  const sorted = versions.toSorted(
    (a, b) => Number(getOrder(a) > getOrder(b)) - Number(getOrder(a) < getOrder(b)),
  );
  return sorted.filter(
    (row, index) => !sorted.some((other, at) => hasSeen(other, row) && (at < index || !hasSeen(row, other))),
  );
}

/** Also when it came to the other's text by another way, as two clones do that first imported a file on different days. */
function hasSeen(row: Row, other: Row): boolean {
  if (descendsFrom(row, other)) return true;
  const fork = other.history.findIndex((revision, index) => row.history[index] !== revision);
  return isLive(other) && row.history.includes(other.history.at(-1) ?? "", fork);
}
