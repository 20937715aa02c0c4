import { getHistoryChecks } from "../../analysis/history-checks.ts";
import type { FileChange } from "../lint-changes.ts";
import { readRecord, writeRecord, type SessionRecords } from "./state.ts";

const RECORD = "own-additions.json";

/** The keys of the protected things, such as invariants, that this session wrote. It may take back uncommitted ones. */
export function getOwnAdditions(session: SessionRecords): string[] {
  return (readRecord(session, RECORD) as string[] | undefined) ?? [];
}

/** Call before the change is written. A copy of what stands elsewhere is not the session's own. */
export function noteOwnAdditions(session: SessionRecords, changes: readonly FileChange[]): void {
  // What undoing the change would lose is exactly what it brings into the project.
  const written = changes.flatMap(({ file, text, before }) =>
    text === undefined
      ? []
      : getHistoryChecks(file).flatMap((check) => check.findEditLosses?.(file, text, before[0]?.text) ?? []),
  );
  if (written.length === 0) return;
  writeRecord(session, RECORD, [...getOwnAdditions(session), ...written.map(({ key }) => key)]);
}
