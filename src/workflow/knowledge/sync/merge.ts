import { createConflictCopy, descendsFrom, isLive, mirrorsFile, type LiveRow, type Row } from "../row.ts";

export interface MergedRow {
  /** `remote` itself, unless this machine has something to add to it. */
  row: Row;
  /** This machine's side, where both sides edited the row. */
  copy?: LiveRow;
}

/** Decides by each side's history, never by a clock. What the remote holds keeps the id, since others have seen it. */
export function mergeRow(local: Row | undefined, remote: Row): MergedRow {
  if (!local || descendsFrom(remote, local)) return { row: remote };
  if (descendsFrom(local, remote)) return { row: local };

  const revision = local.history.at(-1) ?? "";
  // A first import, or a restored export, of text that the row has had before.
  const isKnownCopy = local.history.length === 1 && remote.history.includes(revision);
  if (!isLive(local) || revision === remote.history.at(-1) || isKnownCopy) return { row: remote };
  // An edit outlives a removal that did not see it.
  if (!isLive(remote)) return { row: { ...local, history: [...remote.history, revision] } };
  // Its file still holds this text, and is imported again.
  if (mirrorsFile(local)) return { row: remote };
  return { row: remote, copy: createConflictCopy(local) };
}
