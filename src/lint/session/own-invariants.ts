import { findLostInvariants } from "../../analysis/invariants/edit-losses.ts";
import type { FileChange } from "../lint-changes.ts";
import { readRecord, writeRecord, type Session } from "./state.ts";

const RECORD = "invariants.json";

/** The keys of the invariants that this session wrote. It may take those back while they are uncommitted. */
export function getOwnInvariants(session: Session): string[] {
  return (readRecord(session, RECORD) as string[] | undefined) ?? [];
}

/** Call before the change is written. A copy of an invariant that stands elsewhere is not the session's own. */
export function noteOwnInvariants(session: Session, changes: readonly FileChange[]): void {
  // What undoing the change would lose is exactly what it brings into the project.
  const written = changes.flatMap(({ file, text, before }) =>
    text === undefined ? [] : findLostInvariants(file, text, before[0]?.text),
  );
  if (written.length === 0) return;
  writeRecord(session, RECORD, [
    ...getOwnInvariants(session),
    ...written.map(({ invariant }) => invariant.key),
  ]);
}
